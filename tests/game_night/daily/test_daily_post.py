import asyncio
import re
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.playing import query, stored_game
from tests.wire import MEMBER, MODERATOR, Role, Seat
from tests.wire.state import ANNOUNCEMENTS, EMBED, MENTION_ALL, SEND, TEXT, VOICE

from ..night import DAY, HOUR, MINUTE, labels, line, misses, moments, one_database, private

POST = "Today brings code"


def words(post):
    """Without ids and timestamps, whose digits could happen to hold a code."""
    return re.sub(r"<[^>]*>", "", post.text)


async def test_it_gives_yesterdays_code_podium_spread_computer_and_streak(
    live, night, anna, boris, clara, morning
):
    assert "Daily post: off" in (await night.settings(anna)).text
    saved = private(await night.settings(anna, daily_post="here"))
    assert f"<#{anna.channel_id}>" in saved and "08:00 in `UTC`" in saved
    assert moments(saved) == [morning + DAY + 8 * HOUR, morning + DAY]  # the post, and the code
    await night.solve_daily(anna, 4)
    await night.solve_daily(boris, 2)
    await night.fail_daily(clara)
    await night.guess(live.seat(4), *misses(await night.open_daily(live.seat(4)), 1))
    code = night.daily_secret(anna)
    assert not night.discord.visible(anna)

    post = await night.next_post(anna)
    assert "Daily code #2" in post.body["content"] and not post.notified
    assert "Yesterday · #1" in post.text and f"`{code}`" in post.text
    assert "Solved: 2 of 4" in post.text and "Server streak: 1 day" in post.text
    assert line(post.text, "Boris").startswith("🥇") and "4 guesses" in line(post.text, "Anna")
    assert dict(re.findall(r"(\w) │█* (\d)", post.text)) == {"2": "1", "3": "0", "4": "1", "X": "2"}
    assert re.search(r"Computer · [1-7] guess", post.text)
    assert labels(post) == ["Play", "Remind me"]
    board = private(await night.click(clara, post, "Play"))
    assert "Daily code #2" in board and "10 tries left" in board
    assert re.findall(r"`(\d{4})`", post.text) == [code]


async def test_an_open_board_keeps_the_code_back_until_it_ends(night, anna, boris, morning):
    await night.settings(anna, daily_post="here", daily_hour=0)
    await night.solve_daily(anna, 3)
    await night.click(anna, await night.next_post(anna, hour=0), "Remind me")
    await night.solve_daily(anna, 3)
    night.go_to(23.9)
    code = await night.open_daily(boris)
    post = await night.next_post(anna, hour=0)
    assert code not in words(post) and "Computer" not in post.text
    assert "still playing" in post.text and "Boris" not in post.text
    headline = post.body["content"]

    await night.guess(boris, code, command="daily")
    await night.discord.until(lambda: f"`{code}`" in post.text)
    assert line(post.text, "Boris").startswith("🥇") and "Computer" in post.text
    assert "still playing" not in post.text and post.body["content"] == headline
    assert len(night.showing(anna, POST)) == 2 and night.discord.mentions(anna) == [post]


@one_database
async def test_a_board_that_is_left_open_lapses_and_the_code_follows(night, anna, morning):
    await night.settings(anna, daily_post="here", daily_hour=0, language="de")
    night.go_to(23.9)
    code = await night.open_daily(anna)
    await night.guess(anna, *misses(code, 1), command="daily")
    post = await night.news(anna, 10 * MINUTE, "#2")
    assert code not in words(post) and "Play" not in labels(post)
    night.advance(HOUR)
    await night.discord.until(lambda: f"`{code}`" in post.text)


@one_database
async def test_switching_it_on_says_what_is_missing_and_changes_nothing(live, night, anna):
    night.discord.bot_permissions[anna.channel_id] = MEMBER & ~SEND & ~EMBED
    refusal = private(await night.settings(anna, daily_post="here", preset="easy"))
    assert "**Send Messages**, **Embed Links**" in refusal and "View" not in refusal
    installed = live.seat(1, channel=2, user_install=True)
    assert "not a member" in private(await night.settings(installed, daily_post="here"))
    in_dm = await night.settings(live.seat(1, guild=None), daily_role=Role(anna.guild))
    assert "only in a server" in in_dm.text
    assert "Manage Server" in private(await night.slash(anna, "settings", daily_post="here"))
    shown = (await night.settings(anna)).text
    assert "Daily post: off" in shown and "`classic`" in shown


@one_database
async def test_a_refused_post_shows_in_the_settings_and_comes_once_that_is_mended(
    night, anna, morning
):
    await night.settings(anna, daily_post="here")
    night.discord.bot_permissions[anna.channel_id] = MEMBER & ~SEND
    night.advance(DAY)
    await night.discord.until(lambda: night.rows("posts", anna.guild_id)[0].refused)
    assert "could not post" in (await night.settings(anna)).text
    del night.discord.bot_permissions[anna.channel_id]
    await night.settings(anna, daily_post="here")
    assert "#2" in (await night.posted(anna, POST)).text
    assert night.discord.refused[anna.channel_id] == 1


@one_database
async def test_it_mentions_those_who_asked_or_else_the_role(live, night, anna, boris, morning):
    await night.settings(anna, daily_post="here")
    first = await night.next_post(anna)
    await night.solve_daily(live.seat(3, name="@everyone"))
    assert "7 days" in private(await night.click(anna, first, "Remind me"))
    await night.click(boris, first, "Remind me")
    assert "no longer" in private(await night.click(boris, first, "Remind me"))
    assert (await night.next_post(anna)).notified == {anna.user_id}

    role = Role(anna.guild)
    settings = (await night.settings(anna, daily_role=role)).original
    post = await night.next_post(anna)
    assert post.notified == {role.id} and labels(post) == ["Play"]
    assert f"<@&{role.id}>" in private(await night.click(boris, first, "Remind me"))
    assert "Manage Server" in (await night.click(boris, settings, "Stop")).text
    await night.click(replace(anna, permissions=MODERATOR), settings, "Stop mentioning")
    assert (await night.next_post(anna)).notified == {anna.user_id}
    assert (await night.export(anna))["daily_reminders"]
    await night.erase(anna)
    assert night.tables_holding(anna.user_id) == []


@one_database
async def test_a_role_must_be_one_that_the_bot_may_mention_there(live, night, anna, morning):
    quiet, elsewhere = Role(anna.guild, mentionable=False), live.seat(1, channel=2)
    await night.settings(anna, daily_post="here")
    assert "whole server" in (await night.settings(anna, daily_role=Role(0, guild=anna.guild))).text
    night.discord.bot_permissions[elsewhere.channel_id] = MEMBER | MENTION_ALL
    for seat in anna, elsewhere:
        assert "may not mention" in (await night.settings(seat, daily_role=quiet)).text
    saved = await night.settings(elsewhere, daily_role=quiet, daily_post="here")
    assert "Saved" in saved.text and f"<@&{quiet.id}>" in saved.text
    assert "may not mention" in (await night.settings(anna, daily_post="here")).text


@one_database
async def test_a_zone_in_which_the_hour_has_gone_by_brings_todays_post_at_once(night, anna):
    today = night.go_to(2)  # the evening before, in Lima
    await night.settings(anna, daily_post="here")
    await night.settings(anna, timezone="Lima")
    first = (await night.posted(anna, "code #1.")).text
    assert "Yesterday" not in first and "streak" not in first  # the server has had no other day
    assert moments((await night.settings(anna)).text) == [today + 13 * HOUR, today + 5 * HOUR]
    assert "code #2." in (await night.news(anna, 11 * HOUR + 1, POST)).text


async def test_two_processes_a_crash_and_lost_answers_make_one_post_a_day(own):
    discord, kinds = own.discord, enumerate((TEXT, ANNOUNCEMENTS, VOICE), 1)
    seats = [Seat(n, n, n, channel_type=kind) for n, kind in kinds]

    async def all_have(number):
        await discord.until(
            lambda: all(own.showing(seat, f"brings code #{number}.") for seat in seats)
        )

    def unconfirmed():
        return query(own.database_url, "SELECT 1 FROM posts WHERE COALESCE(tried_at, draft) > 0")

    own.go_to(10)
    await own.start()
    for seat in seats:
        await own.settings(seat, daily_post="here")
    first = own.bot
    await own.start()
    own.advance(DAY)
    await all_have(2)
    await first.stop()
    await discord.until(lambda: not unconfirmed())

    # Discord makes each post, but the bot is not told, and is killed before it can ask again.
    for number, down_for in (3, 20), (4, HOUR):
        discord.lose_answers, discord.slow_next = len(seats), [0.5] * len(seats)
        own.advance(DAY)
        await all_have(number)
        await own.kill()
        assert len(unconfirmed()) == len(seats)
        own.advance(down_for)
        await own.start()
        await discord.until(lambda: not unconfirmed())
    # Now it fails without making them, for longer than it remembers an attempt.
    discord.fail_next, discord.slow_next = [503] * len(seats), [0.5] * len(seats)
    own.advance(3 * DAY)
    await discord.until(lambda: not discord.fail_next)
    assert not any(own.showing(seat, "brings code #7.") for seat in seats)
    await discord.until(lambda: own.bot.output.count("Could not send") == len(seats))
    own.advance(10 * MINUTE)
    await all_have(7)
    for seat in seats:
        assert [re.search(r"brings code #(\d)", m.text)[1] for m in discord.visible(seat)] == list(
            "2347"
        )


@one_database
async def test_boards_and_shares_carry_their_number_and_date_and_share_posts_once(night, anna):
    night.go_to(20)
    await night.settings(anna, timezone="Asia/Tokyo")
    date = datetime.fromtimestamp(night.discord.now, ZoneInfo("Asia/Tokyo"))
    title = f"Daily code #1 · {date.day} {date:%b}"
    end = (await night.solve_daily(anna)).original
    assert title in end.text
    night.discord.lose_next = 1
    await night.click(anna, end, "Share")
    await night.discord.until(
        lambda: not stored_game(night.database_url, anna, True)["extra"]["posted"]
    )
    night.advance(DAY)
    presses = await asyncio.gather(*(night.click(anna, end, "Share") for _ in range(3)))
    assert sum("already" in press.text for press in presses) == 2
    (shared,) = night.discord.visible(anna)
    assert title in shared.text
