from datetime import datetime

import pytest

from tests.wire import Seat

from ..night import DAY, HOUR, MINUTE, misses, moment, one_database, streak

# Neither has daylight saving, so these tests hold on any date.
TOKYO, HONOLULU = "Asia/Tokyo", "Pacific/Honolulu"


async def turns_once_at(night, seat, midnight):
    """The seat has played today. Returns the ending of the next day's board."""
    night.discord.set_time(midnight - MINUTE)
    assert not await night.has_new_daily(seat)
    night.discord.set_time(midnight + MINUTE)
    assert await night.has_new_daily(seat)
    end = await night.solve_daily(seat)
    night.advance(2 * HOUR)
    assert not await night.has_new_daily(seat)
    return end


@pytest.mark.parametrize(("zone", "hour"), [(None, 24), (TOKYO, 15), ("Asia/Kathmandu", 18.25)])
async def test_the_day_turns_at_midnight_in_the_servers_zone(night, anna, morning, zone, hour):
    if zone:
        await night.settings(anna, timezone=zone)
    midnight = morning + hour * HOUR
    assert moment((await night.solve_daily(anna)).text) == midnight
    assert streak(await turns_once_at(night, anna, midnight)) == 2


@pytest.mark.parametrize(
    ("old", "new", "hour", "next_midnight"),
    [
        pytest.param("UTC", TOKYO, 10, 15, id="east"),
        pytest.param("UTC", TOKYO, 20, 24 + 15, id="east into tomorrow"),
        pytest.param("UTC", HONOLULU, 20, 24 + 10, id="west"),
        pytest.param("UTC", HONOLULU, 2, 24 + 10, id="west into yesterday"),
        pytest.param(HONOLULU, "Pacific/Kiritimati", 12, 24 + 10, id="over the date line"),
    ],
)
async def test_a_change_of_zone_neither_repeats_a_day_nor_breaks_a_streak(
    night, anna, boris, old, new, hour, next_midnight
):
    midnight = night.go_to(hour) + next_midnight * HOUR
    await night.settings(anna, timezone=old)
    await night.solve_daily(anna)
    await night.settings(anna, timezone=new)
    assert moment((await night.slash(anna, "daily")).text) == midnight
    assert await night.open_daily(boris) == night.daily_secret(anna)
    assert streak(await turns_once_at(night, anna, midnight)) == 2


async def test_switching_zones_back_and_forth_earns_no_second_attempt(night, anna):
    night.go_to(20)
    await night.solve_daily(anna)
    for zone in TOKYO, HONOLULU, "Pacific/Kiritimati", "UTC", TOKYO:
        await night.settings(anna, timezone=zone)
        assert not await night.has_new_daily(anna)


async def test_a_board_in_play_lasts_as_long_as_a_lengthened_day(night, anna):
    night.go_to(20)
    code = await night.open_daily(anna)
    await night.guess(anna, *misses(code, 1), command="daily")
    await night.settings(anna, timezone=HONOLULU)
    night.advance(10 * HOUR)
    assert "in 2 guesses" in (await night.slash(anna, "daily", code=code)).text


async def test_a_board_left_unfinished_ends_with_a_shortened_day(night, anna, morning):
    await night.guess(anna, *misses(await night.open_daily(anna), 1), command="daily")
    await night.settings(anna, timezone=TOKYO)
    night.advance(13 * HOUR)  # 08:00 the next morning in Tokyo
    assert await night.has_new_daily(anna)


# For each zone, the midnight before a change of the clocks and the length of that day in hours.
CLOCK_CHANGES = [
    ("America/Havana", "2025-03-09T05:00Z", 23),  # midnight itself is skipped
    ("Europe/Berlin", "2025-03-29T23:00Z", 23),
    ("America/Santiago", "2025-04-05T03:00Z", 25),  # the hour before midnight comes twice
    ("Europe/Berlin", "2025-10-25T22:00Z", 25),
    ("America/Havana", "2025-11-02T04:00Z", 25),  # midnight comes twice
]


@one_database
async def test_the_day_turns_once_across_daylight_saving_with_no_system_zones(own, tmp_path):
    (empty := tmp_path / "no-zones").mkdir()
    own.discord.set_time(datetime.fromisoformat("2025-01-01T00:00Z").timestamp())
    await own.start(PYTHONTZPATH=str(empty))
    offered = await own.slash(Seat(), "settings", focus="timezone", timezone="berl")
    assert "Europe/Berlin" in [choice["value"] for choice in offered.choices]

    for n, (zone, start, hours) in enumerate(CLOCK_CHANGES, 1):
        seat, midnight = Seat(guild=n, channel=n), datetime.fromisoformat(start).timestamp()
        own.discord.set_time(midnight - DAY / 2)
        assert zone in (await own.settings(seat, timezone=zone)).text
        await own.solve_daily(seat)
        end = await turns_once_at(own, seat, midnight)
        assert moment(end.text) == midnight + hours * HOUR, zone
        assert streak(await turns_once_at(own, seat, midnight + hours * HOUR)) == 3, zone
