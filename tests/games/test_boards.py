"""What a guess's reply shows, /board, and the buttons and forms on boards."""

import re
from copy import copy

import pytest

from .table import SECRET, buttons, codes, headline, misses, one_database, rows, says


@pytest.mark.parametrize(
    ("preset", "secret", "guess", "clue"),
    [
        ("classic", "1807", "7810", "1 bull, 3 cows (1A3B)"),
        ("classic", "1807", "2345", "0 bulls, 0 cows (0A0B)"),
        ("digits", "1123", "0111", "1 bull, 1 cow (1A1B)"),
        ("colors", "RGBY", "GGRR", "1 hit, 1 pseudo-hit (1A1B)"),
        ("colors", "RGBY", "YBGR", "0 hits, 4 pseudo-hits (0A4B)"),
    ],
)
async def test_a_reply_leads_with_its_clue(table, ana, preset, secret, guess, clue):
    await table.start(ana, secret, preset=preset)
    reply = await table.guess(ana, guess)
    assert reply.embeds
    assert clue in headline(reply)


async def test_the_board_numbers_each_guess_with_its_clue_and_its_author(table, ana, ben):
    await table.start(ana, tries=9)
    await table.guess(ana, "7810")
    reply = await table.guess(ben, "1806")
    assert not reply.ephemeral
    assert rows(reply) == [(1, "7810", 1, 3, "Ana"), (2, "1806", 3, 0, "Ben")]
    assert says(reply, "7 tries left")
    assert re.findall(r"\dA\dB", reply.text) == ["3A0B"]


async def test_colours_show_as_emoji_and_letters(table, ana):
    await table.start(ana, "RRRRR", preset="super")
    reply = await table.guess(ana, "ygbop", "wkrrr")
    assert says(reply, "🟡🟢🔵🟠🟣", "⚪🔳🔴🔴🔴")
    assert codes(reply) == ["YGBOP", "WKRRR"]


@one_database
async def test_a_long_board_shows_its_latest_rows_and_pages_through_the_rest(table):
    player = table.seat(name="*_~|" * 8)
    await table.start(player)
    played = misses(99)
    latest = await table.guess(player, *played)
    assert 5 <= len(rows(latest)) < 99
    assert codes(latest) == played[-len(rows(latest)) :]
    assert says(latest, "/board", "1 try left")

    page = await table.run(player, "board")
    assert "Next" not in buttons(page)
    seen = codes(page)
    while "Previous" in buttons(page):
        assert await table.press(player, page, "Previous") is page
        seen = codes(page) + seen
    assert seen == played
    first = rows(page)
    assert rows(await table.press(player, page, "Next"))[0].number == first[-1].number + 1

    assert says(await table.guess(player, misses(100)[-1]), "out of tries", SECRET)


async def test_board_opens_on_as_many_latest_rows_as_a_reply_shows(table, ana):
    await table.start(ana)
    for count, code in enumerate(misses(40), 1):
        reply = await table.guess(ana, code)
        if len(rows(reply)) < count:
            break
    assert rows(await table.run(ana, "board")) == rows(reply)


async def test_board_privately_shows_the_game_so_far_then_the_last_result(table, ana, ben):
    await table.start(ana)
    await table.guess(ana, "0123")
    so_far = await table.run(ben, "board")
    assert so_far.ephemeral
    assert codes(so_far) == ["0123"]
    assert not says(so_far, SECRET)

    await table.guess(ana, SECRET)
    assert says(await table.run(ben, "board"), "Ana", "cracked", SECRET)

    await table.start(ben, "4567")
    assert codes(await table.run(ana, "board")) == []


async def test_the_guess_button_opens_a_form_that_guesses(table, ana, ben):
    board = await table.start(ana)
    form = await table.discord.click(ben, board, "Guess")
    reply = await table.submit(form, "7 8 1 0")
    assert not reply.ephemeral
    assert rows(reply) == [(1, "7810", 1, 3, "")] and "Ben" in headline(reply)


async def test_a_guess_from_a_private_board_is_still_public_in_an_open_game(table, ana):
    await table.start(ana)
    form = await table.discord.click(ana, await table.run(ana, "board"), "Guess")
    await table.submit(form, "7810")
    await table.announced(ana, "1A3B")


async def test_play_again_starts_a_game_with_the_same_rules(table, ana, ben):
    await table.start(ana, "RGB", preset="mastermind", length=3, tries=7)
    ended = await table.guess(ana, "RGB")
    assert buttons(ended) == ["Play again", "Review"]
    again = await table.press(ben, ended, "Play again")
    assert not again.ephemeral
    assert says(again, "3 pegs", "7 tries", "🟣")
    assert rows(again) == []
    assert says(ended, "cracked")


async def test_play_again_never_replaces_a_live_game(table, ana, ben):
    await table.start(ana)
    ended = await table.guess(ana, SECRET)
    await table.press(ana, ended, "Play again")
    refusal = await table.press(ben, ended, "Play again")
    assert refusal.ephemeral
    assert says(refusal, "already")
    assert table.games(ana) == 2


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_controls_of_an_ended_game_never_act_on_the_next(table, ana, mode):
    await table.start(ana, mode=mode)
    old = copy(await table.guess(ana, "0123"))  # as a phone that has not caught up shows it
    form = await table.discord.click(ana, old, "Guess")
    await table.guess(ana, SECRET)
    table.discord.advance(3 * 60)
    await table.start(ana, "4567", mode=mode)
    before = table.stored(ana)

    for refusal in (
        await table.press(ana, old, "Guess"),
        await table.press(ana, old, "Hint"),
        await table.submit(form, "4567"),
    ):
        assert refusal.ephemeral
        assert says(refusal, "ended")
    assert table.stored(ana) == before


async def test_an_unknown_button_gets_a_private_answer(table, ana):
    board = await table.start(ana)
    board.controls[0]["custom_id"] = "from another version"
    refusal = await table.press(ana, board, "Guess")
    assert refusal.ephemeral
    assert says(refusal, "/help")
