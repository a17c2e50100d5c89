import asyncio

import pytest

from bot.core import score
from tests.playing import stored_game
from tests.wire import MODERATOR

from .night import (
    FIRST_CODE,
    MINUTE,
    SECOND_CODE,
    labels,
    line,
    misses,
    moment,
    one_database,
    private,
)


async def test_a_challenge_mentions_the_opponent_and_an_acceptance_the_challenger(
    night, anna, boris
):
    challenge = await night.challenge(anna, boris)
    assert not challenge.ephemeral and labels(challenge) == ["Accept", "Decline"]
    assert "**Anna** challenges **Boris**" in challenge.text
    assert challenge.notified == {boris.user_id}
    accepted = (await night.click(boris, challenge, "Accept")).original
    assert accepted is not challenge and accepted.notified == {anna.user_id}
    assert "accepted by **Boris**" in accepted.notification and labels(accepted) == ["Set secret"]
    await night.discord.until(lambda: not labels(challenge))


async def test_one_challenger_mentions_one_opponent_once_in_ten_minutes(
    live, night, anna, boris, clara
):
    async def mentions(first, second) -> bool:
        challenge = await night.challenge(first, second)
        await night.slash(first, "giveup")
        assert ("No mention" in challenge.text) != bool(challenge.notified)
        return bool(challenge.notified)

    await night.slash(clara, "newgame")
    assert "already running" in (await night.challenge(anna, boris)).text
    await night.slash(clara, "giveup")
    assert await mentions(anna, boris)
    night.advance(9 * MINUTE)
    assert not await mentions(anna, boris)
    assert not await mentions(live.seat(1, guild=2), live.seat(2, guild=2))
    await night.erase(anna)
    assert not await mentions(anna, boris)
    assert await mentions(anna, clara) and await mentions(boris, anna)
    night.advance(MINUTE)
    assert await mentions(anna, boris)


async def test_challenges_sent_together_in_many_channels_mention_once(live, night, boris):
    await asyncio.gather(*(night.challenge(live.seat(1, channel=n), boris) for n in range(1, 7)))
    assert len(night.discord.mentions(boris)) == 1


@one_database
async def test_a_challenge_whose_reply_is_lost_mentions_once_though_it_is_deleted(
    night, anna, boris
):
    night.discord.lose_next = 1
    await night.challenge(anna, boris)
    posted = await night.posted(anna, "challenges")
    posted.deleted = True

    async def restored():
        return await night.board(anna) and night.showing(anna, "challenges")

    await night.discord.until(restored)
    assert night.discord.mentions(boris) == [posted]


async def test_anyone_else_may_accept_an_open_challenge_and_only_the_first_does(
    night, anna, boris, clara
):
    challenge = (await night.slash(anna, "newgame", mode="duel")).original
    assert "anyone may accept" in challenge.text and not challenge.notified
    for seat, label in (anna, "Accept"), (boris, "Withdraw"):
        assert "waiting for someone" in private(await night.click(seat, challenge, label))
    assert "waiting for someone" in private(await night.slash(boris, "giveup"))
    answers = await asyncio.gather(*(night.click(s, challenge, "Accept") for s in (boris, clara)))
    late, first = sorted(answers, key=lambda answer: bool(answer.public_text))
    assert "already accepted" in private(late) and first.original.notified == {anna.user_id}
    await night.fill_in(anna, first.original, "Set secret", FIRST_CODE)
    await night.fill_in(first.seat, first.original, "Set secret", SECOND_CODE)
    await night.guess(anna, "9012")
    assert f"**{first.seat.name}** wins" in (await night.guess(first.seat, FIRST_CODE)).public_text
    assert len((await night.export(first.seat))["games"]) == 1


@one_database
async def test_an_open_challenge_is_withdrawn_or_lapses_and_can_be_made_again(night, anna, boris):
    challenge = (await night.slash(anna, "newgame", mode="duel")).original
    ending = (await night.click(anna, challenge, "Withdraw")).original
    assert "**Boris** wants a duel" in (await night.click(boris, ending, "Play again")).text
    lapsed = await night.news(anna, 5 * MINUTE, "never began")
    assert "**Boris** challenged the channel" in lapsed.text


async def test_a_dm_has_nobody_to_challenge(live, night):
    assert "rival" in private(await night.slash(live.seat(guild=None), "newgame", mode="duel"))


async def test_a_duel_needs_exactly_one_other_player(live, night, anna, boris):
    for options in (
        {"opponent": anna},
        {"opponent": live.seat(7, bot=True)},
        {"opponent": boris, "rival": "easy"},
    ):
        assert "rival" in private(await night.slash(anna, "newgame", mode="duel", **options))
    assert "No game" in await night.board(anna)


async def test_only_the_challenged_member_can_accept(night, anna, boris, clara):
    challenge = await night.challenge(anna, boris)
    for seat, label in (anna, "Accept"), (clara, "Accept"), (clara, "Decline"):
        assert "Only" in private(await night.click(seat, challenge, label))
    assert labels((await night.click(boris, challenge, "Accept")).original) == ["Set secret"]


async def test_declining_frees_the_channel_and_costs_nothing(night, anna, boris):
    challenge = await night.challenge(anna, boris)
    assert "declined" in (await night.click(boris, challenge, "Decline")).public_text
    await night.discord.until(lambda: not challenge.controls)
    assert await night.record(boris) == await night.record(anna) == (0, 0)
    assert (await night.slash(boris, "newgame")).public_text


@one_database
async def test_an_unanswered_challenge_frees_the_channel_after_five_minutes(night, anna, boris):
    await night.challenge(anna, boris)
    night.advance(280)
    assert "already running" in private(await night.slash(boris, "newgame"))
    night.advance(21)
    assert "**Anna** challenged **Boris**" in (await night.posted(anna, "never began")).text
    assert len(night.discord.mentions(boris)) == 1
    assert (await night.slash(boris, "newgame")).public_text
    assert await night.record(boris) == (0, 0)


async def test_a_secret_is_checked_like_a_guess_and_set_once(night, anna, boris):
    message = await night.accepted(anna, boris)
    for typed, cause in ("1123", "repeated"), ("123", "number of digits"), ("12x4", "not a digit"):
        assert cause in private(await night.fill_in(anna, message, "Set secret", typed))
    spare_form = await night.click(anna, message, "Set secret")
    assert "is set" in private(await night.fill_in(anna, message, "Set secret", " １ 2 3 4 "))
    assert "already set" in private(await night.discord.submit(spare_form, "9876"))
    too_soon = await night.guess(boris, FIRST_CODE)
    assert "not begun" in private(too_soon) and moment(too_soon.text) == moment(message.text)
    assert "is set" in private(await night.fill_in(boris, too_soon.original, "Set", SECOND_CODE))
    assert night.secret(anna) == FIRST_CODE


@one_database
async def test_duellists_alternate_in_public_with_the_secrets_hidden(night, anna, boris):
    await night.duel(anna, boris)
    board = await night.posted(anna, "**Anna** to guess")
    assert "not your turn" in private(await night.guess(boris, "1243"))
    first = await night.fill_in(anna, board, "Guess", "5687")
    assert "(2A2B)" in first.public_text and "**Boris** to guess" in first.public_text
    assert "not your turn" in private(await night.guess(anna, SECOND_CODE))
    second = await night.guess(boris, "1290")
    assert "(2A0B)" in second.public_text and "`5687`" in second.public_text
    seen = [message.text for message in night.discord.visible(anna)] + [await night.board(boris)]
    assert not any(f"`{code}`" in text for text in seen for code in (FIRST_CODE, SECOND_CODE))


async def test_a_bad_or_repeated_guess_does_not_pass_the_turn(night, anna, boris):
    await night.duel(anna, boris)
    await night.guess(anna, "5687")
    await night.guess(boris, "1290")
    assert "cost nothing" in private(await night.guess(anna, "55"))
    assert "(2A2B)" in private(await night.guess(anna, "5687"))
    assert "(0A2B)" in (await night.guess(anna, "6590")).public_text


async def test_the_second_player_gets_the_equalising_turn_so_draws_exist(night, anna, boris):
    await night.duel(anna, boris)
    cracked = (await night.guess(anna, SECOND_CODE)).public_text
    assert "draw level" in cracked and "wins" not in cracked and f"`{FIRST_CODE}`" not in cracked
    assert "A draw" in (await night.guess(boris, FIRST_CODE)).public_text
    assert await night.record(anna) == await night.record(boris) == (1, 0)
    assert await night.rating(anna) == await night.rating(boris) is not None


async def test_a_missed_equaliser_loses_and_both_secrets_are_shown(night, anna, boris):
    end = (await night.win_duel(anna, boris)).public_text
    assert "**Anna** wins" in end and f"`{FIRST_CODE}`" in end
    assert (await night.record(anna), await night.record(boris)) == ((1, 1), (1, 0))


async def test_the_second_player_wins_at_once_by_cracking_first(night, anna, boris):
    await night.duel(anna, boris)
    await night.guess(anna, "9012")
    assert "**Boris** wins" in (await night.guess(boris, FIRST_CODE)).public_text


async def test_both_running_out_of_tries_is_a_draw(night, anna, boris):
    await night.duel(anna, boris, tries=1)
    await night.guess(anna, "9012")
    assert "A draw" in (await night.guess(boris, "9012")).public_text


async def test_stalling_on_a_turn_loses(night, anna, boris):
    await night.duel(anna, boris, minutes=2)
    night.advance(90)
    await night.guess(anna, "9012")
    night.advance(90)
    assert "Turn 1: **Boris**" in await night.board(anna)
    night.advance(31)
    assert "Boris ran out of time" in (await night.posted(anna, "**Anna** wins")).text
    assert await night.rating(boris) < await night.rating(anna)


async def test_never_setting_a_secret_counts_for_nobody(night, anna, boris):
    message = await night.accepted(anna, boris)
    await night.fill_in(boris, message, "Set secret", SECOND_CODE)
    night.advance(10 * MINUTE)
    ending = (await night.posted(anna, "counts for nobody")).text
    assert "Anna ran out of time" in ending and SECOND_CODE not in line(ending, "Boris")
    assert await night.record(anna) == await night.record(boris) == (0, 0)


@one_database
async def test_never_making_the_first_guess_counts_for_nobody(night, anna, boris):
    await night.duel(anna, boris)
    assert "wins" not in (await night.news(anna, 3 * MINUTE, "counts for nobody")).text
    assert await night.record(anna) == await night.record(boris) == (0, 0)


async def test_whoever_has_used_half_their_time_is_mentioned_once_a_turn(night, anna, boris):
    message = await night.accepted(anna, boris)
    reminder = await night.news(anna, 90, "Set your secret")
    assert reminder.notified == {anna.user_id, boris.user_id}
    assert moment(reminder.text) == moment(message.text)
    await night.fill_in(anna, reminder, "Set secret", FIRST_CODE)
    await night.fill_in(boris, reminder, "Set secret", SECOND_CODE)
    night.advance(80)
    await night.guess(anna, "9012")
    for seat in boris, anna:
        reminder = await night.news(anna, 90, "your turn")
        assert reminder.notified == {seat.user_id} and "`9012`" in reminder.text
        night.advance(80)
        await night.fill_in(seat, reminder, "Guess", "9013")
    await night.slash(boris, "giveup")
    assert len(night.discord.mentions(anna)) == len(night.discord.mentions(boris)) == 3


async def test_giving_up_loses_even_out_of_turn(night, anna, boris):
    await night.duel(anna, boris)
    await night.guess(anna, "9012")
    assert "**Boris** wins" in (await night.slash(anna, "giveup")).public_text
    assert await night.rating(anna) < await night.rating(boris)


@pytest.mark.parametrize("phase", ["accepted", "duel"])
async def test_giving_up_before_the_first_guess_counts_for_nobody(night, anna, boris, phase):
    await getattr(night, phase)(anna, boris)
    ending = (await night.slash(boris, "giveup")).public_text
    assert "Boris gave up" in ending and "counts for nobody" in ending
    assert await night.record(anna) == await night.record(boris) == (0, 0)


async def test_onlookers_cannot_move(night, anna, boris, clara):
    message = await night.accepted(anna, boris)
    assert "duellists" in private(await night.click(clara, message, "Set secret"))
    await night.fill_in(anna, message, "Set secret", FIRST_CODE)
    await night.fill_in(boris, message, "Set secret", SECOND_CODE)
    board = (await night.guess(anna, "9012")).original
    assert "duellists" in private(await night.guess(clara, FIRST_CODE))
    assert "duellists" in private(await night.click(clara, board, "Guess"))
    assert "duellists" in private(await night.slash(clara, "giveup"))
    assert "Turn 1: **Boris**" in await night.board(clara)


async def test_a_duel_stopped_by_a_moderator_counts_for_nobody(live, night, anna, boris):
    await night.duel(anna, boris)
    await night.guess(anna, SECOND_CODE)
    stopped = await night.slash(live.seat(9, permissions=MODERATOR), "giveup")
    assert "counts for nobody" in stopped.public_text
    assert await night.record(anna) == (0, 0)


async def test_play_again_challenges_the_other_duellist(night, anna, boris, clara):
    end = (await night.win_duel(anna, boris)).original
    private(await night.click(clara, end, "Play again"))
    again = await night.click(boris, end, "Play again")
    assert "**Boris** challenges **Anna**" in again.public_text


async def test_secrets_set_together_and_a_double_tap_make_one_turn(night, anna, boris):
    message = await night.accepted(anna, boris)
    forms = [await night.click(seat, message, "Set secret") for seat in (anna, boris)]
    await asyncio.gather(*map(night.discord.submit, forms, (FIRST_CODE, SECOND_CODE)))
    taps = await asyncio.gather(night.guess(anna, "9012"), night.guess(anna, "9013"))
    assert sum(bool(tap.public_text) for tap in taps) == 1
    assert "Turn 1: **Boris**" in await night.board(anna)


async def test_the_computer_cracks_the_players_code_from_clues_alone(night, anna):
    start = await night.slash(anna, "newgame", mode="duel", rival="perfect")
    await night.fill_in(anna, start.original, "Set secret", FIRST_CODE)
    for code in misses(night.secret(anna, 2), 7):
        turn = (await night.guess(anna, code)).public_text
        assert "Computer" in turn
        if "wins" in turn:
            break
    assert "Computer" in line(turn, "wins")
    moves = [move for move in stored_game(night.database_url, anna)["moves"] if move[0] == 0]
    assert moves[-1][1] == FIRST_CODE
    assert all(score(FIRST_CODE, code) == (bulls, cows) for _, code, bulls, cows, *_ in moves)
    assert await night.record(anna) == (1, 0) and await night.rating(anna) is None


async def test_the_computer_gets_its_equalising_turn_too(night, anna):
    start = await night.slash(anna, "newgame", mode="duel", rival="easy")
    await night.fill_in(anna, start.original, "Set secret", FIRST_CODE)
    end = (await night.guess(anna, night.secret(anna, 2))).public_text
    _, reply = stored_game(night.database_url, anna)["moves"]
    assert ("A draw" if reply[1] == FIRST_CODE else "**Anna** wins") in end
