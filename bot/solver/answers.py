"""What the solver is asked, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import Clue, score

from .book import shipped_book, shipped_summary
from .reasoning.deduction import Deduction

History = tuple[tuple[str, Clue], ...]


class Question(NamedTuple):
    """All that the worker is told. The same question always gets the same answer."""

    name: str
    space: CodeSpace
    history: History
    details: tuple[object, ...] = ()

    @property
    def pauses(self) -> bool:
        """Whether the worker may pause on this: it replies None, and resumes when asked again."""
        return self.name == "review"


class Contradiction(ValueError):
    """No code fits every clue."""


@dataclass(frozen=True)
class Lock:
    """A puzzle: only `answer` fits every clue, and a second code fits if any clue is dropped."""

    clues: History
    answer: str


@dataclass(frozen=True, slots=True)
class Nudge:
    """A hint short of the best guess: the next step, or None with nothing new to say."""

    deduction: Deduction | None
    codes_left: int
    fitting: int  # the same, but with the words that fit and are never a secret


@dataclass(frozen=True, slots=True)
class Advice:
    """The best guess found. `exact` means proven: no other guess finishes sooner on average."""

    guess: str
    codes_left: int
    exact: bool
    fitting: int = 0  # as in `Nudge`


@dataclass(frozen=True, slots=True)
class Step:
    """One guess under review, with the codes left `before` and `after` it.

    `loss` is the expected guesses lost against `best`. It is 0, and `best` is the guess itself,
    when the guess was as good as any. `left` lists the codes before it, if they are few. `safest`
    is whether it cannot win, but is known to leave fewer codes at worst than any guess that can.
    `missed` is a deduction that it went against, if one was looked for and found.
    """

    guess: str
    clue: Clue
    before: int
    after: int
    best: str
    loss: float
    exact: bool
    left: tuple[str, ...] = ()
    safest: bool = False
    missed: Deduction | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """The solver's verdict on a game's guesses.

    A solved game took `par + loss - luck` guesses, where par is the mean of best play.

    For an unsolved game that sum also holds the guesses that best play would still need.
    """

    steps: tuple[Step, ...]
    par: float
    loss: float
    luck: float
    exact: bool
    open_step: Deduction | None = None  # there to be taken before the win, or where play stopped


def is_proven(space: CodeSpace) -> bool:
    """Whether the computer's play on this board is a proven optimum."""
    summary = shipped_summary(space)
    return summary is not None and summary.proven


def computer_guesses(space: CodeSpace, secret: str) -> int | None:
    """The guesses that best play takes for a secret, by the book alone. None if no book has it."""
    if (book := shipped_book(space)) is None:
        return None
    history: History = ()
    while entry := book.follow(history):
        history += ((entry[0], score(secret, entry[0])),)
        if entry[0] == secret:
            return len(history)
    left = space.fitting(history)  # one or two, which are tried in order
    return len(history) + left.index(secret) + 1 if secret in left else None


def computer_mean(preset: str) -> float:
    """The guesses that the computer needs on a preset, averaged over all secrets."""
    space = PRESETS[preset]
    summary = shipped_summary(space)
    if summary is None:
        raise FileNotFoundError(f"the strategy book for {preset} is missing")
    return summary.total / space.size
