"""What leaderboards, streaks and seasons count."""

import re
from dataclasses import replace

import pytest

from tests.playing import query
from tests.wire import MODERATOR, Seat

from ..night import DAY, MINUTE, SECOND_CODE, line, one_database, streak


@pytest.fixture
def mo(live):
    return live.seat(9, name="Mo", permissions=MODERATOR)


async def test_five_wins_a_day_count_between_the_same_two(night, anna, boris, clara, morning):
    async def wins():
        return re.search(r"Anna · (\d+) win", await night.leaders(anna, "wins"))[1]

    for _ in range(4):
        await night.duel(anna, boris)
        await night.guess(anna, "9012")
        await night.slash(boris, "giveup")
    for _ in range(3):  # in games that are never rated, too
        await night.slash(boris, "newgame")
        await night.miss(boris)
        await night.solve(anna)
    assert await wins() == "5" and await night.record(anna) == (7, 7)
    await night.erase(boris)
    await night.win_duel(anna, boris)
    await night.win_duel(anna, clara)
    assert await wins() == "6"
    night.advance(DAY)
    await night.win_duel(anna, boris)
    assert await wins() == "7"


@one_database
async def test_stalling_to_the_servers_limit_loses_once_the_code_is_cracked(night, anna, boris):
    await night.settings(anna, max_minutes=3)
    await night.duel(anna, boris)
    night.advance(MINUTE)
    await night.guess(anna, SECOND_CODE)
    ending = (await night.news(anna, 2 * MINUTE, "Boris ran out of time")).text
    assert "**Anna** wins" in ending and await night.rating(anna) == 1105


async def test_a_week_is_seven_whole_days_of_the_servers_zone(night, anna):
    async def solved():
        return line(await night.leaders(anna, "daily", period="week"), "Anna")

    await night.settings(anna, timezone="Asia/Tokyo")
    for _ in range(7):
        night.advance(MINUTE)
        night.go_to(11)  # 20:00 there
        await night.solve_daily(anna)
    assert "7 solved" in await solved()
    night.go_to(15.1)
    assert "6 solved" in await solved()
    await night.solve_daily(anna)
    assert "7 solved" in await solved()
    await night.settings(anna, timezone="UTC")  # where the first of those days has not ended
    assert "8 solved" in await solved()


async def test_days_of_an_outage_neither_count_nor_break_a_streak_but_missed_ones_do(own):
    anna, alone = Seat(1, name="Anna"), Seat(1, channel=2, guild=None)

    async def noted_as_up():
        now, sql = own.discord.now, "SELECT 1 FROM uptime WHERE until >= :since"
        await own.discord.until(lambda: query(own.database_url, sql, since=now - MINUTE))

    own.go_to(10)
    await own.start()
    await own.settings(anna, daily_post="here")
    for seat in anna, alone:
        await own.solve_daily(seat)
    await noted_as_up()
    await own.kill()
    own.advance(10 * DAY)
    await own.start()
    post = (await own.posted(anna, "code #2.")).text
    assert "Before I was offline · #1" in post and "Server streak: 1 day" in post
    assert "Daily streak: 1" in await own.stats(anna)
    assert "Anna ·" not in await own.leaders(Seat(2), "daily", period="yesterday")
    assert [streak(await own.solve_daily(seat)) for seat in (anna, alone)] == [2, 2]

    # Up for a part of tomorrow, which Anna could have played.
    await own.next_post(anna)
    await noted_as_up()
    await own.kill()
    own.advance(2 * DAY)
    await own.start()
    assert streak(await own.solve_daily(alone)) == 1


async def test_every_tied_champion_is_kept(live, night, mo):
    for n in range(11, 23):
        await night.win_alone(live.seat(n))
    podium = await night.close_season(mo)
    assert podium.body["content"].endswith("+2") and "…and 2 more" in podium.text
    assert [row.place for row in night.rows("podiums", mo.guild_id)] == [1] * 12
    assert "Seasons won: 1" in await night.stats(live.seat(22))


async def test_voiding_a_game_of_a_closed_season_decides_that_season_again(
    night, anna, boris, clara, mo, morning
):
    async def champions():
        return re.findall(r"Season (\d) · 👑 (\w+)", await night.leaders(mo, "champions"))

    await night.win_alone(replace(mo, channel=mo.channel + 1))
    await night.close_season(mo)
    await night.win_alone(clara)
    for winner, loser in (boris, clara), (anna, boris), (anna, clara):
        await night.win_duel(winner, loser)
    await night.close_season(mo)
    before = {row.player: row.score for row in night.rows("podiums", mo.guild_id)}
    await night.win_alone(boris)
    first = ("1", "Mo")
    assert await champions() == [("2", "Anna"), first]

    await night.void(mo, 1)
    after = {row.player: row.score for row in night.rows("podiums", mo.guild_id)}
    assert after[boris.user_id] == before[boris.user_id] and after != before
    await night.void(mo, 1)
    assert await champions() == [("2", "Boris"), first]
    await night.void(mo, 1)  # the last rated game, so wins decide
    assert await champions() == [("2", "Clara"), first]
    await night.void(mo, 1)
    assert await champions() == [first] and "Seasons won" not in await night.stats(anna)


async def test_a_daily_code_counts_in_the_season_in_which_it_was_solved(night, anna, mo, morning):
    code = await night.open_daily(anna)
    await night.close_season(mo)
    await night.guess(anna, code, command="daily")
    assert "1 solved" in line(await night.leaders(mo, "daily", period="season"), "Anna")


@one_database
@pytest.mark.parametrize("anna_is", ["barred at the close", "barred since", "erased"])
async def test_a_void_changes_nothing_but_its_own_game(night, anna, boris, clara, mo, anna_is):
    for seat in anna, anna, anna, boris, boris, clara:
        await night.win_alone(seat)
    if anna_is == "barred at the close":
        await night.moderate(mo, "bar", member=anna)
    await night.close_season(mo)
    if anna_is == "erased":
        await night.erase(anna)
    else:
        await night.moderate(mo, "bar" if anna_is == "barred since" else "unbar", member=anna)
    before = night.rows("podiums", mo.guild_id)
    assert "podium is decided again" in (await night.ask_to_void(mo)).text
    await night.void(mo)
    assert set(night.rows("podiums", mo.guild_id)) == {
        row for row in before if row.player != clara.user_id
    }


@one_database
async def test_hints_use_none_of_a_pairs_wins_and_erasing_earns_no_more(
    night, anna, boris, morning
):
    for _ in range(5):
        await night.slash(anna, "newgame")
        await night.miss(boris)
        await night.slash(anna, "hint")
        await night.solve(anna)
    for _ in range(6):
        await night.duel(anna, boris)
        await night.guess(anna, "9012")
        await night.erase(boris)
    assert "Not rated: games between the same two" in await night.board(anna)
    assert "5 wins" in line(await night.leaders(anna, "wins"), "Anna")
