"""Colours without typing, and autocomplete for those who type."""

import pytest

from .table import BALLS, SECRET, buttons, codes, headline, one_database, says


async def suggestions(table, seat, typed: str) -> list[dict]:
    return (await table.discord.slash(seat, "guess", focus="code", code=typed)).choices


@pytest.mark.parametrize(
    ("preset", "colours"), [("colors", "RYGB"), ("mastermind", "RYGBOP"), ("super", "RYGBOPWK")]
)
async def test_guess_opens_a_private_keypad_with_a_key_per_colour(table, ana, preset, colours):
    board = await table.start(ana, None, preset=preset)
    keypad = await table.press(ana, board, "Guess")
    assert keypad.ephemeral
    keys = [(key["label"], key["emoji"]["name"]) for key in keypad.controls if key.get("emoji")]
    assert keys == [(colour, BALLS[colour]) for colour in colours]
    assert buttons(keypad) == [*colours, "Send", "Undo", "Notes"]
    assert board.edits == []


async def test_taps_and_undo_edit_a_draft_that_only_send_plays(table, ana):
    board = await table.start(ana, "RGBY", preset="colors")
    keypad = await table.press(ana, board, "Guess")
    assert await table.tap(ana, keypad, "GGB") is keypad
    assert says(keypad, "🟢🟢🔵", "GGB")
    assert await table.press(ana, keypad, "Send") is keypad
    assert says(keypad, "3 instead of 4", "GGB·")
    await table.tap(ana, await table.press(ana, keypad, "Undo"), "RRY")
    assert says(keypad, "The code is full", "`GGRR`")
    assert table.guesses(ana) == []

    await table.press(ana, keypad, "Send")
    assert codes(await table.announced(ana, "1A1B")) == ["GGRR"]
    assert codes(keypad) == ["GGRR"]
    assert says(keypad, "····") and "R" in buttons(keypad)


async def test_without_repeats_a_used_colour_is_not_taken_again(table, ana):
    board = await table.start(ana, None, preset="mastermind", repeats=False)
    keypad = await table.tap(ana, await table.press(ana, board, "Guess"), "RBR")
    assert says(keypad, "red (R) is repeated", "RB··")


async def test_each_racer_has_their_own_draft_over_their_own_board(table, ana, ben):
    public = await table.start(ana, "RGBY", mode="race", preset="colors")
    await table.guess(ana, "YYYY")
    hers = await table.tap(ana, await table.press(ana, public, "Guess"), "RG")
    his = await table.tap(ben, await table.press(ben, public, "Guess"), "GGRR")
    assert (codes(hers), codes(his)) == (["YYYY"], [])
    assert "1A1B" in headline(await table.press(ben, his, "Send"))
    await table.press(ana, await table.tap(ana, hers, "BY"), "Send")
    assert says(hers, "solved")
    assert buttons(hers) == ["Review", "Watch"]
    assert table.discord.visible(ana) == [public]


async def test_a_win_by_keypad_is_public_and_puts_the_keys_away(table, ana):
    board = await table.start(ana, "RGBY", preset="colors")
    keypad = await table.tap(ana, await table.press(ana, board, "Guess"), "RGBY")
    await table.press(ana, keypad, "Send")
    await table.announced(ana, "cracked")
    assert says(keypad, "4A0B") and not (says(keypad, "cracked") or keypad.controls)


async def test_sending_a_repeated_code_is_free_and_leaves_the_keypad_ready(table, ana):
    await table.start(ana, "RGBY", preset="colors")
    board = await table.guess(ana, "GGRR")
    keypad = await table.tap(ana, await table.press(ana, board, "Guess"), "GGRR")
    assert await table.press(ana, keypad, "Send") is keypad
    assert says(keypad, "1A1B", "already", "····")
    assert table.guesses(ana) == ["GGRR"]


async def test_an_ended_games_keypad_never_acts_on_the_next(table, ana):
    board = await table.start(ana, "RGBY", preset="colors")
    keypad = await table.tap(ana, await table.press(ana, board, "Guess"), "GGRR")
    await table.run(ana, "giveup")
    await table.start(ana, "GGRR", preset="colors")
    assert await table.press(ana, keypad, "Send") is keypad
    assert says(keypad, "ended") and not keypad.controls
    assert table.guesses(ana) == []


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_a_keypad_does_not_ask_for_a_button_that_it_lacks(table, ana, mode):
    board = await table.start(ana, None, preset="colors", mode=mode)
    assert not says(await table.press(ana, board, "Guess"), "press **Guess**")


async def test_autocomplete_shows_how_the_text_is_read(table, ana):
    await table.start(ana, "YYYY", preset="colors")
    (choice,) = await suggestions(table, ana, "red green green blue")
    assert "🔴🟢🟢🔵" in choice["name"]
    assert "🔴🟢" in (await suggestions(table, ana, "red g"))[0]["name"]
    assert "4 pegs" in (await suggestions(table, ana, ""))[0]["name"]
    assert table.guesses(ana) == []
    assert codes(await table.guess(ana, choice["value"])) == ["RGGB"]


async def test_a_code_copied_as_the_bot_shows_it_is_a_valid_guess(table, ana):
    await table.start(ana, "YYYY", preset="colors")
    (choice,) = await suggestions(table, ana, "rggb")
    assert codes(await table.guess(ana, choice["name"])) == ["RGGB"]


async def test_autocomplete_says_what_is_wrong_and_picking_that_costs_nothing(table, ana):
    await table.start(ana)
    for typed, remark in {
        "1123": "repeated",
        "12a": "not a digit",
        "51234": "5",
        "12": "2 more",
        "0123" + " " * 60 + "4": "Wrong number",
        "": "4 different digits",
    }.items():
        (choice,) = await suggestions(table, ana, typed)
        assert remark in choice["name"]
        assert 1 <= len(choice["name"]) <= 100 and 1 <= len(choice["value"]) <= 100
        assert (await table.guess(ana, choice["value"])).ephemeral
    assert table.guesses(ana) == []


async def test_text_too_long_for_a_suggestion_gets_none_rather_than_a_cut_one(table, ana):
    await table.start(ana)
    assert await suggestions(table, ana, "0123" + " " * 100 + "4") == []


@pytest.mark.parametrize(
    ("preset", "typed", "erased", "more", "meant"),
    [
        ("classic", "012", 0, "3", "0123"),
        ("classic", "", 0, "0123", "0123"),
        ("classic", "011", 1, "23", "0123"),
        ("classic", "01234", 1, "", "0123"),
        ("classic", "0124", 1, "3", "0123"),
        ("colors", "red green blu", 0, "e red", "RGBR"),
        ("colors", "rgbb", 1, "y", "RGBY"),
        ("colors", "", 0, "rgby", "RGBY"),
    ],
)
@one_database
async def test_typing_on_after_picking_a_suggestion(table, ana, preset, typed, erased, more, meant):
    await table.start(ana, SECRET if preset == "classic" else "YYYY", preset=preset)
    (picked,) = await suggestions(table, ana, typed)
    box = picked["name"][: len(picked["name"]) - erased] + more
    assert (await suggestions(table, ana, box))[0]["value"] == meant
    assert codes(await table.guess(ana, box)) == [meant]


async def test_typing_on_after_a_suggestion_works_for_the_daily_and_before_a_game(table, ana, ben):
    (early,) = await suggestions(table, ana, "012")
    await table.start(ana)
    assert codes(await table.guess(ana, early["name"] + "3")) == ["0123"]
    (picked,) = (await table.discord.slash(ben, "daily", focus="code", code="012")).choices
    assert codes(await table.run(ben, "daily", code=picked["name"] + "3")) == ["0123"]


async def test_autocomplete_names_a_repeat_as_soon_as_it_is_typed(table, ana):
    await table.start(ana)
    assert "repeated" in (await suggestions(table, ana, "11"))[0]["name"]


async def test_autocomplete_waits_for_a_colour_word_to_be_finished(table, ana):
    await table.start(ana, "YYYY", preset="colors")
    for typed, remark in {"ye": "4 pegs", "red blu": "3 more", "red blux": "❌"}.items():
        assert remark in (await suggestions(table, ana, typed))[0]["name"]


async def test_autocomplete_reveals_nothing_about_the_secret(table, ana):
    elsewhere = table.seat(channel=2)
    await table.start(ana)
    await table.start(elsewhere, "2345")
    for typed in ("", "1", "180", SECRET, "2345"):
        assert await suggestions(table, ana, typed) == await suggestions(table, elsewhere, typed)


async def test_autocomplete_without_a_game_says_how_to_start_one(table, ana):
    assert "/newgame" in (await suggestions(table, ana, "0123"))[0]["name"]
