"""What counts on the leaderboards, so that easy games and thrown ones do not pay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, tzinfo
from typing import NamedTuple

from .days import date_of

PAIR_A_DAY = 5
"""How many games a day between just the same two people are rated, and count as wins."""
ALONE_A_DAY = 5
"""How many wins a day count when nobody else played."""
GAMES_TO_SETTLE, OPPONENTS_TO_SETTLE = 5, 3
"""A rating is provisional until it rests on this many games and different opponents."""


class Win(NamedTuple):
    """A solved daily code, or a game on a preset that was won without asking for a hint."""

    player: int
    at: float
    daily: bool
    alone: bool
    guesses: int
    season: int


class Experience(NamedTuple):
    """The games and opponents behind a rating. Opponents may be counted only as far as needed."""

    games: int = 0
    opponents: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < GAMES_TO_SETTLE or self.opponents < OPPONENTS_TO_SETTLE


def counted(wins: Iterable[Win], zone: tzinfo) -> Iterator[Win]:
    """The wins that count on leaderboards: all but solo wins past the day's allowance."""
    alone: Counter[tuple[int, date]] = Counter()
    for win in sorted(wins):
        if win.alone and not win.daily:
            day = win.player, date_of(win.at, zone)
            alone[day] += 1
            if alone[day] > ALONE_A_DAY:
                continue
        yield win
