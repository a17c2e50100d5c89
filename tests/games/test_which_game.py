"""/guess with a daily board under way never costs a try in the wrong game."""

import pytest

from tests.playing import set_secrets, stored_game

from .table import DAY, MINUTE, SECRET, buttons, codes, one_database, says


@pytest.fixture
async def daily(table, ana):
    """Opens Ana's board, and returns a function that reads its guesses."""
    await table.run(ana, "daily")
    set_secrets(table.database_url, ana, "9876", daily=True)
    return lambda: [move[1] for move in stored_game(table.database_url, ana, daily=True)["moves"]]


async def test_with_no_game_here_it_goes_to_the_daily(table, ana, daily):
    hint = (await table.discord.slash(ana, "guess", focus="code", code="12")).choices[0]
    assert "2 more" in hint["name"]
    assert says(await table.guess(ana, "12x4"), "not a digit")
    reply = await table.guess(ana, "1234")
    assert reply.ephemeral and says(reply, "daily code") and daily() == ["1234"]


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_the_question_comes_once_a_game_and_the_daily_stays_private(
    table, ana, ben, daily, mode
):
    board = await table.start(ben, mode=mode)
    question = await table.guess(ana, "1 2 3 4")
    assert question.ephemeral and says(question, "`1234`")
    assert daily() == table.guesses(ben) == []
    assert await table.press(ana, question, "Daily code") is question
    assert (await table.guess(ana, "2345")).ephemeral
    assert daily() == ["1234", "2345"]
    assert len(table.stored(ben)["players"]) == 1 and table.discord.visible(ana) == [board]

    await table.run(ben, "giveup")
    await table.start(ben, mode=mode)
    assert "Daily code" in buttons(await table.guess(ana, "3456"))


async def test_choosing_the_channel_holds_even_if_that_guess_is_refused(table, ana, ben, daily):
    await table.start(ben)
    question = await table.guess(ana, "1123")
    assert says(await table.press(ana, question, "The open game"), "repeated")
    assert not (await table.guess(ana, "1234")).ephemeral
    assert (daily(), table.guesses(ben)) == ([], ["1234"])


async def test_an_answer_plays_the_guess_in_the_channel(table, ana, ben, daily):
    board = await table.start(ben)
    await table.press(ana, await table.guess(ana, "1234"), "The open game")
    await table.shows(board, "1234")
    assert daily() == []


@one_database
async def test_colours_and_those_who_have_played_need_no_question(table, ana, ben, daily):
    await table.start(ben, "RGBY", preset="colors")
    assert codes(await table.guess(ana, "RRGG")) == ["RRGG"]
    assert says(await table.guess(ana, "1234"), "colours, not digits")
    assert daily() == []


@pytest.mark.parametrize("answer", ["Daily code", "No, show the result"])
async def test_a_guess_just_too_late_is_not_spent_on_the_daily(table, ana, ben, daily, answer):
    board = await table.start(ben)
    await table.submit(await table.discord.click(ana, board, "Guess"), "0123")
    await table.guess(ben, SECRET)
    table.discord.advance(2 * MINUTE)
    question = await table.guess(ana, "1234")
    assert question.ephemeral and says(question, "just ended") and daily() == []
    answered = await table.press(ana, question, answer)
    assert says(answered, "cracked it") == (answer != "Daily code")
    await table.guess(ana, "2345")
    assert daily() == ["1234", "2345"][answer != "Daily code" :]


@one_database
async def test_a_game_that_ran_out_of_time_counts_as_just_ended_for_a_while(table, ana, ben, daily):
    await table.start(ben, minutes=1)
    table.discord.advance(MINUTE)
    assert says(await table.guess(ana, "1234"), "just ended")
    table.discord.advance(5 * MINUTE)
    await table.guess(ana, "2345")
    assert daily() == ["2345"]


@one_database
async def test_a_finished_daily_asks_nothing(table, ana, ben, daily):
    await table.guess(ana, "9876")
    assert says(await table.guess(ana, "1234"), "no game is running")
    await table.start(ben)
    assert not (await table.guess(ana, "1234")).ephemeral


async def test_one_guess_too_many_for_the_daily_enters_no_race(table, ana, ben, daily):
    await table.start(ben, mode="race")
    await table.press(ana, await table.guess(ana, "9876"), "Daily code")
    question = await table.guess(ana, "9876")
    assert question.ephemeral and says(question, "daily board is finished")
    assert says(await table.press(ana, question, "No,"), "cracked it")
    assert table.guesses(ben) == []
    await table.press(ana, await table.guess(ana, "1234"), "The race")
    assert table.guesses(ben) == ["1234"]


@one_database
async def test_a_guess_of_long_ago_does_not_claim_todays(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    table.discord.advance(2 * DAY)
    await table.run(ana, "daily")
    assert "Daily code" in buttons(await table.guess(ana, "1234"))
    assert table.guesses(ana) == ["0123"]


@one_database
async def test_an_onlooker_who_chose_a_duel_can_choose_again(table, ana, ben, daily):
    await table.start(ben, None, mode="duel", rival="easy")
    assert says(await table.press(ana, await table.guess(ana, "1234"), "The duel"), "duellists")
    await table.press(ana, await table.guess(ana, "1234"), "Daily code")
    assert daily() == ["1234"]
