"""After an outage, the endings that nobody is waiting for give way to those that people are."""

import asyncio

from benchmarks import filling
from bot.chat.connection.sharding import Pace
from tests.wire import Seat

from ..night import HOUR, is_result, one_database


async def test_a_backlog_holds_up_another_request_by_one_at_most():
    pace, order = Pace(10_000), []

    async def request(name, backlog):
        await pace(backlog)
        order.append(name)

    await asyncio.gather(*(request(n, True) for n in range(20)), request("fresh", False))
    assert order == [0, "fresh", *range(1, 20)]


@one_database
async def test_a_new_podium_overtakes_overdue_races(own):
    overdue, discord = 1000, own.discord
    filling.fill_live(own.database_url, overdue, "race")
    own.advance(HOUR)
    await own.start()
    await discord.until(lambda: discord.messages)

    await own.slash(Seat(), "newgame", mode="race", minutes=1)
    await own.miss(Seat())
    await own.news(Seat(), 61, is_result)
    posted = len(discord.messages)
    assert posted < overdue / 2
    await discord.until(lambda: len(discord.messages) > posted + 10)
