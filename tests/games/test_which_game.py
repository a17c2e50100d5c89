"""A command goes to the board that its player used last, and in doubt they are asked."""

import pytest

from tests.playing import set_secrets, stored_game

from .table import DAY, MINUTE, SECRET, buttons, codes, misses, one_database, says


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
async def test_the_question_comes_once_and_the_daily_stays_private(table, ana, ben, daily, mode):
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


async def open_daily(table, seat, secret="9876"):
    board = await table.run(seat, "daily")
    set_secrets(table.database_url, seat, secret, daily=True)
    return board


def on_daily(table, seat):
    return [move[1] for move in stored_game(table.database_url, seat, daily=True)["moves"]]


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_a_guess_follows_its_player_from_board_to_board(table, ana, mode):
    await table.start(ana, mode=mode)
    board = await table.guess(ana, "0123")
    table.discord.advance(MINUTE)
    await open_daily(table, ana)
    assert (await table.guess(ana, "1234")).ephemeral
    await table.submit(await table.discord.click(ana, board, "Guess"), "4567")
    await table.guess(ana, "5678")
    await table.run(ana, "daily")
    solved = await table.guess(ana, "9876")
    assert solved.ephemeral and says(solved, "cracked it in 2")
    assert on_daily(table, ana) == ["1234", "9876"]
    assert table.guesses(ana) == ["0123", "4567", "5678"]


@one_database
async def test_a_form_that_is_opened_and_dismissed_turns_to_the_daily(table, ana):
    daily = await open_daily(table, ana)
    await table.start(ana)
    await table.guess(ana, "0123")
    await table.discord.click(ana, daily, "Guess")
    assert (await table.guess(ana, "9876")).ephemeral and table.guesses(ana) == ["0123"]


@one_database
async def test_a_slip_on_the_channels_board_still_turns_to_it(table, ana):
    board = await table.start(ana)
    await open_daily(table, ana)
    await table.submit(await table.discord.click(ana, board, "Guess"), "012")
    assert not (await table.guess(ana, "0123")).ephemeral and on_daily(table, ana) == []


@one_database
async def test_the_answer_typed_once_more_after_solving_is_not_published(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    await open_daily(table, ana)
    await table.run(ana, "daily", code="9876")
    assert says(await table.guess(ana, "9876"), "daily board is finished")
    assert codes(await table.guess(ana, "4567")) == ["0123", "4567"]


@one_database
async def test_a_turn_that_has_come_since_the_daily_raises_the_question(table, ana, ben):
    lobby = await table.start(ana, None, mode="teams")
    await table.press(ana, lobby, "Join Bulls")
    await table.press(ben, lobby, "Join Cows")
    await table.press(ana, lobby, "Start")
    table.set_secrets(ana, SECRET, SECRET)
    await table.guess(ana, "0123")
    await open_daily(table, ana)
    assert says(await table.guess(ana, "1234"), "daily code") and on_daily(table, ana) == ["1234"]
    await table.guess(ben, "0123")
    question = await table.guess(ana, "4567")
    await table.press(ana, question, "The team game")
    assert table.guesses(ana) == ["0123", "0123", "4567"] and on_daily(table, ana) == ["1234"]


@pytest.mark.parametrize("asked", [False, True])
async def test_a_latecomers_typed_guess_is_not_taken_for_a_stale_form(table, ana, ben, cyd, asked):
    await open_daily(table, cyd)
    lobby = await table.start(ana, None, mode="teams")
    await table.press(ana, lobby, "Join Bulls")
    await table.press(ben, lobby, "Join Cows")
    board = await table.press(ana, lobby, "Start")
    table.set_secrets(ana, SECRET, SECRET)
    assert says(await table.press(cyd, board, "Guess"), "you play for the **Bulls**")
    if asked:
        await table.run(cyd, "daily")
    await table.guess(ana, "0123")
    await table.guess(ben, "0123")
    reply = await table.guess(cyd, "4567")
    if asked:
        await table.press(cyd, reply, "The team game")
    assert table.guesses(ana) == ["0123", "0123", "4567"]


@one_database
@pytest.mark.parametrize(
    ("options", "typed", "is_here"),
    [
        ({"length": 5}, "01234", True),
        ({"length": 5}, "0123", False),
        ({"preset": "digits"}, "0012", True),
        ({"preset": "words"}, "house", True),
        ({"preset": "colors"}, "0123", False),
    ],
)
async def test_a_code_that_only_one_game_takes_needs_no_question(
    table, ana, ben, daily, options, typed, is_here
):
    await table.start(ben, None, **options)
    await table.guess(ana, typed)
    assert (len(table.guesses(ben)), len(daily())) == (is_here, not is_here)


@one_database
async def test_a_slip_for_the_daily_is_not_played_in_a_game_that_could_take_it(table, ana):
    await table.start(ana, "012", length=3)
    await open_daily(table, ana)
    assert says(await table.guess(ana, "987"), "cost nothing") and table.guesses(ana) == []


async def test_review_takes_the_board_that_was_played_last(table, ana, ben):
    await table.start(ana)
    await table.guess(ana, "0123", SECRET)
    await open_daily(table, ana)
    assert says(await table.run(ana, "review"), "0123")  # the daily cannot be reviewed yet
    await table.guess(ana, "4567", "9876")
    table.discord.advance(30 * MINUTE)
    assert says(await table.run(ana, "review"), "4567")
    assert says(await table.run(ben, "review"), "0123")
    await table.start(ben)
    await table.guess(ben, "2345", SECRET)
    assert says(await table.run(ana, "review"), "2345")


@one_database
async def test_board_shows_the_one_used_last_and_has_a_way_to_the_other(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    await open_daily(table, ana)
    await table.guess(ana, "4567")
    shown = await table.run(ana, "board")
    assert codes(shown) == ["4567"]
    assert codes(await table.press(ana, shown, "The open game")) == ["0123"]
    assert codes(await table.run(ana, "board")) == ["0123"]
    assert not (await table.guess(ana, "1234")).ephemeral


@one_database
async def test_board_shows_a_game_that_began_later_or_that_outlasts_an_idle_daily(table, ana, ben):
    await open_daily(table, ana)
    await table.start(ben)
    await table.guess(ben, "0123")
    assert codes(await table.run(ana, "board")) == ["0123"]
    await table.run(ana, "daily")
    assert says(await table.run(ana, "board"), "daily code")
    table.discord.advance(61 * MINUTE)
    assert codes(await table.run(ana, "board")) == ["0123"]


@pytest.mark.parametrize("mode", ["open", "race"])
@pytest.mark.parametrize("daily_first", [False, True])
async def test_a_moderator_at_their_daily_is_asked_before_giving_up(
    table, ben, moderator, mode, daily_first
):
    if daily_first:
        await open_daily(table, moderator)
    await table.start(ben, mode=mode)
    await table.guess(ben, "0123")
    if not daily_first:
        await open_daily(table, moderator)
    question = await table.run(moderator, "giveup")
    assert question.ephemeral and table.is_live(ben)
    assert says(await table.press(moderator, question, "No,"), "daily code") and table.is_live(ben)
    question = await table.run(moderator, "giveup")
    assert await table.press(moderator, question, "Yes, give up") is question
    assert "Yes, give up" not in buttons(question)
    await table.announced(
        ben, "a moderator", "stopped the game" if mode == "race" else "the code was"
    )


@one_database
async def test_a_player_who_came_back_from_the_daily_gives_up_unasked(table, ana, daily):
    await table.start(ana)
    assert says(await table.run(ana, "giveup"), "given up")


@one_database
async def test_a_public_hint_is_not_given_to_somebody_at_their_daily_unasked(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    await open_daily(table, ana)
    question = await table.run(ana, "hint", level="guess")
    assert question.ephemeral and not table.stored(ana)["extra"]["hinted"]
    hint = await table.press(ana, question, "Hint")
    assert not hint.ephemeral and "Play it" in buttons(hint)


@one_database
async def test_the_daily_says_what_it_lacks(table, ana, daily):
    assert says(await table.run(ana, "giveup"), "daily code cannot be given up")
    assert says(await table.run(ana, "hint"), "daily code has no hints")


@one_database
async def test_coming_from_a_daily_in_another_channel_is_doubt(table, ana):
    elsewhere = table.seat(1, channel=2)
    await table.start(ana)
    await table.guess(ana, "0123")
    await open_daily(table, elsewhere)
    assert codes(await table.run(ana, "board")) == ["0123"]
    await table.press(ana, await table.guess(ana, "1234"), "Daily code")
    await table.guess(ana, "2345")
    assert on_daily(table, ana) == ["1234", "2345"] and table.guesses(ana) == ["0123"]


@one_database
async def test_back_to_my_board_turns_to_the_daily(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    await open_daily(table, ana)
    question = await table.run(ana, "hint")
    await table.press(ana, question, "Hint")
    await table.press(ana, question, "No,")
    assert (await table.guess(ana, "9876")).ephemeral and table.guesses(ana) == ["0123"]


@one_database
@pytest.mark.parametrize("has_guessed", [False, True])
async def test_a_form_that_is_opened_and_dismissed_turns_to_the_channel(
    table, ana, ben, has_guessed
):
    board = await table.start(ben)
    if has_guessed:
        board = await table.guess(ana, "0123")
    await open_daily(table, ana)
    await table.discord.click(ana, board, "Guess")
    assert not (await table.guess(ana, "4567")).ephemeral and on_daily(table, ana) == []


@one_database
async def test_a_key_of_either_keypad_turns_to_its_game(table, ana, moderator):
    await table.run(moderator, "settings", daily_preset="mastermind")
    table.discord.advance(DAY)
    on_the_daily = await table.press(ana, await open_daily(table, ana, "RGBY"), "Guess")
    here = await table.press(ana, await table.start(ana, "RRRR", preset="mastermind"), "Guess")
    await table.tap(ana, on_the_daily, "R")
    await table.guess(ana, "GGGG")
    await table.tap(ana, here, "R")
    await table.guess(ana, "BBBB")
    assert (on_daily(table, ana), table.guesses(ana)) == (["GGGG"], ["BBBB"])


@one_database
async def test_the_correction_of_a_slip_does_not_follow_it_into_the_channel(table, ana, ben, daily):
    await table.start(ben, preset="digits")
    await table.guess(ana, "9877")
    question = await table.guess(ana, "9876")
    assert question.ephemeral and table.guesses(ben) == ["9877"]
    assert says(await table.press(ana, question, "Daily code"), "cracked it")


@one_database
async def test_the_correction_of_a_slip_needs_no_question_if_only_the_daily_takes_it(
    table, ana, ben, daily
):
    await table.start(ben, "012", length=3)
    await table.guess(ana, "987", "9876")
    assert (table.guesses(ben), daily()) == (["987"], ["9876"])


@one_database
async def test_a_guess_beyond_the_dailys_tries_is_not_played_in_public(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    await open_daily(table, ana)
    await table.guess(ana, *misses(10, "9876"))
    assert says(await table.guess(ana, "9875"), "daily board is finished")
    assert table.guesses(ana) == ["0123"]


@one_database
async def test_review_takes_a_finished_daily_before_the_channels_first_game_is_over(
    table, ana, ben, daily
):
    await table.guess(ana, "4567", "9876")
    await table.start(ben)
    assert says(await table.run(ana, "review"), "4567")
    await table.guess(ana, "0123")
    assert says(await table.run(ana, "review"), "once it has ended")


@one_database
async def test_nobody_is_asked_about_what_the_channels_game_would_refuse(table, ana, ben, daily):
    await table.start(ben)
    assert says(await table.run(ana, "hint"), "daily code has no hints")
    assert says(await table.run(ana, "giveup"), "daily code cannot be given up")
    assert table.is_live(ben)
