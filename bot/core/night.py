"""A game night as a frozen value: a race that is announced ahead, and begins by itself."""

from datetime import datetime, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from .game import Person, Place
from .rules import Options

USUAL_ROUNDS = 3
CALL_AHEAD = 10 * 60
"""Seconds before the start at which people are mentioned."""
LATEST_START = 15 * 60
"""Seconds by which an outage may delay the start. Later, people have gone."""
LONGEST_HOLD = 3 * 3600
"""Seconds that a night waits for its channel, where a forgotten game may go on for a week."""
EMPTY_NIGHTS_ALLOWED = 3


class NightState(StrEnum):
    ANNOUNCED = "announced"
    CALLED = "called"  # its people have been mentioned, or are about to be
    HELD = "held"  # its time has come, but the channel is taken and there can be no thread
    PLAYING = "playing"
    PLAYED = "played"
    CANCELLED = "cancelled"
    DISCONTINUED = "discontinued"  # cancelled, with the rest of its weekly series
    MISSED = "missed"  # the bot was down
    CROWDED_OUT = "crowded_out"  # the channel stayed taken
    TOO_LONG = "too_long"  # for a `max_minutes` that was set after the announcement


WAITING = NightState.ANNOUNCED, NightState.CALLED, NightState.HELD


class Weekly(NamedTuple):
    """What one night of a weekly series hands on to the next."""

    first_at: float  # every night is counted from it, so that one shifted hour shifts no other
    week: int = 0
    empty_nights: int = 0  # in a row
    champion_game: int | None = None  # the last that somebody won


class Night(NamedTuple):
    """One game night. A weekly series has a new one for each week."""

    id: int
    place: Place
    host: Person | None  # None once they have erased their data
    options: Options
    starts_at: float
    role: int | None = None
    may_open_thread: bool = False
    weekly: Weekly | None = None
    state: NightState = NightState.ANNOUNCED
    due_at: float | None = None  # when time alone next changes it
    game: int | None = None
    thread: int | None = None  # where that game is, if not in the channel

    @property
    def is_waiting(self) -> bool:
        return self.state in WAITING

    @property
    def has_lapsed(self) -> bool:
        """Whether its weekly series stops with it, because nobody comes."""
        return self.weekly is not None and self.weekly.empty_nights >= EMPTY_NIGHTS_ALLOWED


def scheduled(night: Night, now: float) -> Night:
    """Set the timer of a night that has a new start. If that is near, its people are called."""
    if now < night.starts_at - CALL_AHEAD:
        return night._replace(state=NightState.ANNOUNCED, due_at=night.starts_at - CALL_AHEAD)
    return night._replace(state=NightState.CALLED, due_at=night.starts_at)


def next_week(weekly: Weekly, now: float, zone: tzinfo) -> tuple[Weekly, float]:
    """The series at its next night that is still to come, and when that starts.

    It keeps the time on the zone's clocks, as Python does when it adds days to a local time.
    """
    first, week = datetime.fromtimestamp(weekly.first_at, zone), weekly.week + 1
    while (starts_at := (first + timedelta(weeks=week)).timestamp()) <= now:
        week += 1
    return weekly._replace(week=week), starts_at
