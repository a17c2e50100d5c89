"""A server chooses the kind of its daily code, from the next day on."""

import pytest

from bot.core.codes import PRESETS

from ..night import DAY, HOUR, labels, one_database, private


async def test_the_choice_begins_with_the_next_day(night, anna, boris, morning):
    saved = private(await night.settings(anna, daily_preset="words", daily_post="here"))
    assert "daily code: `words`" in saved and "Until then it is `classic`" in saved
    assert (await night.open_daily(anna)).isdigit()
    await night.solve_daily(anna)
    assert "English word" in (await night.next_post(anna)).text
    word = await night.open_daily(boris)
    assert word in PRESETS["words"].secrets
    assert "Until then it is" not in private(await night.settings(anna))
    assert "not in my English" in private(await night.guess(boris, "aeiou", command="daily"))

    await night.settings(anna, daily_preset="baseball", timezone="UTC")
    assert await night.open_daily(anna) == word
    assert "cracked it in 1" in private(await night.guess(anna, word.lower()))
    await night.guess(boris, word, command="daily")
    assert f"The code was `{word}`" in (await night.next_post(anna)).text
    assert "(1–9)" in private(await night.slash(anna, "daily"))
    assert "`words`: **1.00**" in await night.stats(anna)


@one_database
async def test_autocomplete_reads_for_the_board_that_the_guess_would_go_to(
    night, anna, boris, morning
):
    await night.settings(anna, daily_preset="words")
    night.go_to(23.9)
    await night.open_daily(anna)
    night.advance(HOUR / 2)
    for seat, shape in (anna, "4 different digits"), (boris, "5 different letters"):
        assert shape in str((await night.slash(seat, "daily", focus="code", code="")).choices)


@one_database
async def test_a_daily_in_colours_keeps_its_keypad(night, anna, morning):
    await night.settings(anna, daily_preset="super")
    night.advance(DAY)
    board = (await night.slash(anna, "daily")).original
    secret = night.daily_secret(anna)
    await night.click(anna, board, "Guess")
    for code in "RRRRR" if secret != "RRRRR" else "YYYYY", secret:
        assert "Send" in labels(board)
        for colour in code:
            key = next(c["custom_id"] for c in board.controls if c["label"] == colour)
            await night.click(anna, board, key)
        await night.click(anna, board, "Send")
    assert "cracked it in 2" in board.text and "Share" in labels(board)


@one_database
@pytest.mark.parametrize("typed", ["0123", "red green blue red"])
async def test_beside_a_daily_word_other_codes_go_to_the_channels_game(night, anna, morning, typed):
    await night.settings(anna, daily_preset="words")
    night.advance(DAY)
    await night.open_daily(anna)
    await night.slash(anna, "newgame", preset="classic" if typed.isdigit() else "colors")
    assert (await night.guess(anna, typed)).public_text


@one_database
async def test_a_colours_name_is_a_word_beside_a_daily_in_colours(night, anna, morning):
    await night.settings(anna, daily_preset="mastermind")
    night.advance(DAY)
    await night.open_daily(anna)
    await night.slash(anna, "newgame", preset="words", length=6)
    assert "`ORANGE`" in (await night.guess(anna, "orange")).public_text
