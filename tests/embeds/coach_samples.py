"""Reviews at their largest, that show every sentence of one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from bot.core import rules
from bot.core.board import Board
from bot.core.codes import CodeSpace
from bot.core.codes.colours import COLOURS, Colours
from bot.core.scoring import Clue
from bot.embeds.coach.review import computer_screen, details_screen, page_of_guess, summary_screen
from bot.embeds.kit.screen import Screen
from bot.service.coach.grading import graded
from bot.service.coach.review import Reviewed
from bot.solver.answers import Step

WIDEST = Colours(6, COLOURS, repeats=True)


def games(space: CodeSpace) -> Iterator[list[Step]]:
    """Made-up games, with the longest figures that the board allows."""
    size, guess, secret = space.size, space.example, space.symbols[-1] * space.length
    best = Step(guess, Clue(1, 2), size, size - 1, guess, 0, None, True, size - 1, size - 1, True)
    weak = replace(best, best=guess[::-1], loss=0.5, ruled_out_by=98, exact=False)
    risky = replace(weak, best_worst=size // 2, best_fits=False)
    wasted = replace(weak, after=size, loss=1)
    won = replace(best, guess=secret, best=secret, clue=Clue(space.length, 0), after=1)
    kinds = [
        best,
        replace(best, exact=False),
        replace(best, ruled_out_by=98),
        replace(best, ruled_out_by=98, safest=True),
        replace(weak, loss=0.01, ruled_out_by=None),
        weak,
        risky,
        replace(weak, best_fits=False),
        wasted,
        replace(wasted, ruled_out_by=None),
        replace(wasted, before=1, after=1),
    ]
    yield from ([best, best, kind, won] for kind in kinds)
    yield from ([won], [best], [best, best, replace(won, before=1)])
    yield from ([*[risky] * (length - 1), won] for length in (6, 8, 10))
    yield [*islice(cycle(kinds), 99), won]
    yield [best, risky, *[wasted] * 98]


def reviews(board: Board) -> Iterator[Reviewed]:
    space = board.rules.space
    secret, rounds = space.symbols[-1] * space.length, tuple(rules.ROUNDS[: board.rules.rounds])
    computer = ((space.example, Clue(1, 2)),) * 10
    for steps, luck in zip(games(space), cycle((0, 1, -1)), strict=False):
        guesses = tuple(graded(n, step, secret, space) for n, step in enumerate(steps, 1))
        outcome = len(steps), steps[-1].guess == secret, luck
        yield Reviewed(
            board,
            board.players[0],
            rounds[-1],
            rounds,
            guesses,
            *outcome,
            computer,
            True,
            space.size,
        )


def screens_of(reviewed: Reviewed) -> Iterator[Screen]:
    yield from (summary_screen(reviewed), computer_screen(reviewed))
    last = page_of_guess(reviewed, reviewed.taken)
    yield from (details_screen(reviewed, page) for page in sorted({0, min(1, last), last}))


def review_screens(boards: Sequence[Board]) -> Iterator[Screen]:
    match = next(board for board in boards if board.rules.rounds == 7 and board.viewer)
    for reviewed in reviews(match):
        yield from screens_of(reviewed)
    shared = next(board for board in boards if board.shared and board.has_company)
    yield from map(summary_screen, reviews(shared))
