"""Each test has a game in every phase, a channel each, so that one kill tries them all."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.wire import Seat

from ..night import (
    FIRST_CODE,
    HOUR,
    MINUTE,
    PAST_THE_BREAK,
    SECOND_CODE,
    misses,
    moment,
    one_database,
    streak,
)


def pair(channel: int) -> tuple[Seat, Seat]:
    return Seat(2 * channel, channel, name="Anna"), Seat(2 * channel + 1, channel, name="Boris")


async def test_every_phase_goes_on_after_a_kill(own):
    challenged, setting, equalising, resting, racing, rated, alone = map(pair, range(1, 8))
    own.go_to(10)
    await own.start()
    await own.settings(alone[0], timezone="Asia/Tokyo")
    await own.race(dict(zip(rated, (1, 2), strict=True)))
    rating = await own.rating(rated[0])
    erasure = await own.ask_to_erase(rated[1])
    await own.race(dict.fromkeys(racing, 1), rounds=2)
    await own.news(racing[0], PAST_THE_BREAK, "round 2 of 2")
    await own.solve(racing[1], 2, round=2)
    standings = await own.race(dict.fromkeys(resting, 1), rounds=2)
    await own.click(resting[1], standings, "Next round")
    challenge = await own.challenge(*challenged)
    accepted = await own.accepted(*setting)
    await own.fill_in(setting[0], accepted, "Set secret", FIRST_CODE)
    open_form = await own.click(setting[1], accepted, "Set secret")
    await own.duel(*equalising)
    await own.guess(equalising[0], SECOND_CODE)
    code = await own.open_daily(alone[0])
    daily = await own.guess(alone[0], *misses(code, 1), command="daily")
    against_computer = await own.slash(alone[0], "newgame", mode="duel", rival="easy")
    await own.fill_in(alone[0], against_computer.original, "Set secret", FIRST_CODE)
    finished = await own.solve_daily(alone[1])

    await own.kill()
    await own.start()

    assert "round 2 of 2" in (await own.click(resting[0], standings, "Next round")).public_text
    assert "Set secret" in (await own.click(challenged[1], challenge, "Accept")).public_text
    await own.discord.submit(open_form, SECOND_CODE)
    assert "(2A2B)" in (await own.guess(setting[0], "5687")).public_text
    assert "A draw" in (await own.guess(equalising[1], FIRST_CODE)).public_text
    assert "**Anna** wins" in (await own.finish(racing[0], round=2)).text
    turn = await own.guess(alone[0], *misses(own.secret(alone[0], 2), 1))
    assert turn.public_text.count("`01`") == 2
    await own.fill_in(alone[0], daily.original, "Guess", code)
    end = await own.slash(alone[0], "daily")
    assert "in 2 guesses" in end.text and streak(end) == 1
    assert "1/10" in (await own.click(alone[1], finished.original, "Share")).public_text
    assert await own.open_daily(rated[0]) == code
    assert "Asia/Tokyo" in (await own.settings(alone[0])).text
    await own.click(rated[1], erasure, "Yes")
    assert own.tables_holding(rated[1].user_id) == []
    assert await own.rating(rated[0]) == rating


@one_database
async def test_clocks_that_run_out_while_the_bot_is_dead_are_announced_once_and_cost_no_rating(own):
    challenged, setting, stalled, resting, racing = map(pair, range(1, 6))
    await own.start()
    await own.race(dict.fromkeys(racing, 1), rounds=2)
    await own.news(racing[0], PAST_THE_BREAK, "round 2 of 2")
    await own.solve(racing[1], 2, round=2)
    await own.race(dict.fromkeys(resting, 1), rounds=2)
    await own.challenge(*challenged)
    await own.fill_in(setting[1], await own.accepted(*setting), "Set secret", SECOND_CODE)
    await own.duel(*stalled)
    await own.guess(stalled[0], "9012")

    await own.kill()
    own.advance(HOUR)
    await own.start()

    news = {
        challenged: "never began",
        setting: "counts for nobody",
        stalled: "counts for nobody",
        racing: "**Boris** wins",
        resting: "round 2 of 2",
    }
    for (anna, _), phrase in news.items():
        await own.posted(anna, phrase)
    await own.solve(resting[1], round=2)
    assert [len(own.showing(anna, phrase)) for (anna, _), phrase in news.items()] == [1] * 5
    assert "offline" in (await own.news(resting[0], 10 * MINUTE, "**Boris** wins")).text
    for anna, boris in news:
        assert await own.rating(anna) is await own.rating(boris) is None
    assert [await own.record(seat) for seat in (*stalled, *racing)] == [(0, 0)] * 2 + [
        (1, 0),
        (1, 1),
    ]


async def test_reminders_outlive_a_kill_and_are_sent_once(own):
    duelling, racing = pair(1), pair(2)
    await own.start()
    await own.duel(*duelling, minutes=4)
    await own.slash(racing[0], "newgame", mode="race")
    await own.miss(racing[0])
    await own.solve(racing[1])

    await own.kill()
    own.advance(2 * MINUTE)
    await own.start()
    await own.posted(duelling[0], "half of your time")
    await own.warned(racing[0])

    await own.kill()
    own.advance(30)
    await own.start()
    assert moment(await own.board(racing[0])) == pytest.approx(own.discord.now + MINUTE, abs=5)
    own.advance(50)  # past the warning's minute, but it is the first minute since the return
    assert "Still there?" in await own.board(racing[0])
    assert "⭐895" in (await own.news(racing[0], 15, "**Boris** wins")).text
    for seat, said in (racing[0], "Still there?"), (duelling[0], "half of your time"):
        assert sum(said in one.notification for one in own.discord.visible(seat)) == 1
    await own.discord.until(lambda: not own.showing(racing[0], "Still there?"))


async def duel_at_its_second_turn(own) -> tuple[Seat, Seat]:
    anna, boris = pair(1)
    await own.start()
    await own.duel(anna, boris)
    await own.guess(anna, "9012")
    return anna, boris


@one_database
async def test_a_turn_that_runs_out_while_the_gateway_is_down_counts_for_nobody(own):
    anna, boris = await duel_at_its_second_turn(own)
    await own.caught_up(anna)
    own.discord.gateway_down = True
    back = asyncio.create_task(own.discord.reconnect())
    await own.discord.until(lambda: not own.discord.connections())
    own.advance(3 * MINUTE)
    own.discord.gateway_down = False
    await back
    await own.posted(anna, "counts for nobody")
    assert await own.record(boris) == (0, 0)


@one_database
async def test_a_turn_that_runs_out_while_the_database_is_locked_counts_for_nobody(own):
    anna, boris = await duel_at_its_second_turn(own)
    await own.caught_up(anna)
    with closing(sqlite3.connect(own.folder / "test.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        own.advance(3 * MINUTE)
        # Nobody is playing, so it is a sweep that has met the lock.
        await own.discord.until(lambda: "database is unavailable" in own.bot.output)
        assert "try again" in (await own.guess(boris, "9012")).text
    await own.posted(anna, "counts for nobody")
    assert await own.record(boris) == (0, 0)
