"""Erasing one's data changes no result, and keeps no more than that takes."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.playing import query, stored_game
from tests.wire import Seat

from ..night import DAY, MINUTE, moment, one_database, private
from ..test_teams import begun


async def wins(night, seat):
    return re.findall(rf"{seat.name} · (\d+) win", await night.leaders(seat, "wins"))


async def test_there_is_one_daily_attempt_and_its_hash_goes_with_the_day(
    live, night, anna, boris, morning
):
    await night.fail_daily(anna)
    code = night.daily_secret(anna)
    await night.open_daily(boris)
    await night.solve_daily(live.seat(1, guild=None))
    for seat in anna, boris, anna:
        await night.erase(seat)
    for attempt in await night.guess(anna, code, command="daily"), await night.slash(anna, "daily"):
        assert "had today's attempt" in private(attempt) and moment(attempt.text) == morning + DAY
    assert "Anna" not in await night.leaders(boris, "daily")
    assert night.tables_holding(anna.user_id) == []
    # Boris had learnt nothing, and a DM's code is drawn afresh.
    assert await night.has_new_daily(boris) and await night.has_new_daily(live.seat(1, guild=None))
    assert len(night.rows("erased_attempts", anna.guild_id)) == 1

    night.advance(DAY)
    await night.discord.until(lambda: not night.rows("erased_attempts", anna.guild_id))
    assert await night.has_new_daily(anna)


async def test_the_servers_streak_stands(night, anna, boris, clara, morning):
    await night.settings(anna, daily_post="here")
    for seat in anna, boris:
        await night.solve_daily(seat)
        await night.next_post(anna)
    await night.solve_daily(clara)
    for seat in boris, clara:
        await night.erase(seat)
    post = (await night.next_post(anna)).text
    assert "Server streak: 3 days" in post and "Only former players" in post
    await night.fail_daily(boris)
    await night.erase(boris)
    assert "No server streak" in (await night.next_post(anna)).text


async def test_an_erased_self_is_no_company_and_hides_no_hint(night, anna, morning):
    hinted, *tables = (replace(anna, channel=anna.channel + n) for n in range(8))
    for seat in hinted, *tables:
        await night.slash(seat, "newgame")
        await night.miss(seat)
    await night.slash(hinted, "hint")
    await night.erase(anna)
    await night.solve(hinted)
    assert await wins(night, anna) == []
    for seat in tables:
        await night.solve(seat)
    assert await wins(night, anna) == ["5"] and await night.record(anna) == (8, 8)


@one_database
async def test_an_erased_players_hint_spoils_nobody_elses_win(night, anna, boris):
    await night.slash(anna, "newgame")
    await night.slash(anna, "hint")
    await night.erase(anna)
    await night.solve(boris)
    assert await wins(night, boris) == ["1"]


async def test_a_bull_comes_back_as_a_bull_in_one_seat(night, anna, boris, clara):
    await begun(night, [anna, clara], [boris])
    await night.guess(clara, "0123")
    for _ in range(3):
        await night.erase(clara)
        # The Cows are on turn and no larger, so anybody else would join them.
        assert "You play for the **Bulls**" in private(await night.guess(clara, "4567"))
    assert len(stored_game(night.database_url, anna)["players"]) == 4  # one has her first guess
    await night.guess(boris, "0123")
    await night.guess(clara, night.secret(anna))
    assert "**Bulls** win" in (await night.guess(boris, "4567")).text
    assert await night.record(clara) == (1, 1)
    await night.erase(clara)
    assert night.tables_holding(clara.user_id) == []


@one_database
async def test_one_person_takes_one_place_in_a_race(night, anna, boris):
    board = (await night.slash(anna, "newgame", mode="race")).original
    assert (await night.click(boris, board, "Guess")).modal
    await night.erase(boris)
    assert "You are done" in private(await night.click(boris, board, "Guess"))
    assert len(stored_game(night.database_url, anna)["players"]) == 2


async def test_a_stored_team_game_with_thousands_of_erased_seats_ends(night, anna, boris, clara):
    await begun(night, [anna], [boris])
    await night.guess(anna, "0123")
    await night.caught_up(anna)
    state = stored_game(night.database_url, anna)
    state["players"] += [[-n, "", False, True] for n in range(1, 5001)]
    state["extra"]["seats"] += [[n % 2, n % 3 == 0, None] for n in range(5000)]
    sql = "UPDATE games SET state = :state WHERE channel = :here"
    query(night.database_url, sql, state=json.dumps(state), here=anna.channel_id)
    assert "no place left" in private(await night.guess(clara, "4567"))
    assert "**Bulls** win" in (await night.news(anna, 4 * MINUTE, "ran out of time")).text


@one_database
async def test_an_erased_name_leaves_the_files_at_once_or_when_a_reader_lets_it(own):
    file = Path(own.database_url.removeprefix("sqlite:///"))

    def on_disk(seat):
        return any(seat.name.encode() in part.read_bytes() for part in file.parent.glob("*.db*"))

    first, second = Seat(1, name="Zebulon"), Seat(2, name="Xanthippe")
    await own.start(BACKUP_DIR="off")
    await own.win_duel(first, second)
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM games").fetchall()
        assert "is erased" in (await own.erase(first)).text and on_disk(first)
    await own.discord.until(lambda: not on_disk(first))
    assert on_disk(second)
    await own.erase(second)
    await own.discord.until(lambda: not on_disk(second))
