from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.days import day_number, hour_before, in_zone, midnight_after, new_day, streaks

HOUR = 3600
NAMES = "UTC Pacific/Kiritimati Pacific/Pago_Pago America/Havana America/Santiago Asia/Kathmandu"
zones = st.sampled_from([ZoneInfo(name) for name in NAMES.split()])


def next_day(latest, now, zone, secret):
    return new_day(day_number(latest, now, zone), now, zone, secret)


@pytest.mark.parametrize(
    ("zone", "date", "hours"),
    [
        ("Europe/Berlin", "2027-03-28", 23),
        ("Europe/Berlin", "2027-10-31", 25),
        ("America/Havana", "2025-03-09", 23),  # a day with no midnight
        ("America/Havana", "2025-11-02", 25),  # and one with two
    ],
)
def test_a_day_lasts_from_one_local_midnight_to_the_next(zone, date, hours):
    zone = ZoneInfo(zone)
    noon = datetime.fromisoformat(f"{date}T12:00").replace(tzinfo=zone).timestamp()
    before = next_day(None, noon - 24 * HOUR, zone, "")
    day = next_day(before, before.ends_at, zone, "")
    assert (day.number, str(day.date), day.ends_at - before.ends_at) == (2, date, hours * HOUR)


@pytest.mark.parametrize(
    ("zone", "date", "hour", "shown"),
    [
        ("Europe/Berlin", "2027-03-28", 8, "08:00:00+02:00"),
        ("Europe/Berlin", "2027-03-28", 2, "03:00:00+02:00"),  # skipped
        ("Europe/Berlin", "2027-10-31", 2, "02:00:00+02:00"),  # the first of two
        ("America/Havana", "2025-03-09", 0, "01:00:00-04:00"),
        ("America/Havana", "2025-11-02", 0, "00:00:00-04:00"),
        ("America/Nuuk", "2025-03-29", 23, "22:00:00-02:00"),  # the day's last hour is skipped
    ],
)
def test_every_hour_comes_once_within_its_day(zone, date, hour, shown):
    zone = ZoneInfo(zone)
    at = hour_before(midnight_after(datetime.fromisoformat(date).date(), zone), hour, zone)
    assert datetime.fromtimestamp(at, zone).isoformat() == f"{date}T{shown}"


@given(st.integers(1_790_000_000, 1_830_000_000), zones, st.lists(st.none() | zones, max_size=150))
def test_hourly_play_meets_every_day_once_whatever_the_zones(now, zone, changes):
    day = next_day(None, now, zone, "")
    for change in changes:
        if change:
            zone, day = change, in_zone(day, now, change)
            assert day.ends_at > now
        now += HOUR
        if now >= day.ends_at:
            before, day = day, next_day(day, now, zone, "")
            assert day.number == before.number + 1 and day.date > before.date


@pytest.mark.parametrize(
    ("outages", "number"),
    [
        ([], 6),
        ([(20, 47)], 6),  # over a day, but the bot was up for a part of each
        ([(20, 48)], 5),
        ([(-100, 50), (71, 97)], 4),
        ([(1, 125)], 2),
    ],
)
def test_a_date_inside_an_outage_gets_no_number(outages, number):
    zone = ZoneInfo("Asia/Kathmandu")
    first = new_day(1, 1_800_000_000, zone, "")

    def at(hour):
        return first.ends_at + (hour - 24) * HOUR

    assert day_number(first, at(125), zone, [(at(a), at(b)) for a, b in outages]) == number


@pytest.mark.parametrize(
    ("solved", "today", "expected"),
    [([], 1, (0, 0)), ([1, 2, 3], 4, (3, 3)), ([1, 2, 3], 5, (0, 3)), ([5, 1, 2], 5, (1, 2))],
)
def test_streaks(solved, today, expected):
    assert streaks(solved, today) == expected
