"""Reviews at their largest, that show every sentence of one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from bot.core import rules
from bot.core.board import Board
from bot.core.codes import CodeSpace
from bot.core.codes.colours import COLOURS, Colours
from bot.core.game import Move
from bot.core.scoring import Clue
from bot.embeds.coach.review import computer_screen, details_screen, page_of_guess, summary_screen
from bot.embeds.kit.screen import Screen
from bot.service.coach.evidence import Alike, BrokenClue, RareLetters, Untried
from bot.service.coach.grading import Grade, Graded, Reason
from bot.service.coach.review import Reviewed
from bot.solver.answers import Step
from bot.solver.reasoning.deduction import Deduction, Fact, Says, Why

WIDEST = Colours(6, COLOURS, repeats=True)
WON = Grade.CRACKED, Reason.RIGHT_PICK


def games(space: CodeSpace) -> Iterator[list[Graded]]:
    """Made-up games, with the longest figures and lists that the board allows."""
    size, guess, secret = space.size, space.example, space.symbols[-1] * space.length
    step = Step(guess, Clue(1, 2), size, size - 1, guess, 0, True)
    estimated = replace(step, exact=False)
    best = Graded(0, step, Grade.BEST, Reason.UNBEATEN)
    weak = Graded(0, replace(estimated, loss=0.5), Grade.WEAK, Reason.SLOWER, None, guess, False)
    won = Graded(0, replace(step, guess=secret, clue=Clue(space.length, 0)), *WON)
    moved, kept = (BrokenClue(1, in_place, 1, guess) for in_place in (True, False))
    poor = weak._replace(reason=Reason.POOR_PROBE, evidence=moved)
    wasted = poor._replace(grade=Grade.WASTED, reason=Reason.NOTHING_NEW, evidence=kept)
    out = (Fact(Says.AT_MOST, guess[0], 0),)
    missed = replace(wasted.step, missed=Deduction(Why.CLASH, (0, 1), (), out, symbols=guess[0]))
    kinds = [
        best,
        best._replace(step=estimated),
        best._replace(reason=Reason.FAIR_PROBE, evidence=moved),
        best._replace(reason=Reason.PROBE, evidence=moved),
        best._replace(grade=Grade.GOOD, reason=Reason.CLOSE),
        weak,
        weak._replace(evidence=Alike((guess,) * 3)),
        weak._replace(evidence=Alike((guess,) * 3), better=None),
        weak._replace(evidence=Untried(space.symbols[: space.length])),
        weak._replace(evidence=RareLetters(guess[:4])),
        poor,
        poor._replace(reason=Reason.COULD_NOT_WIN, evidence=kept, better_fits=True),
        poor._replace(evidence=moved._replace(kept="")),
        wasted,
        wasted._replace(step=missed),
        wasted._replace(evidence=kept._replace(kept="")),
        wasted._replace(reason=Reason.ALREADY_KNOWN, better=None),
    ]
    yield from ([best, best, kind, won] for kind in kinds)
    yield from ([won], [best], [best, best, won._replace(reason=Reason.LAST_CODE)])
    yield from ([best, best, *[poor] * (length - 3), won] for length in (6, 8, 10))
    yield [*islice(cycle(kinds), 99), won]
    yield [best, weak, *[wasted] * 98]


def reviews(board: Board) -> Iterator[Reviewed]:
    """A review of each made-up game. On a shared board, its players guess in turn."""
    space, rounds = board.rules.space, tuple(rules.ROUNDS[: board.rules.rounds])
    computer = ((space.example, Clue(1, 2)),) * 10
    players = board.players if board.shared else board.players[:1]
    for game, luck in zip(games(space), cycle((0, 1, -1)), strict=False):
        guesses = tuple(guess._replace(number=n) for n, guess in enumerate(game, 1))
        moves = tuple(
            Move(player.id, guess.step.guess, *guess.step.clue, rounds[-1], 0)
            for guess, player in zip(game, cycle(players), strict=False)
        )
        player = None if board.shared else players[0]
        reviewed = Reviewed(
            board, player, rounds[-1], rounds, guesses, moves, luck, computer, True, space.size
        )
        yield reviewed
        if len(game) == 4:
            out = (Fact(Says.AT_MOST, space.symbols[0], 0),)
            yield reviewed._replace(open_step=Deduction(Why.CLASH, (0, 1), found=out))


def screens_of(reviewed: Reviewed) -> Iterator[Screen]:
    yield from (summary_screen(reviewed), computer_screen(reviewed))
    last = page_of_guess(reviewed, len(reviewed.moves))
    yield from (details_screen(reviewed, page) for page in sorted({*range(min(last, 17)), last}))


def review_screens(boards: Sequence[Board]) -> Iterator[Screen]:
    match = next(board for board in boards if board.rules.rounds == 7 and board.viewer)
    for reviewed in reviews(match):
        yield from screens_of(reviewed)
    shared = next(board for board in boards if board.shared and board.has_company)
    yield from map(summary_screen, reviews(shared))
