"""A database recovers from what a fast clock did to it under version 1.0.0.

For 4 seconds of the dump's second day, its host's clock was a year ahead. By then Anna had solved
both days' codes in servers 1 and 2, and Boris had solved the first and begun the second.
"""

from datetime import UTC

import pytest

from bot.core import days
from bot.service.server import repair
from bot.store import scopes
from tests.game_night.night import DAY, MINUTE, Night, line, streak
from tests.playing import query
from tests.wire import Seat

from .test_released import RELEASED, upgrade  # noqa: F401 (a fixture)


def both(guild, channel=None):
    return (Seat(n, channel or guild, guild, name=name) for n, name in ((1, "Anna"), (2, "Boris")))


@pytest.fixture
async def night(discord, upgrade):  # noqa: F811
    discord.guilds |= {1, 2, 3}
    return Night(discord, await upgrade(RELEASED / "0007-wrong-clock.sql", in_place=True))


async def test_a_frozen_daily_code_goes_on_with_its_boards_streaks_and_post(night):
    async def solve(seat):
        await night.slash(seat, "daily")
        return await night.guess(seat, night.rows("days", seat.guild_id)[0].secret, command="daily")

    anna, boris = both(1)
    assert "#2" in (await night.slash(anna, "daily")).text and not await night.has_new_daily(anna)
    assert "9 tries left" in (await night.slash(boris, "daily")).text
    assert streak(await solve(boris)) == 2

    played_on, _boris = both(2)  # she solved the frozen code too, as number 367
    frozen = await night.slash(played_on, "daily")
    assert "#3" in frozen.text and streak(frozen) == 3

    post = (await night.next_post(anna)).text
    assert "code #3." in post and "Solved: 2 of 2" in post and "Server streak: 2 days" in post
    assert streak(await solve(anna)) == 3
    await night.posted(played_on, "code #4.")
    assert streak(await solve(played_on)) == 4


async def test_games_and_a_removal_of_that_moment_come_back_to_the_present(night):
    anna, _boris = both(3)
    assert "**Boris** cracked it" in await night.board(anna)
    assert "1 win" in line(await night.leaders(anna, "wins", period="today"), "Anna")
    duellist, _boris = both(3, channel=5)
    await night.news(duellist, 4 * MINUTE, "Boris ran out of time")

    removed, _boris = both(4)
    night.advance(31 * DAY)
    await night.discord.until(lambda: not night.rows("games", removed.guild_id))
    assert (
        query(night.database_url, "SELECT 1 FROM results WHERE at > :t", t=night.discord.now) == []
    )


@pytest.mark.parametrize(("zone", "number"), [(None, 1), ("Pacific/Pago_Pago", 2)])
async def test_tomorrows_date_is_mended_unless_a_change_of_zone_explains_it(table, zone, number):
    table.now = 1_800_014_400  # noon in UTC, when it is tomorrow only in the furthest east
    tomorrow = days.new_day(2, table.now + DAY, UTC, "0123")

    def harm(db):
        scopes.lock(db, 1)
        scopes.save_settings(db, 1, scopes.ScopeSettings(zone))
        scopes.save_day(db, 1, tomorrow)

    await table.service.database.write(harm)
    await repair.at_start(table.service)
    assert query(table.url, "SELECT number FROM days") == [(number,)]
