"""Taps that come before the keypad is redrawn, as they do on a phone's connection."""

import asyncio

from tests.game_night.night import OwnNight
from tests.wire import Seat

from .table import BALLS, codes, one_database, says


def burst(discord, seat, keypad, *keys: str):
    """Press these keys by the ids that they have now, without waiting for any answer."""
    drawn = {control["label"]: control["custom_id"] for control in keypad.controls}
    return asyncio.gather(*(discord.click(seat, keypad, drawn[key]) for key in keys))


async def test_every_tap_counts_in_order_with_undo_and_send(table, ana):
    board = await table.start(ana, "OOOO", preset="mastermind")
    keypad = await table.press(ana, board, "Guess")
    ids = [key["custom_id"] for key in keypad.controls]
    await burst(table.discord, ana, keypad, *"RYGB")
    await table.shows(keypad, "`RYGB`")
    assert [key["custom_id"] for key in keypad.controls if not key["disabled"]] == ids
    await burst(table.discord, ana, keypad, "Undo", "Undo", *"PP", "Send", *"GGGG", "Send", "B")
    assert table.guesses(ana) == ["RYPP", "GGGG"]
    await table.discord.until(lambda: says(keypad, "`B···`") and len(codes(keypad)) == 2)


@one_database
async def test_a_redraw_that_lands_late_does_not_stay(table, ana):
    board = await table.start(ana, "OOOO", preset="mastermind")
    keypad = await table.press(ana, board, "Guess")
    await table.settled(ana)
    table.discord.slow_next = [0.5]
    await burst(table.discord, ana, keypad, *"RYG")
    await table.shows(keypad, "`RYG·`")


@one_database
async def test_a_tap_that_is_delivered_twice_counts_once(table, ana):
    board = await table.start(ana, "OOOO", preset="mastermind")
    keypad = await table.press(ana, board, "Guess")
    await table.discord.replay(await table.discord.click(ana, keypad, BALLS["R"]))
    await table.tap(ana, keypad, "Y")
    await table.shows(keypad, "`RY··`")


@one_database
async def test_a_send_whose_answer_is_lost_shows_its_clue_at_the_second_press(table, ana):
    board = await table.start(ana, "RGBY", preset="colors", mode="race")
    keypad = await table.tap(ana, await table.press(ana, board, "Guess"), "RGBY")
    table.discord.lose_next = 1
    await table.discord.click(ana, keypad, "Send")
    assert says(await table.press(ana, keypad, "Send"), "4A0B", "Solved in 1")


async def test_guess_on_a_newer_board_reopens_the_draft(table, ana, ben):
    board = await table.start(ana, "OOOO", preset="mastermind")
    old = await table.tap(ana, await table.press(ana, board, "Guess"), "RY")
    newer = await table.guess(ben, "GGGG")
    keypad = await table.press(ana, newer, "Guess")
    assert keypad is not old and says(keypad, "`RY··`") and codes(keypad) == ["GGGG"]
    assert says(await table.press(ben, newer, "Guess"), "`····`")
    await table.press(ana, await table.tap(ana, keypad, "BB"), "Send")
    assert says(await table.press(ana, newer, "Guess"), "`····`")


@one_database
async def test_each_of_two_keypads_sends_what_it_shows(table, ana):
    board = await table.start(ana, "OOOO", preset="mastermind")
    first = await table.tap(ana, await table.press(ana, board, "Guess"), "RRGG")
    second = await table.press(ana, await table.press(ana, board, "Guess"), "Undo")
    await table.tap(ana, second, "O")
    for keypad in first, second:
        await table.press(ana, keypad, "Send")
    assert table.guesses(ana) == ["RRGG", "RRGO"]


@one_database
async def test_taps_that_come_too_late_add_no_message(table, ana, ben):
    board = await table.start(ana, "RRRR", preset="colors")
    hers, his = [await table.press(seat, board, "Guess") for seat in (ana, ben)]
    await burst(table.discord, ana, hers, *"RRRR", "Send", "Send", "Y")
    await burst(table.discord, ben, his, *"YYYY")
    await table.discord.until(lambda: says(hers, "4A0B") and not hers.controls)
    assert says(his, "has ended") and not his.controls
    for seat, keypad in (ana, hers), (ben, his):
        assert [one for one in table.discord.seen_by(seat) if one.ephemeral] == [keypad]


@one_database
async def test_after_a_restart_a_keypad_goes_on_from_what_it_shows(discord, database_url, tmp_path):
    night, seats = OwnNight(discord, database_url, tmp_path), [Seat(n) for n in (1, 2, 3)]
    await night.start()
    board = (await night.slash(seats[0], "newgame", preset="super")).original
    keypads = [(await night.click(seat, board, "Guess")).original for seat in seats]
    for seat, keypad, draft in zip(seats, keypads, ("RY", "RY", "RYGBO"), strict=True):
        await burst(discord, seat, keypad, *draft)
        await discord.until(lambda keypad=keypad, draft=draft: f"`{draft}" in keypad.text)
    await night.kill()
    await night.start()
    for key in keypads[0].controls[:8]:  # as an earlier version posted them
        key["custom_id"] = key["custom_id"][:-1] + "RY" + key["label"]
    presses = ("G",), ("Undo", "P"), ("Send",)
    for seat, keypad, keys in zip(seats, keypads, presses, strict=True):
        await burst(discord, seat, keypad, *keys)
    await discord.until(lambda: "`RYG··`" in keypads[0].text and "`RP···`" in keypads[1].text)
    assert codes(keypads[2]) == ["RYGBO"]
    await night.kill()
