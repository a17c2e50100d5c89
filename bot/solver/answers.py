"""What the solver is asked, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import Clue

from .book import shipped_summary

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


@dataclass(frozen=True, slots=True)
class Absent:
    """The symbol is not in the code."""

    symbol: str


@dataclass(frozen=True, slots=True)
class Present:
    """The symbol is somewhere in the code."""

    symbol: str


@dataclass(frozen=True, slots=True)
class SlotIsOneOf:
    """The slot, counted from 0, holds one of these one to three symbols."""

    slot: int
    symbols: str


@dataclass(frozen=True, slots=True)
class SlotIsNot:
    slot: int
    symbol: str


@dataclass(frozen=True, slots=True)
class Count:
    """At least `slots` slots hold one of these symbols or, if `exact`, just that many.

    Several symbols are always those that no guess has tried.
    """

    symbols: str
    slots: int
    exact: bool


@dataclass(frozen=True, slots=True)
class EitherOf:
    """At least one of two symbols is in the code."""

    symbols: str


@dataclass(frozen=True, slots=True)
class NotBoth:
    """At most one of two symbols is in the code."""

    symbols: str


@dataclass(frozen=True, slots=True)
class Likely:
    """A symbol that about `tenths` tenths of the codes left have, in `slot` or else anywhere."""

    symbol: str
    slot: int | None
    tenths: int


@dataclass(frozen=True, slots=True)
class Example:
    """One of many codes that fit every clue."""

    code: str


@dataclass(frozen=True, slots=True)
class Opening:
    """A strong first guess, or None where all are alike."""

    code: str | None


Fact = Absent | Present | SlotIsOneOf | SlotIsNot | Count | EitherOf | NotBoth
Deduction = Fact | Likely | Example | Opening


@dataclass(frozen=True, slots=True)
class Nudge:
    """A hint short of the best guess: how many codes are left, and one thing deduced.

    `key` stands for the deduction in a later `told`. With nothing new to say, both are empty.
    """

    codes_left: int
    deduction: Deduction | None
    key: str = ""


@dataclass(frozen=True, slots=True)
class Advice:
    """The best guess found. `exact` means proven: no other guess finishes sooner on average."""

    guess: str
    codes_left: int
    exact: bool


@dataclass(frozen=True, slots=True)
class Step:
    """One guess under review, with the codes left `before` and `after` it.

    `loss` is the expected guesses lost against `best`. It is 0, and `best` is the guess itself,
    when the guess was as good as any. `ruled_out_by` is the first earlier clue, counted from 0,
    which shows that the guess could not be the secret. `worst` and `best_worst` are the most codes
    that the guess and `best` could have left, and `best_fits` is whether `best` fits every clue.
    `safest` is whether its `worst` is known to be below that of every code that fits.
    """

    guess: str
    clue: Clue
    before: int
    after: int
    best: str
    loss: float
    ruled_out_by: int | None
    exact: bool
    worst: int
    best_worst: int
    best_fits: bool
    safest: bool = False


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


def is_proven(space: CodeSpace) -> bool:
    """Whether the computer's play on this board is a proven optimum."""
    summary = shipped_summary(space)
    return summary is not None and summary.proven


def computer_mean(preset: str) -> float:
    """The guesses that the computer needs on a preset, averaged over all secrets."""
    space = PRESETS[preset]
    summary = shipped_summary(space)
    if summary is None:
        raise FileNotFoundError(f"the strategy book for {preset} is missing")
    return summary.total / space.size
