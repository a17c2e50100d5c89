"""When the daily code turns. A day ends once, whatever the clocks or the time zone do."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, tzinfo

Outage = tuple[float, float]
"""When the bot went down, and when it was back."""


@dataclass(frozen=True, slots=True)
class Day:
    """A day with a daily code. Streaks go by the numbers, which have no gap for a lost date.

    A date is lost to a change of zone, or to an outage that lasts through all of it.
    """

    number: int
    date: date
    ends_at: float
    secret: str = field(repr=False)
    preset: str | None = None  # None is the default


def day_number(latest: Day | None, now: float, zone: tzinfo, outages: Iterable[Outage] = ()) -> int:
    """Today's number, given the latest day that was drawn."""
    if latest is None:
        return 1
    if now < latest.ends_at:
        return latest.number
    first, today = date_of(latest.ends_at, zone), date_of(now, zone)
    return latest.number + 1 + (today - first).days - dates_lost(first, today, zone, outages)


def dates_lost(first: date, until: date, zone: tzinfo, outages: Iterable[Outage]) -> int:
    """How many dates from `first` up to `until`, but without it, lay wholly inside an outage."""
    lost = 0
    for down, back in outages:
        start = max(first, date_of(down, zone) + timedelta(days=1))
        lost += max(0, (min(until, date_of(back, zone)) - start).days)
    return lost


def new_day(number: int, now: float, zone: tzinfo, secret: str, preset: str | None = None) -> Day:
    today = date_of(now, zone)
    return Day(number, today, midnight_after(today, zone), secret, preset)


def in_zone(day: Day, now: float, zone: tzinfo) -> Day:
    """Move the running day's end, after a change of zone, to a midnight there on a later date."""
    return replace(day, ends_at=midnight_after(max(day.date, date_of(now, zone)), zone))


def streaks(solved: Iterable[int], today: int) -> tuple[int, int]:
    """The current and the longest run of solved days. Today being unsolved breaks no run."""
    run = longest = last = 0
    for number in sorted(solved):
        run = run + 1 if number == last + 1 else 1
        longest, last = max(longest, run), number
    return run if last >= today - 1 else 0, longest


def date_of(moment: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def midnight_after(day: date, zone: tzinfo) -> float:
    return datetime.combine(day + timedelta(days=1), time(), zone).timestamp()


def hour_before(midnight: float, hour: int, zone: tzinfo) -> float:
    """When the clocks show `hour` on the date that ends at `midnight`.

    An hour that comes twice is its first. One that is skipped is the next, unless that would be
    the midnight itself: then it is the one before.
    """
    shown = datetime.combine(date_of(midnight - 1, zone), time(hour), zone)
    return min(shown.timestamp(), midnight - 3600)


def day_start(moment: float, zone: tzinfo, days_later: int) -> float:
    """The midnight that begins the day `days_later` days after that of `moment`."""
    return midnight_after(date_of(moment, zone) + timedelta(days=days_later - 1), zone)
