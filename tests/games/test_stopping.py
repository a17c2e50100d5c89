"""Games across kill -9 and SIGTERM.

The kill happens once per database, with a game in each channel; a test looks at one of them.
"""

import asyncio
import signal
from copy import copy
from types import SimpleNamespace

import pytest

from tests.conftest import fresh_database
from tests.wire import Discord, Seat
from tests.wire.live import TRACEBACK

from .table import (
    MINUTE,
    SECRET,
    Table,
    buttons,
    codes,
    deadline,
    line_of,
    misses,
    one_database,
    rows,
    says,
)

OPEN, FORM, ENDED, RACE, OVERDUE, TIMED, KEYPAD, RIVAL, VOTE, LAST = (
    Seat(channel=channel, name="Ana") for channel in range(1, 11)
)
LONG = 600


def ben_at(seat: Seat) -> Seat:
    return Seat(user=2, channel=seat.channel, name="Ben")


async def play_before_the_kill(table: Table) -> SimpleNamespace:
    kept = SimpleNamespace()
    await table.start(OPEN)
    kept.open = await table.guess(OPEN, "7810")
    kept.form = await table.discord.click(FORM, await table.start(FORM), "Guess")
    kept.stale = copy(await table.start(ENDED))  # before it shrinks
    kept.ended = await table.guess(ENDED, SECRET)
    kept.race = await table.start(RACE, mode="race", minutes=LONG)
    await table.guess(RACE, "7810")
    await table.start(OVERDUE, mode="race", minutes=2)
    await table.guess(OVERDUE, "0123")
    await table.guess(ben_at(OVERDUE), SECRET)
    kept.timed = await table.start(TIMED, minutes=30)
    colours = await table.start(KEYPAD, "YYYY", preset="colors")
    kept.keypad = await table.tap(KEYPAD, await table.press(KEYPAD, colours, "Guess"), "RG")
    await table.start(RIVAL, None, mode="race", rival="perfect", minutes=LONG)
    await table.guess(RIVAL, *misses(1, table.secret(RIVAL)))
    await table.start(VOTE)
    await table.guess(ben_at(VOTE), "0123")
    await table.run(VOTE, "giveup")
    await table.settled(RACE)
    await table.start(LAST)
    await table.guess(LAST, "0123")
    return kept


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
async def restarted(request, discord_api_spec, tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    with fresh_database(request.param, folder) as url:
        async with Discord(discord_api_spec) as discord:
            discord.hold_time()
            table, settings = Table(discord, url, Seat), {"DATABASE_URL": url}
            bot = await discord.start(folder, env=settings)
            kept = await play_before_the_kill(table)
            await bot.stop(signal.SIGKILL)
            discord.advance(3 * MINUTE)
            yield table, kept, await discord.start(folder, env=settings)


@pytest.fixture
def table(restarted):
    table, _kept, bot = restarted
    yield table
    assert table.discord.faults == []
    assert TRACEBACK not in bot.output


@pytest.fixture
def kept(restarted):
    return restarted[1]


async def test_a_guess_answered_just_before_a_kill_is_kept(table):
    assert codes(await table.run(LAST, "board")) == ["0123"]


async def test_a_game_and_its_buttons_go_on_after_a_kill(table, kept):
    form = await table.discord.click(ben_at(OPEN), kept.open, "Guess")
    won = await table.submit(form, SECRET)
    assert rows(won) == [(1, "7810", 1, 3, "Ana"), (2, SECRET, 4, 0, "Ben")]
    await table.discord.until(lambda: not kept.open.controls)


async def test_a_form_opened_before_a_kill_still_guesses(table, kept):
    assert codes(await table.submit(kept.form, "0123")) == ["0123"]


async def test_an_ended_games_buttons_keep_their_meaning_after_a_kill(table, kept):
    assert not (await table.press(ENDED, kept.ended, "Play again")).ephemeral
    assert says(await table.press(ENDED, kept.stale, "Guess"), "ended")
    assert says(await table.press(ENDED, kept.ended, "Review"), "cracked", SECRET)


async def test_a_vote_outlives_a_kill(table):
    # Once the game is idle anyone could end it, which would prove nothing.
    await table.guess(ben_at(VOTE), "4567")
    assert says(await table.run(ben_at(VOTE), "giveup"), SECRET)


async def test_a_race_keeps_its_one_public_message_after_a_kill(table, kept):
    await table.guess(ben_at(RACE), "0123")
    await table.shows(kept.race, "Ben")
    assert "1 guess" in line_of(kept.race, "Ana")
    assert table.discord.visible(RACE) == [kept.race]


async def test_a_clock_that_ran_out_while_the_bot_was_down_ends_the_race(table):
    podium = await table.announced(OVERDUE, "time is up", SECRET)
    assert line_of(podium, "Ben").startswith("🥇")
    assert says(podium, "offline", "nobody's rating") and "⭐" not in podium.text


async def test_a_deadline_is_neither_lost_nor_moved_by_a_kill(table, kept):
    assert deadline(await table.run(TIMED, "board")) == deadline(kept.timed)
    table.discord.set_time(deadline(kept.timed) + 1)
    await table.announced(TIMED, "time is up", SECRET)


async def test_a_keypads_draft_outlives_a_kill(table, kept):
    keypad = await table.tap(KEYPAD, kept.keypad, "GB")
    assert "Send" in buttons(keypad)
    assert codes(await table.press(KEYPAD, keypad, "Send")) == ["RGGB"]


async def test_a_rival_races_on_after_a_kill(table):
    secret = table.secret(RIVAL)
    await table.guess(RIVAL, secret)
    await table.press(RIVAL, await table.run(RIVAL, "board"), "Show results")
    podium = await table.podium(RIVAL)
    assert line_of(podium, "Computer")[0] in "🥇🥈"


@one_database
async def test_sigterm_finishes_the_work_in_hand_and_exits_0(discord, database_url, tmp_path):
    table = Table(discord, database_url, Seat)
    bot = await discord.start(tmp_path, env={"DATABASE_URL": database_url})
    await table.start(RACE, mode="race")
    await table.settled(RACE)
    discord.advance(3 * MINUTE)
    discord.slow_next = [0.7]
    winning = asyncio.create_task(table.guess(RACE, SECRET))
    await discord.until(lambda: not discord.slow_next)

    assert await bot.stop(signal.SIGTERM, grace=30) == 0
    assert codes(await winning) == [SECRET]
    assert says(discord.visible(RACE)[-1], "wins!", "🥇")
    assert TRACEBACK not in bot.output
