"""The line that crosses out what a single clue plainly excludes."""

import pytest

from ..table import SECRET, one_database, says

pytestmark = one_database


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_digits_are_crossed_out_and_a_guess_of_only_those_is_pointed_out(table, ana, mode):
    await table.start(ana, mode=mode)
    board = await table.guess(ana, "2345")
    assert says(board, "Ruled out: 2 3 4 5") and not says(board, "already")
    assert "Ruled out: 2 3 4 5" in str((await table.discord.click(ana, board, "Guess")).modal)
    assert says(await table.guess(ana, "5432"), "Ruled out: 2 3 4 5", "ruled out already")
    # That 6 is out takes two clues to see, which is left to the player.
    board = await table.guess(ana, "2341", "1236")
    assert says(board, "Ruled out: 2 3 4 5\n") and not says(board, "already")
    assert says(await table.guess(ana, "7081"), "Ruled out: all but 0 1 7 8")
    assert not says(await table.guess(ana, SECRET), "ruled out")


async def test_colours_are_crossed_out_on_the_board_and_the_keypad(table, ana):
    await table.start(ana, "GBOO", preset="mastermind")
    board = await table.guess(ana, "RRYY")
    assert says(board, "Ruled out: 🔴R 🟡Y")
    assert says(await table.press(ana, board, "Guess"), "Ruled out: 🔴R 🟡Y")


async def test_a_nudge_adds_nothing_to_the_line_on_the_board(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123", "4567", "8901")
    assert says(await table.run(ana, "hint"), "are out")
    assert not says(await table.run(ana, "board"), "out")


async def test_a_puzzle_crosses_nothing_out(table, ana):
    public = await table.start(ana, None, mode="puzzle")
    others = [digit for digit in "0123456789" if digit not in table.secret(ana)]
    for code in "".join(others[:4]), "".join(others[-4:]):
        assert not says(await table.guess(ana, code), "ruled out")
    assert "Ruled out" not in str((await table.discord.click(ana, public, "Guess")).modal)
