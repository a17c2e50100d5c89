"""A lock puzzle, and the steps that open it. The bot imports this, so it loads no NumPy."""

from dataclasses import dataclass
from enum import Enum, auto

from .answers import History

BLANK = "?"


@dataclass(frozen=True)
class Lock:
    """Only `answer` fits every clue, and a second code fits if any clue is dropped."""

    clues: History
    answer: str


class Why(Enum):
    ONLY_FIT = auto()


@dataclass(frozen=True, slots=True)
class LockStep:
    why: Why
    pattern: str = ""
