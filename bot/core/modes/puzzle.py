"""Lock puzzles: a race to the one code that fits a riddle's clues. An answer earns no more."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar

from ..game import Act, Move, Result, Riddle, Unrated
from ..refusal import Refusal
from ..scoring import Clue, first_clue_against
from .base import Action, Audience
from .race import Race, add_guess, sign_of_life
from .racing.boards import RaceBoard
from .racing.state import RaceGame


@dataclass(frozen=True, kw_only=True, repr=False)
class PuzzleGame(RaceGame):
    drops_the_silent: ClassVar[bool] = False  # reasoning takes minutes, behind the form

    riddles: tuple[Riddle, ...] = ()  # one a round; the solver makes them, and the secrets too

    @property
    def timed(self) -> bool:
        return True  # most who solve a riddle do so at their first try

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> dict[str, Any]:
        riddles = (tuple((code, Clue(*clue)) for code, clue in one) for one in stored["riddles"])
        return stored | {"riddles": tuple(riddles)}


@dataclass(frozen=True, kw_only=True, repr=False)
class PuzzleBoard(RaceBoard):
    """A puzzle as one viewer sees it. Its rows say whether an answer was right, and no more."""

    riddle: Riddle  # this round's

    @property
    def can_be_reviewed(self) -> bool:
        return True  # its review is the way to the answer, whoever played

    def broken_by(self, answer: str) -> int | None:
        """The number of the first clue that `answer` does not fit."""
        against = first_clue_against(answer, self.riddle)
        return None if against is None else against + 1


class IsAClue(Refusal):
    """The answer is one of the riddle's own codes, in row `number`."""

    number: int


class AlsoFits(Refusal):
    """The answer fits every clue, but is a word that the dictionary gained after the riddle."""


def try_answer(game: PuzzleGame, act: Act) -> PuzzleGame:
    """Try an answer. It costs nothing if it is a clue's own code, or wrong though it fits."""
    after, code = add_guess(game, act), game.rules.space.read(act.text)
    riddle, secret = game.riddles[game.round - 1], game.secret_of(act.person.id, game.round)
    for number, (given, _clue) in enumerate(riddle, 1):
        if given == code:
            raise IsAClue(number).keeping(sign_of_life(game, act))
    if code != secret and first_clue_against(code, riddle) is None:
        raise AlsoFits().keeping(sign_of_life(game, act))
    return after


class Puzzle(Race[PuzzleGame]):
    name, tries = "puzzle", 3
    options = ("rounds",)
    game_type, rated = PuzzleGame, False
    actions: ClassVar = {
        **{name: action for name, action in Race.actions.items() if name != "hint"},
        "guess": Action(try_answer, Audience.PLAYER),
    }

    def board(self, game: PuzzleGame, viewer: int | None) -> PuzzleBoard:
        board = super().board(game, viewer)
        board = replace(board, rows=tuple(map(_without_clue, board.rows)))
        return PuzzleBoard(**vars(board), riddle=game.riddles[game.round - 1])

    def dealt(self, game: PuzzleGame, random: Random) -> PuzzleGame:
        return game  # its one lock is for everyone

    def results(self, game: PuzzleGame) -> list[Result]:
        """A race's results, unrated and without the solves, which would flatter a mean."""
        return [result._replace(solves=(), rank=None) for result in super().results(game)]

    def why_unrated(self, game: PuzzleGame) -> Unrated | None:
        return None


def _without_clue(move: Move) -> Move:
    return move if move.cracked else move._replace(bulls=0, cows=0)
