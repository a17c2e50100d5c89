"""A turn finds its player, however long it is and wherever the game is played."""

import pytest

from tests.games.table import BALLS
from tests.playing import countdowns
from tests.wire import Seat
from tests.wire.state import CREATE_THREADS, MEMBER

from .night import (
    DAY,
    FIRST_CODE,
    HOUR,
    MINUTE,
    SECOND_CODE,
    labels,
    misses,
    moment,
    one_database,
    private,
)
from .test_teams import begun


async def at_the_foot(night, seat, phrase):
    """Wait until the lowest message that this player sees has `phrase`, and the bot knows it."""
    await night.discord.until(
        lambda: any(phrase in m.text for m in night.discord.seen_by(seat)[-1:])
    )
    await night.caught_up(seat)
    return night.discord.seen_by(seat)[-1]


async def test_a_duel_by_keypad_leaves_each_a_clue_and_the_turn_below_it(night, anna, boris):
    setting = await night.accepted(anna, boris, preset="mastermind")
    forms = [await night.click(seat, setting, "Set secret") for seat in (anna, boris)]
    for form in forms:
        await night.discord.submit(form, "RRGG")
    for seat, code in (anna, "RYBB"), (boris, "OOPG"), (anna, "YYYY"):
        board = await at_the_foot(night, seat, f"**{seat.name}** to guess")
        keypad = (await night.click(seat, board, "Guess")).original
        for key in (*map(BALLS.get, code), "Send"):
            await night.click(seat, keypad, key)
        assert f"`{code}`" in keypad.text and "to guess" not in keypad.text
        assert not (keypad.embeds or keypad.controls)
    assert not (await at_the_foot(night, anna, "**Boris** to guess")).notified
    await night.discord.until(lambda: len(night.showing(anna, "to guess")) == 1)


@one_database
async def test_a_form_passes_the_turn_below_the_refusal_of_whoever_waits(night, anna, boris):
    old = await begun(night, [anna], [boris])
    assert "was not your team's turn" in private(await night.click(boris, old, "Guess"))
    new = (await night.fill_in(anna, old, "Guess", "0123")).original
    assert new is await at_the_foot(night, boris, "**Cows** to guess") and not new.notified
    await night.discord.until(lambda: not old.controls)
    assert "<@" not in old.text


async def test_a_turn_whose_reply_is_lost_is_posted_all_the_same(night, anna, boris):
    await night.duel(anna, boris, minutes=10)
    await at_the_foot(night, anna, "**Anna** to guess")
    night.discord.lose_next = 1
    await night.guess(anna, "9012")
    assert (await at_the_foot(night, boris, "**Boris** to guess")).notified == {boris.user_id}


async def test_friends_who_are_never_online_together_play_a_duel_and_its_rematch(own):
    """Each comes only when mentioned, 20 hours late, and uses that message alone."""
    anna, boris = Seat(1, name="Anna"), Seat(2, name="Boris")
    await own.start()
    offer = await own.slash(anna, "newgame", mode="duel", opponent=boris, minutes=1440)
    assert private(offer) and labels(offer.original) == ["Play in a thread", "Play here"]
    await own.click(anna, offer.original, "Play in a thread")
    (thread,) = own.discord.threads_of(anna)
    assert thread.archives_after == 7 * 24 * 60
    assert (await own.slash(boris, "newgame")).public_text, "the channel is free"
    anna, boris = thread.seat(anna), thread.seat(boris)

    async def called(seat, phrase):
        def is_told():
            return any(phrase in one.notification for one in own.discord.mentions(seat)[-1:])

        await own.discord.until(is_told)
        await own.caught_up(seat)
        for hours in 13, 7:  # past the reminder
            own.advance(hours * HOUR)
            await own.caught_up(seat)
        await own.discord.until(lambda: own.discord.mentions(seat)[-1].controls)
        return own.discord.mentions(seat)[-1]

    for first, second in (anna, boris), (boris, anna):
        challenge = await called(second, "You are challenged")
        assert "Each turn may take 24 h." in challenge.text
        setting = (await own.click(second, challenge, "Accept")).original
        await own.fill_in(second, setting, "Set secret", SECOND_CODE)
        await own.fill_in(first, await called(first, "accepted"), "Set secret", FIRST_CODE)
        await own.fill_in(first, await called(first, "your turn"), "Guess", "9012")
        await own.caught_up(first)
        await own.discord.until(lambda: len(own.showing(anna, "to guess")) == 1)
        await own.kill()
        await own.start()
        await own.fill_in(second, await called(second, "your turn"), "Guess", FIRST_CODE)
        ending = await called(first, "over")
        assert f"**{second.name}** wins" in ending.text and "⭐" in ending.text
        assert ending.notified == {first.user_id}
        await own.click(second, ending, "Play again")
    await own.discord.until(lambda: not own.showing(anna, "your turn"))


@one_database
async def test_a_long_game_is_played_here_on_request_or_where_there_is_no_thread(live, night):
    anna, boris = live.seat(1), live.seat(2)
    offer = (await night.slash(anna, "newgame", mode="duel", opponent=boris, minutes=61)).original
    assert not night.discord.visible(anna)
    await night.click(anna, offer, "Play here")
    challenge = await at_the_foot(night, boris, "You are challenged")
    assert challenge.notified == {boris.user_id} and not offer.controls
    assert moment(challenge.text) == pytest.approx(night.discord.now + 61 * MINUTE, abs=30)
    declined = (await night.click(boris, challenge, "Decline")).original
    assert declined.notified == {anna.user_id}
    assert "Play here" in labels((await night.click(boris, declined, "Play again")).original)

    assert (await night.slash(anna, "newgame", mode="duel", minutes=60)).public_text
    for seat in (
        live.seat(channel=2, permissions=MEMBER & ~CREATE_THREADS),
        live.seat(channel=3, thread=True),
        live.seat(group=True),
    ):
        assert (await night.slash(seat, "newgame", mode="teams", minutes=1440)).public_text


@one_database
async def test_a_long_challenge_that_came_too_soon_mentions_later_and_only_once(live, night, boris):
    places = [live.seat(1, name="Anna", channel=n) for n in (1, 2, 3)]
    for anna in places:
        await night.challenge(anna, boris, minutes=30)
        await night.caught_up(anna)
    assert not (await night.slash(places[0], "giveup")).original.notified
    night.advance(10 * MINUTE + 1)
    for anna in places:
        await night.caught_up(anna)
    await night.discord.until(lambda: len(night.discord.mentions(boris)) > 1)
    _first, later = night.discord.mentions(boris)
    assert "challenged to a duel by **Anna**" in later.text and "Accept" in labels(later)
    assert (await night.news(anna, 20 * MINUTE, "never began")).notified == {anna.user_id}
    assert len(night.discord.mentions(boris)) == 2


@one_database
async def test_a_lobby_lasts_a_long_turn_and_reminds_its_starter_halfway(night, anna, boris):
    lobby = (await night.slash(anna, "newgame", mode="teams", minutes=60)).original
    night.advance(20 * MINUTE)
    await night.click(boris, lobby, "Join Cows")
    reminder = await night.news(anna, 10 * MINUTE + 1, "or the lobby closes")
    assert "has begun" in (await night.click(anna, reminder, "Start")).public_text


@one_database
async def test_the_second_to_ask_for_a_rematch_is_offered_it(night, anna, boris):
    ending = (await night.win_duel(anna, boris)).original
    await night.click(anna, ending, "Play again")
    second = await night.click(boris, ending, "Play again")
    assert "The rematch is on" in private(second) and "Accept" in labels(second.original)


@pytest.mark.parametrize("where", ["group", "user_install", "access lost"])
@one_database
async def test_where_no_reminder_can_come_running_out_of_time_costs_no_rating(live, night, where):
    place = {} if where == "access lost" else {where: True}
    anna, boris = (live.seat(n, name=name, **place) for n, name in ((1, "Anna"), (2, "Boris")))
    await night.duel(anna, boris, minutes=60)
    await at_the_foot(night, anna, "Turn 1: **Anna**" if place else "**Anna** to guess")
    turn = (await night.guess(anna, "9012")).original
    assert turn.notified == {boris.user_id}
    for passing in countdowns(turn), "your turn" in turn.text:
        assert bool(passing) == (not place), "the bot could not take it back there"
    await night.caught_up(anna)
    night.discord.closed_channels.add(anna.channel_id)
    night.advance(31 * MINUTE)
    await night.caught_up(anna)
    night.advance(DAY)
    await night.kept_for_later(anna)
    ending = await night.board(boris)
    assert "**Anna** wins" in ending and "Not rated: time ran out" in ending
    assert await night.rating(boris) is None and await night.record(anna) == (1, 1)


@one_database
async def test_reminders_shrink_once_they_are_answered(night, anna, boris):
    async def passes(reminder, answer):
        assert reminder.controls and countdowns(reminder)
        await answer
        await night.discord.until(lambda: not reminder.controls)
        assert reminder.text == "-# ⏰ This reminder has passed."

    setting = await night.accepted(anna, boris)
    await night.caught_up(anna)
    reminder = await night.news(anna, 90, "Set your secret code. Time")
    form = await night.click(boris, reminder, "Set secret")
    await night.fill_in(anna, setting, "Set secret", FIRST_CODE)
    await passes(reminder, night.discord.submit(form, SECOND_CODE))
    await night.slash(anna, "giveup")

    lobby = (await night.slash(anna, "newgame", mode="teams")).original
    await night.click(boris, lobby, "Join Cows")
    reminder = await night.news(anna, 4 * MINUTE, "or the lobby closes")
    await passes(reminder, night.click(anna, reminder, "Start"))
    await night.moderate(anna, "stop")

    await night.start_race(anna)
    await night.miss(boris)
    await night.solve(anna)
    for answer in "Still thinking", None:
        reminder = await night.news(anna, 2 * MINUTE + 1, "Still there?")
        await night.warned(boris)
        silence = night.news(anna, MINUTE + 1, "wins") if answer is None else None
        await passes(reminder, silence or night.click(boris, reminder, answer))
        await night.discord.until(lambda: not night.showing(anna, "⏰ Boris"))


@one_database
async def test_a_break_keeps_its_table_and_review_once_the_next_round_is_on(night, anna, boris):
    standings = await night.race({anna: 1, boris: 2}, rounds=2)
    await night.click(anna, (await night.slash(anna, "board")).original, "Next round")
    await night.discord.until(lambda: "ready" in standings.embeds[0]["description"])
    await night.news(anna, MINUTE, "round 2 of 2")
    await night.discord.until(lambda: labels(standings) == ["Review"])
    assert standings.text.startswith("**Round 1 is over**") and "🥈 Boris" in standings.text
    assert not countdowns(standings)
    assert "Round 1" in private(await night.click(boris, standings, "Review"))


@one_database
async def test_a_hint_and_a_voided_ending_shrink_too(night, anna, boris):
    await night.slash(anna, "newgame")
    await night.miss(anna)
    hint = (await night.slash(anna, "hint")).original
    said = hint.body["content"]
    played = await night.fill_in(anna, hint, "Guess", misses(night.secret(anna), 2)[1])
    assert played.original is night.discord.visible(anna)[-1] is not hint
    await night.discord.until(lambda: hint.text == said and not hint.controls)
    ending = (await night.solve(anna)).original
    await night.void(boris)
    await night.discord.until(lambda: "cracked" not in ending.text)
