"""A lock puzzle, and the steps that open it. The bot imports this, so it loads no NumPy."""

from dataclasses import dataclass
from enum import Enum, auto

from ..answers import History

BLANK = "?"


@dataclass(frozen=True)
class Lock:
    """A puzzle: only `answer` fits every clue, and a second code fits if any clue is dropped."""

    clues: History
    answer: str


class Why(Enum):
    """The reason for a step. What is "right" is a bull or a cow."""

    # From one clue.
    RIGHT_KNOWN = auto()  # `symbols`, which may be none, are all that is right
    RIGHT_NEEDED = auto()  # only `symbols` can be right
    REST_TOO_FEW = auto()  # `count` are right, which is too many to do without `symbols`
    ONE_IN_DOUBT = auto()  # `count` are right, and all but `symbols` is settled
    IN_PLACE_KNOWN = auto()  # `symbols`, which may be none, are all that is in place
    IN_PLACE_NEEDED = auto()  # only `symbols` can be in place
    NONE_MISPLACED = auto()  # nothing is misplaced, and the code has `symbols`
    # From two clues.
    CLASH = auto()  # `symbols` would be in place in the first and misplaced in the second
    MORE_RIGHT = auto()  # only `symbols` can give the first more right than the second
    WHOLE_CODE = auto()  # they share nothing, and all `count` symbols are right in one or other
    MORE_IN_PLACE = auto()  # only `symbols` can give the first more in place than the second
    # From earlier steps, and any number of clues that have nothing in place.
    ONLY_SLOT = auto()  # `symbols` have no choice of slot
    NO_SLOT = auto()  # `symbols` have no slot
    ONLY_SYMBOL = auto()  # slot `count`, from 0, can hold only `symbols`
    # Last steps.
    ONLY_WORD = auto()  # no other word fits the earlier steps
    ONLY_FIT = auto()  # no reason is known, but no other code fits every clue
    SEVERAL_FIT = auto()  # the dictionary has gained another answer since the lock was made


@dataclass(frozen=True, slots=True)
class LockStep:
    """One step of a puzzle's solution: a reason, citing `clues` from 0, and what follows from it.

    A symbol is listed in `present` as often as the code is known to have it. The code has none of
    `absent`, and no more of `capped` than is known by the end of this step. `barred` and `pattern`
    have a symbol or `BLANK` for each slot: what it cannot hold, and what it is known to hold once
    this step has filled one. Only the last step has an `answer`.
    """

    why: Why
    clues: tuple[int, ...] = ()
    symbols: str = ""
    count: int = 0
    present: str = ""
    absent: str = ""
    capped: str = ""
    barred: str = ""
    pattern: str = ""
    answer: str = ""
