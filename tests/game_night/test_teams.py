"""Teams through the real bot. `tests/core/test_teams.py` has the rules."""

import asyncio

import pytest

from tests.playing import set_secrets
from tests.wire import Seat

from .night import MINUTE, labels, line, misses, one_database, private

FOR_BULLS, FOR_COWS = "1234", "5678"


@pytest.fixture
def dana(live) -> Seat:
    return live.seat(4, name="Dana")


async def gathered(night, bulls, cows, **options):
    lobby = (await night.slash(bulls[0], "newgame", mode="teams", **options)).original
    for label, team in ("Join Bulls", bulls), ("Join Cows", cows):
        for seat in team:
            await night.click(seat, lobby, label)
    return lobby


async def begun(night, bulls, cows, secrets=(FOR_BULLS, FOR_COWS), **options):
    """Returns the first board."""
    lobby = await gathered(night, bulls, cows, **options)
    set_secrets(night.database_url, bulls[0], *secrets)
    board = (await night.click(bulls[0], lobby, "Start")).original
    await night.discord.until(lambda: not labels(lobby))
    return board


async def test_a_whole_game(night, anna, boris, clara):
    lobby = (await night.slash(anna, "newgame", mode="teams")).original
    assert labels(lobby) == ["Join Bulls", "Join Cows", "Start", "Cancel"]
    await night.click(boris, lobby, "Join Cows")
    too_soon = await night.guess(clara, "0123")
    assert "not begun" in private(too_soon)
    await night.click(clara, too_soon.original, "Join Bulls")
    await night.discord.until(lambda: "**Bulls** · Clara" in lobby.text)
    assert "Only whoever opened" in private(await night.click(boris, lobby, "Start"))
    set_secrets(night.database_url, anna, FOR_BULLS, FOR_COWS)

    board = (await night.click(anna, lobby, "Start")).original
    assert board.notified == {anna.user_id, boris.user_id, clara.user_id}
    await night.discord.until(lambda: not labels(lobby))
    assert "not your team's turn" in private(await night.click(boris, board, "Guess"))
    board = (await night.fill_in(clara, board, "Guess", "1243")).original
    assert "Clara" in line(board.text, "`01` `1243`") and "**Cows** to guess" in board.text
    await night.guess(boris, "5690")
    assert "already guess 1" in private(await night.guess(anna, "1243"))
    seen = [message.text for message in night.discord.visible(anna)] + [await night.board(boris)]
    assert not any(f"`{code}`" in text for text in seen for code in (FOR_BULLS, FOR_COWS))

    assert "draw level" in (await night.guess(anna, FOR_BULLS)).public_text
    end = (await night.guess(boris, "5679")).original
    assert "**Bulls** win!\nAnna, Clara" in end.text and f"`{FOR_COWS}`" in end.text
    assert [await night.record(seat) for seat in (anna, boris, clara)] == [(1, 1), (1, 0), (1, 1)]
    assert await night.rating(anna) is None
    again = (await night.click(boris, end, "Play again")).original
    assert "**Boris** presses **Start**" in again.text and "Anna" not in again.text


@one_database
async def test_a_lobby_is_cancelled_or_closes_after_a_warning(night, anna, boris, clara):
    lobby = await gathered(night, [anna], [boris])
    await night.click(anna, lobby, "Cancel")
    assert "Anna cancelled" in lobby.text and labels(lobby) == ["Play again"]
    await gathered(night, [anna], [boris, clara])
    assert "**Clara** has left" in (await night.slash(clara, "giveup")).public_text
    warning = await night.news(anna, 4 * MINUTE, "or the lobby closes")
    assert warning.notified == {anna.user_id} and labels(warning) == ["Start"]
    await night.news(anna, MINUTE, "channel is free")
    assert (await night.slash(boris, "newgame")).public_text


@one_database
async def test_a_dm_has_nobody_to_team_up_with(live, night):
    reply = await night.slash(live.seat(guild=None), "newgame", mode="teams")
    assert "nobody else can play here" in private(reply)


@one_database
async def test_latecomers_are_told_their_team_and_stay_on_it(live, night, anna, boris, clara, dana):
    lobby = await gathered(night, [anna], [boris])
    set_secrets(night.database_url, anna, FOR_BULLS, FOR_COWS)
    old_lobby = (await night.slash(clara, "board")).original
    board = (await night.click(anna, lobby, "Start")).original

    welcome = await night.click(clara, board, "Guess")
    assert "You play for the **Bulls**" in private(welcome)
    waiting = await night.guess(dana, "5687")
    assert "You play for the **Cows**" in private(waiting) and "cost nothing" in waiting.text
    await night.discord.until(lambda: "Anna, Clara" in board.text and "Boris, Dana" in board.text)
    assert "change sides" in private(await night.click(clara, old_lobby, "Join Cows"))

    await night.fill_in(clara, welcome.original, "Guess", "0123")
    assert "(2A2B)" in (await night.click(dana, waiting.original, "Play it")).text
    slip = await night.guess(live.seat(5, name="Emil"), "12")
    assert labels(slip.original) == ["Guess for the Bulls"]
    await night.guess(anna, "9012")
    first = await night.guess(live.seat(6, name="Fay"), "9012")
    assert "**Fay** has joined the **Cows**" in first.public_text


@one_database
async def test_of_two_teammates_at_once_the_second_keeps_their_guess(night, anna, boris, clara):
    await begun(night, [anna, clara], [boris])
    codes = {anna: "1243", clara: "1290"}
    replies = await asyncio.gather(*(night.guess(seat, code) for seat, code in codes.items()))
    second, first = sorted(replies, key=lambda reply: bool(reply.public_text))
    assert first.seat.name in line(private(second), codes[first.seat])
    assert f"cost nothing: `{codes[second.seat]}`" in second.text
    await night.guess(boris, "0123")
    await night.click(second.seat, second.original, "Play it")
    await night.posted(anna, f"`02` `{codes[second.seat]}`")


@one_database
async def test_a_form_sent_a_turn_late_shows_the_new_clue_first(night, anna, boris, clara):
    form = await night.click(clara, await begun(night, [anna, clara], [boris]), "Guess")
    await night.guess(anna, "1243")
    await night.guess(boris, "0123")
    held = await night.discord.submit(form, "9876")
    assert "A teammate guessed" in private(held) and "(2A2B)" in held.text
    await night.click(clara, held.original, "Play it")
    await night.posted(anna, "`02` `9876`")


@one_database
async def test_colours_are_tapped_over_the_teams_own_clues(night, anna, boris, clara):
    await begun(night, [anna, clara], [boris], ("RRGB", "YYGB"), preset="colors")
    await night.guess(anna, "RRYY")
    board = (await night.guess(boris, "GGGG")).original
    keypad = (await night.click(clara, board, "Guess")).original
    assert "RRYY" in keypad.text and "GGGG" not in keypad.text
    for key in (*"RRBG", "Send"):
        await night.click(clara, keypad, key)
    assert "Send" not in labels(keypad)
    assert "**Cows** to guess" in (await night.posted(anna, "RRBG")).text


@one_database
async def test_a_review_is_of_a_whole_teams_board(night, anna, boris, clara, dana):
    await begun(night, [anna, clara], [boris, dana], ("123", "567"), preset="easy")
    for seat, code in (anna, "132"), (boris, "890"), (clara, "123"), (boris, "576"):
        end = (await night.guess(seat, code)).original
    review = (await night.click(dana, end, "Review")).original
    assert "Cows" in review.text and "Not cracked after 2" in review.text
    details = (await night.click(dana, review, "Details")).text
    assert "`890`" in details and "`576`" in details and "`132`" not in details
    theirs = (await night.slash(dana, "review", player=anna)).text
    assert "Bulls" in theirs and "`132`" in theirs and "`123`" in theirs


@one_database
async def test_a_long_game_has_pages_and_is_voted_away_and_voided(night, anna, boris, clara):
    await begun(night, [anna], [boris, clara])
    for code in misses(FOR_BULLS, 7):
        await night.guess(anna, code)
        await night.guess(boris, code)
    page = (await night.slash(clara, "board")).original
    assert "You play for the **Cows**" in page.text
    assert (page.text.count("`01`"), page.text.count("`07`")) == (0, 2)
    await night.click(clara, page, "Previous")
    assert (page.text.count("`01`"), page.text.count("`07`")) == (2, 0)
    assert "1 of the 2 needed" in (await night.slash(boris, "giveup")).public_text
    assert "Cows gave up" in (await night.slash(clara, "giveup")).public_text
    (offered,) = (await night.moderate(anna, "void")).original.controls[0]["options"]
    assert "🏆Anna, Boris, Clara · 👥 Bulls against Cows" in offered["label"]
    await night.void(anna)
    assert await night.record(anna) == await night.record(clara) == (0, 0)


@one_database
async def test_a_team_that_is_erased_and_barred_away_loses(night, anna, boris, clara, dana):
    await begun(night, [anna], [boris, clara])
    await night.guess(anna, "0123")
    await night.guess(boris, "0123")
    await night.erase(boris)
    assert "Boris" not in await night.board(anna) and not night.tables_holding(boris.user_id)
    await night.moderate(dana, "bar", member=clara)
    assert "**Bulls** win" in (await night.posted(anna, "Clara was taken out by a moderator")).text
    assert await night.record(anna) == (1, 1)


@one_database
async def test_teams_and_clocks_outlive_a_crash(own):
    anna, boris, clara = (Seat(n, name=name) for n, name in enumerate(("A", "B", "C"), 1))
    await own.start()
    board = await begun(own, [anna], [boris, clara], minutes=10)
    await own.kill()
    await own.start()
    turn = (await own.fill_in(anna, board, "Guess", "0123")).original
    await own.caught_up(anna)
    reminder = await own.news(anna, 5 * MINUTE, "half of its time")
    assert reminder.notified == {boris.user_id, clara.user_id} and "`0123`" in reminder.text
    ending = await own.news(anna, 5 * MINUTE, "Cows ran out of time")
    assert "**Bulls** win" in ending.text
    assert own.discord.mentions(boris) == [board, turn, reminder, ending]


@one_database
async def test_the_export_says_which_team_one_was_on(night, anna):
    lobby = (await night.slash(anna, "newgame", mode="teams")).original
    await night.click(anna, lobby, "Join Cows")
    assert (await night.export(anna))["games"][0]["you"]["team"] == "cows"


async def anna_has_cracked_it_against_boris(night, anna, boris):
    lobby = (await night.slash(anna, "newgame", mode="teams")).original
    await night.click(boris, lobby, "Join Cows")
    await night.click(anna, lobby, "Start")
    return (await night.solve(anna)).original


@one_database
async def test_a_passer_by_has_no_vote_and_can_leave(night, anna, boris, clara):
    board = await anna_has_cracked_it_against_boris(night, anna, boris)
    assert "**Cows**" in (await night.click(clara, board, "Guess")).text
    assert "**Clara** has left" in (await night.slash(clara, "giveup")).public_text
    await night.click(clara, board, "Guess")
    assert "The Cows gave up" in (await night.slash(boris, "giveup")).public_text


@one_database
async def test_a_strangers_first_guess_does_not_spend_the_last_turn(night, anna, boris, clara):
    await anna_has_cracked_it_against_boris(night, anna, boris)
    held = await night.solve(clara, round=2)
    assert "to draw level" in private(held) and "cost nothing" in held.text
    await night.click(clara, held.original, "Play it")
    await night.posted(anna, "A draw")
