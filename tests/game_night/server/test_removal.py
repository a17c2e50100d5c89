from dataclasses import replace

from tests.playing import query
from tests.wire import Seat

from ..night import DAY, HOUR, one_database
from ..nights.hosting import announce, join


async def fill(night, seat):
    await join(night, await announce(night, seat, 29 * DAY), seat)
    await night.settings(seat, timezone="Asia/Tokyo", daily_post="here")
    await night.win_alone(seat)
    await night.moderate(seat, "bar", member=Seat(seat.user + 50))
    await night.close_season(seat)
    board = (await night.slash(seat, "daily")).original
    await night.discord.submit(await night.click(seat, board, "Guess"), "", "notes")


async def noticed(night, seat, removed):
    def stored() -> list[bool]:
        sql = "SELECT removed_at FROM servers WHERE id = :id"
        return [at is not None for (at,) in query(night.database_url, sql, id=seat.guild_id)]

    await night.discord.until(lambda: stored() == [removed])


async def deleted(night, seat):
    def is_gone() -> bool:
        night.advance(2)  # the bot tidies once a minute, by this clock
        return not night.rows("settings", seat.guild_id)

    await night.discord.until(is_gone)
    assert night.tables_holding(seat.guild_id, seat.channel_id, seat.user_id) == []


async def is_whole(night, seat):
    return await night.record(seat) == (1, 1) and "Tokyo" in (await night.settings(seat)).text


async def test_a_server_is_deleted_30_days_after_removal_unless_added_back(live, night):
    early, gone, back, outage = seats = [live.seat(n, guild=n) for n in range(1, 5)]
    discord = night.discord
    for seat in seats:
        await discord.add_guild(seat.guild)
        await fill(night, seat)
    await noticed(night, outage, removed=False)
    await discord.remove_guild(outage.guild, unavailable=True)
    await discord.remove_guild(back.guild)
    await discord.remove_guild(early.guild)
    await noticed(night, early, removed=True)
    night.advance(2 * HOUR)
    await discord.add_guild(back.guild)
    await discord.remove_guild(gone.guild)
    await noticed(night, gone, removed=True)

    night.advance(30 * DAY - HOUR)
    await deleted(night, early)
    assert night.rows("results", gone.guild_id)
    night.advance(2 * HOUR)
    await deleted(night, gone)

    await discord.add_guild(outage.guild)
    assert await is_whole(night, back) and await is_whole(night, outage)


async def test_play_through_a_user_install_keeps_a_removed_servers_data(live, night):
    marker, seat = live.seat(1, guild=1), live.seat(2, guild=2)
    for each in marker, seat:
        await night.discord.add_guild(each.guild)
        await fill(night, each)
        await noticed(night, each, removed=False)
        await night.discord.remove_guild(each.guild)
        await noticed(night, each, removed=True)
    seat = replace(seat, user_install=True)

    night.advance(20 * DAY)
    await night.win_alone(seat)
    night.advance(11 * DAY)
    await deleted(night, marker)
    sql = "SELECT id FROM servers WHERE id = :id AND removed_at > :then"
    later = {"id": seat.guild_id, "then": night.discord.now - 12 * DAY}
    await night.discord.until(lambda: query(night.database_url, sql, **later))
    assert await night.record(seat) == (2, 2)

    night.advance(19 * DAY + HOUR)
    await deleted(night, seat)


@one_database
async def test_removal_and_return_are_noticed_after_the_bot_was_offline(own):
    marker, gone, back = seats = [Seat(user=n, channel=n, guild=n) for n in (1, 2, 3)]
    own.discord.guilds |= {seat.guild for seat in seats}
    await own.start()
    for seat in seats:
        await fill(own, seat)
    await noticed(own, gone, removed=False)
    await own.discord.remove_guild(back.guild)
    await own.discord.remove_guild(marker.guild)
    await noticed(own, marker, removed=True)

    await own.kill()
    await own.discord.remove_guild(gone.guild)
    await own.discord.add_guild(back.guild)
    own.advance(31 * DAY)
    await own.start()

    await deleted(own, marker)
    assert own.rows("results", gone.guild_id)
    own.advance(31 * DAY)
    await deleted(own, gone)
    assert await is_whole(own, back)
