"""When the daily code turns. A day ends once, whatever the clocks or the time zone do."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, tzinfo


@dataclass(frozen=True, slots=True)
class Day:
    """Consecutive days have consecutive numbers, even where a change of zone skips a date."""

    number: int
    date: date
    ends_at: float
    secret: str = field(repr=False)
    preset: str | None = None  # None is the default


def day_number(latest: Day | None, now: float, zone: tzinfo) -> int:
    """Today's number, given the latest day that was drawn."""
    if latest is None:
        return 1
    if now < latest.ends_at:
        return latest.number
    return latest.number + 1 + (date_of(now, zone) - date_of(latest.ends_at, zone)).days


def next_day(
    latest: Day | None, now: float, zone: tzinfo, secret: str, preset: str | None = None
) -> Day:
    today = date_of(now, zone)
    return Day(day_number(latest, now, zone), today, midnight_after(today, zone), secret, preset)


def in_zone(day: Day, now: float, zone: tzinfo) -> Day:
    """The running day after a change of zone: it ends at a midnight there, on a later date."""
    return replace(day, ends_at=midnight_after(max(day.date, date_of(now, zone)), zone))


def streaks(solved: Iterable[int], today: int) -> tuple[int, int]:
    """The current and the longest run of solved days. Today may still be unsolved."""
    run = longest = last = 0
    for number in sorted(solved):
        run = run + 1 if number == last + 1 else 1
        longest, last = max(longest, run), number
    return run if last >= today - 1 else 0, longest


def date_of(moment: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def midnight_after(day: date, zone: tzinfo) -> float:
    return datetime.combine(day + timedelta(days=1), time(), zone).timestamp()
