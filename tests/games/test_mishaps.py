"""Events that collide or repeat, and a Discord that loses, deletes or refuses things."""

import asyncio

import pytest

from tests.game_night.night import is_result

from .table import MINUTE, SECRET, codes, headline, misses, rows, says


async def test_simultaneous_winning_guesses_give_one_ending(table, ana):
    await table.start(ana)
    replies = await asyncio.gather(*(table.guess(table.seat(n), SECRET) for n in range(1, 7)))
    assert sum(not reply.ephemeral for reply in replies) == 1
    assert sum(says(message, "cracked") for message in table.discord.visible(ana)) == 1
    assert table.guesses(ana) == [SECRET]


async def test_simultaneous_newgames_give_one_game(table, ana):
    replies = await asyncio.gather(*(table.run(table.seat(n), "newgame") for n in range(1, 7)))
    assert sum(says(reply, "already") and reply.ephemeral for reply in replies) == 5
    assert len(table.discord.visible(ana)) == table.games(ana) == 1


async def test_simultaneous_guesses_each_get_their_own_row_until_tries_run_out(table, ana):
    await table.start(ana, tries=5)
    sent = misses(8)
    replies = await asyncio.gather(*(table.guess(table.seat(n + 1), sent[n]) for n in range(8)))
    taken = {code: r for code, r in zip(sent, replies, strict=True) if not r.ephemeral}
    (ending,) = (reply for reply in taken.values() if says(reply, "out of tries"))
    assert [row.number for row in rows(ending)] == [1, 2, 3, 4, 5]
    assert sorted(codes(ending)) == sorted(taken)
    assert sorted(table.guesses(ana)) == sorted(taken)


async def test_racers_who_finish_together_get_one_podium(table, ana, ben, cyd):
    await table.start(ana, mode="race")
    for seat in (ana, ben, cyd):
        await table.guess(seat, "0123")
    table.discord.advance(MINUTE + 30)
    for seat in (ana, ben, cyd):
        await table.guess(seat, "4567")
    table.discord.advance(MINUTE + 30)
    await asyncio.gather(*(table.guess(seat, SECRET) for seat in (ana, ben, cyd)))
    await table.announced(ana, "first guess to last", "Ana", "Ben", "Cyd")
    await table.settled(ana)
    assert sum(map(is_result, table.discord.visible(ana))) == 1


async def test_a_repeated_event_counts_once(table, ana):
    discord = table.discord
    started = await discord.slash(ana, "newgame")
    secret = table.secret(ana)
    guessed = await discord.slash(ana, "guess", code=misses(1, secret)[0])
    await discord.replay(guessed)
    ended = await discord.slash(ana, "giveup")
    await discord.replay(started)
    assert says(await table.run(ana, "board"), secret)

    await table.start(ana)
    for event in (started, guessed, ended):
        await discord.replay(event)
    assert codes(await table.guess(ana, "9876")) == ["9876"]
    assert table.games(ana) == 2
    assert len(discord.visible(ana)) == 5


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_a_guess_whose_reply_is_lost_is_kept_and_free_to_repeat(table, ana, mode):
    await table.start(ana, mode=mode)
    table.discord.lose_next = 1
    await table.send(ana, "guess", code="7810")
    assert codes(await table.run(ana, "board")) == ["7810"]
    assert "1A3B" in headline(await table.guess(ana, "7810"))
    assert table.guesses(ana) == ["7810"]


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_a_start_and_an_ending_whose_replies_are_lost_reach_the_channel(table, ana, mode):
    table.discord.lose_next = 1
    await table.discord.slash(ana, "newgame", mode=mode)
    await table.announced(ana, "4 different digits")
    secret = table.secret(ana)
    table.discord.advance(3 * MINUTE)
    table.discord.lose_next = 1
    await table.discord.slash(ana, "guess", code=secret)
    await table.announced(ana, "**Ana**")
    assert says(await table.run(ana, "board"), secret)


async def test_a_racer_whose_solve_went_unanswered_sees_its_clue_on_repeating_it(table, ana, ben):
    await table.start(ana, mode="race")
    table.discord.lose_next = 1
    await table.send(ben, "guess", code=SECRET)
    assert "4A0B" in headline(await table.guess(ben, SECRET))


async def test_a_deleted_race_board_comes_back(table, ana, ben):
    public = await table.start(ana, mode="race")
    public.deleted = True
    await table.guess(ben, "0123")
    restored = await table.announced(ana, "Ana", "Ben")
    assert table.discord.visible(ana) == [restored]


async def test_a_race_ends_though_its_board_was_deleted(table, ana):
    public = await table.start(ana, mode="race")
    public.deleted = True
    await table.guess(ana, SECRET)
    assert says(await table.podium(ana), "🥇 Ana")


async def test_a_race_board_is_kept_up_to_date_after_its_token_expires(table, ana, ben):
    public = await table.start(ana, mode="race", minutes=30)
    await table.settled(ana)
    table.discord.advance(16 * MINUTE)
    await table.guess(ben, "0123")
    await table.shows(public, "Ben")
    assert table.discord.visible(ana) == [public]


async def test_a_race_is_played_to_its_podium_where_the_bot_cannot_post(table, ana, ben):
    table.discord.closed_channels.add(ana.channel_id)
    public = await table.start(ana, mode="race")
    await table.guess(ben, SECRET)
    await table.shows(public, "Ben")
    table.discord.advance(10 * MINUTE + 1)
    await table.announced(ana, "**Ben** wins")
    assert table.discord.refused[ana.channel_id] == 0


async def test_with_no_access_and_no_token_board_still_shows_the_result(table, ana):
    await table.start(ana, mode="race", minutes=20)
    await table.guess(ana, "0123")
    await table.settled(ana)
    table.discord.closed_channels.add(ana.channel_id)
    table.discord.advance(21 * MINUTE)
    await table.discord.until(lambda: table.discord.refused[ana.channel_id])
    assert says(await table.run(ana, "board"), "time is up", SECRET)
    await table.start(ana)


@pytest.mark.parametrize("place", [{"thread": True}, {"guild": None}, {"group": True}], ids=str)
async def test_the_podium_reaches_threads_and_dms(table, place):
    seat = table.seat(**place)
    await table.start(seat, mode="race")
    await table.guess(seat, SECRET)
    assert says(await table.podium(seat), "wins!", "🥇")


async def test_a_rate_limited_reply_still_arrives(table, ana):
    await table.start(ana)
    table.discord.fail_next = [429]
    assert codes(await table.guess(ana, "0123")) == ["0123"]
