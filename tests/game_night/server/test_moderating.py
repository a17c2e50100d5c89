import asyncio
from dataclasses import replace

import pytest

from tests.wire import MEMBER, MODERATOR

from ..night import MINUTE, SECOND_CODE, line, moment, one_database, private

MANAGE_MESSAGES = 1 << 13


@pytest.fixture
def mo(live):
    return live.seat(9, name="Mo", permissions=MODERATOR)


@one_database
async def test_discord_and_the_bot_both_ask_for_the_permission(night, anna, boris, mo):
    declared = night.discord.commands["moderate"]
    assert int(declared["default_member_permissions"]) == MANAGE_MESSAGES
    assert declared["contexts"] == [0]
    await night.win_alone(anna)
    await night.slash(anna, "newgame")
    for what in "stop", "void", "bar", "unbar":
        options = {"member": boris} if "bar" in what else {}
        assert "Manage Messages" in private(await night.slash(anna, f"moderate {what}", **options))
    lesser = replace(mo, permissions=MEMBER | MANAGE_MESSAGES)
    assert "Manage Server" in private(await night.slash(lesser, "moderate season"))
    # Somebody who has lost the permission since they were asked.
    for question in await night.ask_to_void(mo), (await night.moderate(mo, "season")).original:
        assert "permission" in private(
            await night.click(replace(mo, permissions=MEMBER), question, "Yes")
        )
    assert await night.record(anna) == (1, 1) and "tries left" in await night.board(anna)


async def test_stop_ends_any_game_for_nobody_though_the_moderator_plays(night, anna, boris, mo):
    async def stop():
        said = (await night.slash(mo, "moderate stop")).public_text
        assert "**Mo**, a moderator, stopped the game" in said and "Not rated" not in said

    for options in {}, {"mode": "race", "minutes": 1440}, {"rounds": 3}:
        await night.slash(anna, "newgame", **options)
        await night.miss(mo)
        if options:
            await night.solve(boris)
        await stop()
    await night.slash(anna, "newgame", mode="duel")
    await stop()
    await night.duel(anna, mo)
    await night.guess(anna, SECOND_CODE)
    await stop()
    assert not night.rows("results", anna.guild_id)
    assert "No game is running" in private(await night.slash(mo, "moderate stop"))


async def test_void_takes_a_result_and_its_rating_changes_back(live, night, anna, boris, clara, mo):
    assert "no result" in private(await night.moderate(mo, "void"))
    await night.win_duel(anna, clara)
    before = await night.rating(anna)
    await night.win_duel(boris, anna)
    after = await night.rating(anna)
    await night.win_duel(anna, clara)
    await night.win_alone(live.seat(4, channel=2, name="Elsewhere"))
    latest = await night.rating(anna)
    offered = [
        o["label"] for o in (await night.moderate(mo, "void")).original.controls[0]["options"]
    ]
    assert len(offered) == 3 and "🏆Boris, Anna" in offered[1]

    question = await night.ask_to_void(mo, 1)
    assert (
        question.ephemeral and "**Boris** wins" in question.text and "taken back" in question.text
    )
    assert await night.record(boris) == (1, 1)
    presses = await asyncio.gather(*(night.click(mo, question, "Yes") for _ in range(2)))
    assert sum("no longer on the records" in press.text for press in presses) == 1
    told = await night.posted(anna, "**Mo**, a moderator, took this result off the records")
    assert "Boris" in told.text and "wins" not in told.text and "⭐" not in told.text
    assert await night.rating(anna) == latest + before - after
    assert await night.record(anna) == (2, 2) and await night.record(boris) == (0, 0)
    assert "Boris" not in await night.leaders(mo, "rating") + await night.leaders(mo, "wins")
    assert len(question.controls[0]["options"]) == 2

    assert (await night.export(mo))["games"][0]["voided_by_you"]["name"] == "Mo"
    await night.erase(mo)
    assert night.tables_holding(mo.user_id) == []


async def test_a_race_of_an_earlier_season_comes_off_the_record_but_moves_no_rating(
    night, anna, boris, mo
):
    await night.race({anna: 1, boris: 2})
    await night.close_season(mo)
    await night.win_duel(anna, boris)
    assert "ratings stay" in (await night.ask_to_void(mo, 1)).text
    await night.void(mo, 1)
    assert await night.rating(anna) == 1105 and await night.record(anna) == (1, 1)
    await night.posted(anna, "off the records")
    await night.erase(mo)
    assert night.tables_holding(mo.user_id) == []


async def test_a_barred_member_cannot_play_and_is_off_the_boards(
    live, night, anna, boris, mo, morning
):
    await night.win_duel(anna, boris)
    share = (await night.solve_daily(anna)).original
    board = (await night.slash(boris, "newgame", preset="colors")).original
    barred = private(await night.moderate(mo, "bar", member=anna))
    assert "**Anna** is barred" in barred and f"<@{anna.user_id}>" in barred
    elsewhere = live.seat(1, channel=2)
    attempts = [
        *[await night.slash(anna, command) for command in ("newgame", "daily", "hint", "giveup")],
        await night.guess(anna, "RGBY"),
        await night.click(anna, board, "Guess"),
        await night.click(anna, share, "Share"),
        await night.slash(elsewhere, "newgame", rival="easy"),
    ]
    assert all("barred you" in private(reply) for reply in attempts)
    assert "cannot play" in private(
        await night.slash(live.seat(2, channel=2), "newgame", opponent=anna)
    )
    for kind in "rating", "wins", "daily":
        for period in "all", "today":
            assert "Anna" not in await night.leaders(mo, kind, period=period)
    assert "Anna" not in (await night.solve_daily(boris)).text
    assert await night.record(anna) == (1, 1) and (await night.export(anna))["bars"]
    assert (await night.slash(live.seat(1, guild=2), "newgame")).public_text

    assert "can play again" in private(await night.moderate(mo, "unbar", member=anna))
    assert "was not barred" in private(await night.moderate(mo, "unbar", member=anna))
    assert "1105" in line(await night.leaders(mo, "rating"), "Anna")
    await night.moderate(mo, "bar", member=anna)
    assert "does not lift" in (await night.ask_to_erase(anna)).text
    await night.erase(anna)
    assert night.tables_holding(anna.user_id) == ["bars"]
    assert "barred you" in private(await night.slash(anna, "daily"))
    assert "Bots" in private(await night.moderate(mo, "bar", member=live.seat(5, bot=True)))


@one_database
async def test_someone_barred_during_a_game_takes_no_rating_from_anyone(night, anna, boris, mo):
    await night.duel(anna, boris)
    await night.guess(anna, SECOND_CODE)
    await night.moderate(mo, "bar", member=anna)
    assert "Not rated: a moderator has barred" in (await night.posted(mo, "**Boris** wins")).text
    assert await night.rating(boris) is None


async def test_a_barred_member_leaves_a_race_and_an_open_game(live, night, anna, boris, clara, mo):
    here, there = live.seat(1, channel=2), live.seat(2, channel=2)
    await night.slash(here, "newgame")
    await night.miss(there)
    await night.slash(anna, "newgame", mode="race")
    for seat, guesses in (anna, 1), (boris, 2), (clara, 3):
        await night.solve(seat, guesses)
    await night.miss(silent := live.seat(4))
    for seat in anna, silent:
        await night.moderate(mo, "bar", member=seat)
    assert "was given up" in (await night.slash(there, "giveup")).public_text
    podium = (await night.results(boris)).text
    assert "**Boris** wins" in podium and "1105" in line(podium, "🥇")
    assert not night.discord.mentions(silent)
    assert {row.opponents for row in night.rows("results", mo.guild_id)} == {None, 1}


async def test_a_podium_that_could_not_be_posted_comes_later(night, anna, boris, mo):
    await night.win_duel(anna, boris)
    await night.caught_up(anna)
    question = (await night.moderate(mo, "season")).original
    night.discord.lose_next = 1
    await night.click(mo, question, "Yes")
    await night.win_duel(boris, anna)
    podium = await night.news(mo, MINUTE, "Season 1 is over")
    assert "👑 **Anna**" in podium.text and "🥇 Anna · 1105?\n🥈 Boris · 895?" in podium.text
    await night.discord.until(lambda: night.rows("seasons", mo.guild_id)[0].post_at is None)


async def test_a_season_ends_with_a_podium_and_ratings_start_afresh(
    night, anna, boris, mo, morning
):
    assert "No champions yet" in await night.leaders(mo, "champions")
    await night.win_duel(anna, boris)
    await night.solve_daily(boris)
    stale, cancelled = [(await night.moderate(mo, "season")).original for _ in range(2)]
    assert stale.ephemeral and "1105" in line(stale.text, "Anna")
    await night.click(mo, cancelled, "Cancel")
    assert await night.rating(anna) == 1105

    podium = await night.close_season(mo)
    assert "👑 **Anna**" in podium.body["content"] and line(podium.text, "Boris").startswith("🥈")
    assert "closed already" in private(await night.click(mo, stale, "Yes"))
    assert await night.rating(anna) is None and "Seasons won: 1" in await night.stats(anna)
    for kind, name in ("rating", "Anna"), ("wins", "Anna"), ("daily", "Boris"):
        assert name not in await night.leaders(mo, kind, period="season")
        assert (name in await night.leaders(mo, kind, period="all")) == (kind != "rating")
    assert "1105 (+105)" in line((await night.win_duel(boris, anna)).text, "**Boris** ·")
    assert "1 win" in line(await night.leaders(mo, "wins", period="season"), "Boris")

    await night.close_season(mo)
    assert "Nobody was ranked" in (await night.close_season(mo)).text
    assert "Season 2 · 👑 Boris\nSeason 1 · 👑 Anna" in await night.leaders(mo, "champions")
    assert [row["place"] for row in (await night.export(anna))["season_podiums"]] == [1, 2]
    await night.erase(anna)
    assert night.tables_holding(anna.user_id) == []


@one_database
async def test_max_minutes_refuses_what_was_typed_and_shortens_a_default(night, anna, mo):
    await night.slash(anna, "newgame", mode="race", minutes=1440)
    stopped = (await night.moderate(mo, "stop")).original
    assert "20 min" in (await night.settings(mo, max_minutes=20)).text
    for options in {"minutes": 21}, {"rounds": 2, "minutes": 10}, {"mode": "duel", "minutes": 21}:
        assert "may last 20 min" in private(await night.slash(anna, "newgame", **options))
    for start, minutes in (
        (night.click(anna, stopped, "Play again"), 20),
        (night.slash(anna, "newgame", rounds=3), 6),
    ):
        ends = moment((await start).public_text)
        assert ends - night.discord.now == pytest.approx(minutes * MINUTE, abs=10)
        await night.moderate(mo, "stop")
    assert "no limit" in (await night.settings(mo, max_minutes=0)).text
    assert (await night.slash(anna, "newgame", minutes=1440)).public_text


@one_database
async def test_max_minutes_ends_an_untimed_game_and_a_slow_duel(live, night, anna, boris, mo):
    await night.settings(mo, max_minutes=4)
    alone = live.seat(3, channel=2)
    await night.slash(alone, "newgame")
    await night.duel(anna, boris)
    night.advance(2 * MINUTE)
    assert "Ends" in (await night.miss(alone)).text
    assert "limit ends the duel" in (await night.guess(anna, "9012")).text
    assert "counts for nobody" in (await night.news(anna, 2 * MINUTE, "time limit")).text
    assert "7 days" not in (await night.posted(alone, "Time is up")).text
    assert await night.record(boris) == (0, 0)
