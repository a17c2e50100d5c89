import re
from dataclasses import replace

import pytest

from tests.playing import query
from tests.wire import Seat

from ..night import DAY, HOUR, MINUTE, labels, moments, one_database

REMINDER = "Today brings code"


async def ask(night, seat):
    """Solve today's code, and press the finished board's button."""
    return await night.click(seat, (await night.solve_daily(seat)).original, "Remind me")


async def test_it_is_asked_for_comes_with_play_and_is_stopped(live, night, morning):
    anna = live.seat(1, guild=None)
    asked = await ask(night, anna)
    assert moments(asked.text) == [morning + DAY + 10 * HOUR] * 2 and "7 days" in asked.text
    assert "Stop reminders" in labels((await night.slash(anna, "daily")).original)
    shown = (await night.settings(anna)).text
    assert "reminder: on" in shown and "10:00 in `UTC`" in shown
    assert moments(shown) == [morning + DAY + 10 * HOUR, morning + DAY]

    reminder = await night.news(anna, DAY, REMINDER)
    assert "Daily code #2" in reminder.body["content"] and "Streak: 1 day" in reminder.text
    assert "Yesterday" not in reminder.text and labels(reminder) == ["Play", "Stop reminders"]
    assert "10 tries left" in (await night.click(anna, reminder, "Play")).text
    (exported,) = (await night.export(anna))["dm_reminder"]
    assert exported["channel"] == str(anna.channel_id)

    for _ in range(2):  # an old reminder's button never switches it on
        stopped = await night.click(anna, reminder, "Stop reminders")
        assert "no longer" in stopped.text and night.rows("posts", anna.user_id)[0].due_at is None
    board = (await night.slash(anna, "settings")).original
    assert "I will remind you" in (await night.click(anna, stopped.original, "Remind me")).text
    assert labels(stopped.original) == ["Stop reminders"]
    await night.click(anna, board, "Remind me")  # which, though out of date, never stops it
    assert "I will remind you" in board.text and "reminder: off" not in board.text
    await night.erase(anna)
    assert night.tables_holding(anna.user_id) == []


@one_database
async def test_it_is_offered_only_where_the_bot_can_send_it(live, night, anna, morning):
    in_group = live.seat(1, group=True)
    for seat in anna, in_group:
        assert labels((await night.solve_daily(seat)).original) == ["Share", "Review"]
    board = (await night.slash(live.seat(1, guild=None), "daily")).original
    assert labels(board) == ["Share", "Review", "Remind me"]
    assert "in a DM with me" in (await night.click(in_group, board, "Remind me")).text


@one_database
@pytest.mark.parametrize("shares_a_server", [True, False])
async def test_a_refused_dm_stops_it_until_it_is_asked_for_again(
    live, night, morning, shares_a_server
):
    anna = live.seat(1, guild=None, user_install=not shares_a_server)
    await ask(night, anna)
    if shares_a_server:
        night.discord.closed_dms.add(anna.user_id)
    night.advance(DAY)
    await night.discord.until(lambda: night.rows("posts", anna.user_id)[0].refused)
    await night.open_daily(anna)
    assert night.rows("posts", anna.user_id)[0].due_at is None
    shown = await night.settings(anna)
    assert "reminder: off" in shown.text and "did not deliver" in shown.text

    night.discord.closed_dms.clear()
    anna = replace(anna, user_install=False)
    assert "did not deliver" in (await night.click(anna, shown.original, "Remind me")).text
    assert "#3" in (await night.news(anna, DAY, REMINDER)).text
    assert night.discord.refused[anna.channel_id] == 1


@one_database
async def test_a_crash_and_an_outage_neither_repeat_nor_lose_it(own):
    discord, anna = own.discord, Seat(guild=None)

    def unconfirmed():
        return query(own.database_url, "SELECT 1 FROM posts WHERE tried_at > 0")

    own.go_to(10)
    await own.start()
    await ask(own, anna)
    # Discord makes it, but the bot is not told, and is killed before it can ask again.
    discord.lose_answers, discord.slow_next = 1, [0.5]
    await own.news(anna, DAY, REMINDER)
    await own.kill()
    assert unconfirmed()
    own.advance(HOUR)
    await own.start()
    await discord.until(lambda: not unconfirmed())
    # Now it fails without making it, for longer than it remembers an attempt.
    discord.fail_next, discord.slow_next = [503], [0.5]
    own.advance(DAY)
    await discord.until(lambda: "Could not send" in own.bot.output)
    await own.news(anna, 10 * MINUTE, REMINDER)
    assert [re.search(r"code #(\d)", m.text)[1] for m in discord.visible(anna)] == ["2", "3"]
