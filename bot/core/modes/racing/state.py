"""A race as a frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

from ...game import Game, NeedsEveryone, Player


class Others(NamedTuple):
    """What a guess needs to know about the racers who were not loaded."""

    racers: int
    since: Mapping[Any, tuple[float, float]]  # the earliest and latest, by `waiting.status`


@dataclass(frozen=True, kw_only=True, repr=False)
class RaceGame(Game):
    """A race, which is loaded in part so that a guess costs the same in a crowd.

    It then has the `moves` of those who are acting and of the computer. Its `players` are those,
    the starter and anyone erased, and `others` sums up the rest.
    """

    timed: ClassVar[bool] = False  # time splits a tie even in a single round

    last_call: float | None = None  # when it stops waiting for newcomers, on request
    interrupted: bool = False  # an outage cut a racer off, so nobody is rated
    others: Others | None = None  # counted at each load, and never stored

    @property
    def everyone(self) -> tuple[Player, ...]:
        if self.others:
            raise NeedsEveryone(self.id)
        return self.players

    @property
    def size(self) -> int:
        return len(self.players) + (self.others.racers if self.others else 0)


Raced = TypeVar("Raced", bound=RaceGame)
"""A race, or a game of a mode that builds on it."""
