"""What a game was started with: the options of /newgame, and the rules that they came to."""

from dataclasses import dataclass
from typing import Literal

from .codes import CodeSpace

Level = Literal["easy", "normal", "perfect"]

TRIES = range(1, 101)
MINUTES = range(1, 24 * 60 + 1)
ROUNDS = range(1, 8)


@dataclass(frozen=True, slots=True)
class Options:
    """What a player asked for. None means "the usual"."""

    mode: str | None = None
    preset: str | None = None
    length: int | None = None
    symbols: int | None = None
    repeats: bool | None = None
    tries: int | None = None
    minutes: int | None = None
    rounds: int | None = None
    rival: Level | None = None
    opponent: bool = False
    my_code: bool = False


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of one game, with every default filled in.

    `minutes` limits an open game, each round of a race, or each turn of a duel.
    """

    mode: str
    space: CodeSpace
    tries: int
    minutes: int | None = None
    rounds: int = 1
    rival: Level | None = None
    waits_to_end: bool = False  # a single race that was given `minutes` waits through them all
    has_setter: bool = False  # its starter chooses the code: see `setter.py`
