"""Lock puzzles: a race to the one code that fits a riddle's clues. An answer earns no more."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ..game import Game, Move, Result, Riddle, Unrated
from ..scoring import first_clue_against
from .base import Act, Action, Audience, Noted
from .race import Race, RaceBoard, add_guess


@dataclass(frozen=True, kw_only=True, repr=False)
class PuzzleBoard(RaceBoard):
    """Its rows say whether an answer was right, and have no clue."""

    riddle: Riddle  # this round's

    def broken_by(self, answer: str) -> int | None:
        """The number of the first clue that it does not fit."""
        against = first_clue_against(answer, self.riddle)
        return None if against is None else against + 1


class IsAClue(Noted):
    """Like any refused guess, it shows that somebody is there."""

    number: int
    public: ClassVar[bool] = True


def answer(game: Game, act: Act) -> Game:
    """Like any repeated guess, one of the riddle's own costs nothing."""
    after, code = add_guess(game, act), game.rules.space.read(act.text)
    for number, (given, _clue) in enumerate(game.riddles[game.round - 1], 1):
        if given == code:
            mode = Puzzle()
            raise IsAClue(mode.board(mode.after_refused_guess(game, act), act.person.id), number)
    return after


class Puzzle(Race):
    name, tries = "puzzle", 3
    options = ("rounds",)
    has_riddles, rated = True, False
    actions: ClassVar = {
        **{name: action for name, action in Race.actions.items() if name != "hint"},
        "guess": Action(answer, Audience.PLAYER),
    }

    def board(self, game: Game, viewer: int | None) -> PuzzleBoard:
        board = super().board(game, viewer)
        board = replace(board, rows=tuple(map(_without_clue, board.rows)))
        return PuzzleBoard(**vars(board), riddle=game.riddles[game.round - 1])

    def results(self, game: Game) -> list[Result]:
        """Tries at a riddle would flatter a player's mean guesses."""
        return [result._replace(solves=(), rank=None) for result in super().results(game)]

    def why_unrated(self, game: Game) -> Unrated | None:
        return None


def _without_clue(move: Move) -> Move:
    return move if move.cracked else move._replace(bulls=0, cows=0)
