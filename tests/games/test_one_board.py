"""A game has one live public board, however its guesses come in."""

import asyncio

import pytest

from .table import MINUTE, SECRET, buttons, codes, headline, misses, one_database, says


def boards(table, seat) -> list:
    return [m for m in table.discord.visible(seat) if m.embeds or m.controls]


async def the_board(table, seat, *guesses: str):
    """Wait until there is one board, with these guesses on it."""

    def only():
        found = boards(table, seat)
        return len(found) == 1 and codes(found[0]) == list(guesses) and found[0]

    return await table.discord.until(only)


async def by_form(table, seat, message, code: str):
    return await table.submit(await table.discord.click(seat, message, "Guess"), code)


async def by_keypad(table, seat, keypad, code: str):
    return await table.press(seat, await table.tap(seat, keypad, code), "Send")


async def test_each_command_posts_a_board_and_the_last_shrinks_to_its_clue(table, ana, ben):
    await table.start(ana)
    first = await table.guess(ana, "7810")
    assert codes(first) == ["7810"]
    second = await table.guess(ben, "0123")
    assert await the_board(table, ana, "7810", "0123") is second
    assert first.text == "`7810` **1 bull, 3 cows (1A3B)** · Ana"
    ending = await table.guess(ben, SECRET)
    assert await the_board(table, ana, "7810", "0123", SECRET) is ending
    assert all(word in ending.body["content"] for word in ("4A0B", "Ben", "cracked", SECRET))


async def test_a_form_edits_the_board_and_only_the_ending_is_new(table, ana, ben):
    board = await table.start(ana)
    for seat, code in ((ana, "7810"), (ben, "0123")):
        table.discord.advance(20 * MINUTE)  # past any token's life
        assert await by_form(table, seat, board, code) is board
    assert table.discord.visible(ana) == [board]
    assert "0A2B" in board.body["content"] and codes(board) == ["7810", "0123"]
    ending = await by_form(table, ana, board, SECRET)
    assert ending is not board and await the_board(table, ana, "7810", "0123", SECRET) is ending


async def test_a_form_opened_before_a_newer_board_does_not_revive_the_old_one(table, ana, ben):
    old = await table.start(ana)
    form = await table.discord.click(ana, old, "Guess")
    await table.guess(ben, "0123")
    await the_board(table, ana, "0123")
    reply = await table.submit(form, "4567")
    assert await the_board(table, ana, "0123", "4567") is reply is not old


async def test_a_keypad_stays_put_and_nothing_is_posted_under_it(table, ana):
    board = await table.start(ana, "RGBY", preset="colors")
    keypad = await table.press(ana, board, "Guess")
    for code in ("RRRR", "GGRR"):
        assert await by_keypad(table, ana, keypad, code) is keypad
    assert await the_board(table, ana, "RRRR", "GGRR") is board
    assert headline(board) == headline(keypad) and table.discord.visible(ana) == [board]

    await by_keypad(table, ana, keypad, "RGBY")
    ending = await the_board(table, ana, "RRRR", "GGRR", "RGBY")
    assert ending is not board
    # A follow-up to the keypad would show as a reply to a deleted message.
    assert not any(ending in reply.followups for reply in table.discord.replies.values())


@one_database
@pytest.mark.parametrize("mishap", ["deleted", "archived", "user install"])
async def test_a_board_that_cannot_be_edited_is_posted_anew(table, mishap):
    ana = table.seat(user_install=mishap == "user install")
    board = await table.start(ana, "RGBY", preset="colors")
    keypad = await table.press(ana, board, "Guess")
    await table.settled(ana)
    table.discord.advance(20 * MINUTE)
    board.deleted, table.discord.refuse_edits = mishap == "deleted", mishap == "archived"
    await by_keypad(table, ana, keypad, "RRRR")
    new = await table.announced(ana, "1A0B")
    await by_keypad(table, ana, keypad, "GGRR")
    assert new is not board and codes(await table.announced(ana, "1A1B")) == ["RRRR", "GGRR"]


@one_database
async def test_tidying_needs_no_access_to_the_channel_while_tokens_last(table):
    ana = table.seat(user_install=True)
    await table.start(ana)
    await table.guess(ana, *misses(3))
    await the_board(table, ana, *misses(3))
    assert not table.discord.refused[ana.channel_id]


async def test_guesses_at_one_moment_leave_one_board_with_all_of_them(table, ana):
    board, sent = await table.start(ana), misses(6)
    seats = [table.seat(n) for n in range(1, 7)]
    forms = [await table.discord.click(seat, board, "Guess") for seat in seats[:3]]
    await asyncio.gather(
        *map(table.submit, forms, sent[:3]), *map(table.guess, seats[3:], sent[3:])
    )
    await the_board(table, ana, *table.guesses(ana))
    assert len(table.guesses(ana)) == 6


@one_database
async def test_a_forms_edit_that_lands_on_top_of_a_later_one_is_mended(table, ana, ben):
    board = await table.start(ana)
    await table.settled(ana)
    forms = [await table.discord.click(seat, board, "Guess") for seat in (ana, ben)]
    table.discord.slow_next = [0.7]
    slow = asyncio.create_task(table.submit(forms[0], "0123"))
    await table.discord.until(lambda: not table.discord.slow_next)
    await asyncio.gather(slow, table.submit(forms[1], "4567"))
    await the_board(table, ana, "0123", "4567")
    await table.discord.until(lambda: "4567" in headline(board))


@one_database
async def test_tidying_waits_until_a_crowd_has_been_answered(table, ana):
    crowd = [table.seat(channel=n) for n in range(2, 27)]
    for seat in (ana, *crowd):
        await table.start(seat)
    table.discord.unconfirmed_next = len(crowd)
    await asyncio.gather(*(table.run(seat, "help") for seat in crowd))
    untidied = await table.guess(ana, "0123")
    await table.discord.heard()
    assert len(boards(table, ana)) == 2
    table.discord.confirm()
    await table.discord.until(lambda: boards(table, ana) == [untidied])


async def test_a_duel_has_one_board_too(table, ana):
    lobby = await table.start(ana, None, mode="duel", rival="easy", length=6)
    await table.submit(await table.discord.click(ana, lobby, "Set secret"), "123456")
    board = await table.announced(ana, "to guess")
    assert await by_form(table, ana, board, "012345") is board
    newer = await table.guess(ana, "987654")
    await table.discord.until(lambda: boards(table, ana) == [newer])
    assert "012345" in board.text


async def test_the_form_shows_the_clues_and_teaches_a_latecomer(table, ana, ben):
    await table.start(ana)
    board = await table.guess(ana, "7810", *misses(4))
    assert not says(board, "right slot")
    for seat, taught in ((ana, False), (ben, True)):
        clues = (await table.discord.click(seat, board, "Guess")).modal["components"][0]["content"]
        assert "`01` `7810` 🐂1 🐄3" in clues and ("right slot" in clues) == taught


async def test_a_racers_form_shows_only_their_own_clues(table, ana, ben):
    public = await table.start(ana, mode="race")
    await table.guess(ana, "7810")
    await table.guess(ben, "4567")
    form = str((await table.discord.click(ben, public, "Guess")).modal["components"][0])
    assert "`4567`" in form and "`7810`" not in form


async def test_a_refused_guess_is_shown_and_can_be_corrected(table, ana):
    board = await table.start(ana)
    refusal = await by_form(table, ana, board, "11 23")
    assert refusal.ephemeral and "11 23" in refusal.body["content"]
    form = await table.discord.click(ana, refusal, "Guess")
    assert form.modal["components"][-2]["component"]["value"] == "1123"
    assert await table.submit(form, "0123") is refusal
    assert await the_board(table, ana, "0123") is board


async def test_a_refused_first_daily_guess_and_a_refused_secret_lead_on(table, ana):
    refusal = await table.run(ana, "daily", code="1123")
    assert codes(await by_form(table, ana, refusal, "0123")) == ["0123"]
    lobby = await table.start(ana, None, mode="duel", rival="easy")
    refusal = await table.submit(await table.discord.click(ana, lobby, "Set secret"), "1123")
    assert buttons(refusal) == ["Set secret"]


async def test_pages_are_numbered(table, ana):
    await table.start(ana)
    await table.guess(ana, *misses(13))
    page = await table.run(ana, "board")
    assert says(page, "page 2 of 2")
    assert says(await table.press(ana, page, "Previous"), "page 1 of 2")
