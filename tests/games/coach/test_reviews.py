"""/review and the Review button."""

import re

import pytest

from bot.core import score
from tests.wire.state import APP_ID, Seat

from ..table import SECRET, buttons, codes, misses, one_database, prose, rows, says


class TheBot(Seat):
    user_id = APP_ID


def listed(summary) -> list[str]:
    """The codes that a summary grades."""
    return re.findall(r"^`\d+` `(\w+)`", summary.text, re.MULTILINE)


async def test_a_review_opens_in_private_on_a_summary_with_details_a_tap_away(table, ana, ben):
    await table.start(ana)
    await table.guess(ana, "2345", "2346", SECRET)
    review = await table.run(ben, "review")
    assert review.ephemeral
    assert says(review, "Cracked in 3 guesses", "skill", "luck", "5040", "→ 360", "→ 120")
    assert listed(review) == ["2345", "2346", SECRET]
    assert says(review, "**Guess 2** `2346`", "Better")
    details = await table.press(ben, review, "Details")
    assert says(details, "360 → 120")
    assert codes(details)[:2] == ["2345", "2346"]
    assert listed(await table.press(ben, details, "Summary")) == ["2345", "2346", SECRET]


async def test_a_review_shows_how_the_computer_would_have_cracked_the_secret(table, ana):
    await table.start(ana)
    await table.guess(ana, "2345")
    review = await table.press(ana, await table.run(ana, "giveup"), "Review")
    assert review.ephemeral
    assert says(review, "Not cracked after 1 guess", "too few guesses")
    line = rows(await table.press(ana, review, "Computer"))
    assert line[-1].code == SECRET
    assert len(line) <= 7
    assert all((row.bulls, row.cows) == score(SECRET, row.code) for row in line)


async def test_a_first_guess_that_wins_is_luck_and_not_skill(table, ana):
    await table.start(ana)
    await table.guess(ana, SECRET)
    review = await table.run(ana, "review")
    assert says(review, "luck: good", "too few guesses", "1 in 5040")
    assert not says(review, "estimate")


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_a_live_game_cannot_be_reviewed(table, ana, mode):
    await table.start(ana, mode=mode)
    await table.guess(ana, "0123")
    refusal = await table.run(ana, "review")
    assert refusal.ephemeral
    assert says(refusal, "ended")
    assert rows(refusal) == []


async def test_review_takes_the_latest_ended_game_and_a_button_its_own(table, ana):
    await table.start(ana)
    first = await table.guess(ana, SECRET)
    await table.start(ana, "4567")
    await table.guess(ana, "4567")
    await table.start(ana, "9352")
    await table.guess(ana, "9351")
    assert listed(await table.run(ana, "review")) == ["4567"]
    assert listed(await table.press(ana, first, "Review")) == [SECRET]


async def test_a_review_during_a_live_game_says_that_it_is_of_the_one_before(table, ana):
    await table.start(ana)
    await table.guess(ana, SECRET)
    await table.start(ana, "4567")
    review = await table.run(ana, "review")
    assert "An earlier game: **Bulls and Cows**, which ended (time)." in prose(review)


async def test_after_a_race_anyones_board_can_be_reviewed(table, ana, ben, cyd):
    await table.start(ana, mode="race")
    await table.guess(ben, "4567", SECRET)
    await table.guess(ana, "2345", "6789", SECRET)
    table.discord.advance(3 * 60)
    assert listed(await table.run(ana, "review")) == ["2345", "6789", SECRET]
    theirs = await table.run(ana, "review", player=ben)
    assert says(theirs, "Ben")
    assert listed(theirs) == ["4567", SECRET]
    assert says(await table.run(ana, "review", player=cyd), "no guesses")
    assert says(await table.run(cyd, "review"), "Ben")


async def test_a_game_without_guesses_has_nothing_to_review(table, ana):
    await table.start(ana)
    assert "Review" not in buttons(await table.run(ana, "giveup"))
    assert says(await table.run(ana, "review"), "no guesses")


@one_database
async def test_on_a_shared_board_a_player_gets_their_own_guesses(table, ana, ben, cyd):
    await table.start(ana)
    for seat, code in ((ana, "2345"), (ben, "6789"), (ana, SECRET)):
        await table.guess(seat, code)
    everyones = await table.run(ana, "review")
    named = re.findall(r"^`\d+` .* · (\w+)$", everyones.text, re.MULTILINE)
    assert named == ["Ana", "Ben", "Ana"]
    assert rows(await table.press(ana, everyones, "Details"))[0].who == "· Ana"
    theirs = await table.run(ana, "review", player=ben)
    assert says(theirs, "Ben", "shared board")
    assert listed(theirs) == ["6789"]
    details = await table.press(ana, theirs, "Details")
    assert [(row.number, row.code) for row in rows(details)] == [(2, "6789")]
    for absent in (cyd, table.seat(4, bot=True), TheBot(bot=True)):
        assert says(await table.run(ana, "review", player=absent), "made no guesses")


@one_database
async def test_naming_the_bot_reviews_the_computer_that_played(table, ana):
    await table.start(ana, None, mode="race", rival="perfect")
    secret = table.secret(ana)
    await table.guess(ana, *misses(1, secret), secret)
    table.discord.advance(3 * 60)
    review = await table.run(ana, "review", player=TheBot(bot=True))
    assert says(review, "**🤖 Computer**")
    assert listed(review)[0] == table.stored(ana)["plans"][0][0]


@one_database
async def test_another_persons_daily_board_is_refused_as_private(table, ana, ben):
    for seat in (ana, ben):
        await table.run(seat, "daily", code="0123")
    assert says(await table.run(ana, "review", player=ben), "daily boards are private")


@one_database
async def test_a_long_review_is_paged_and_posted_buttons_keep_their_place(table, ana):
    await table.start(ana, "987", preset="easy")
    played = [*misses(11, "987"), "987"]
    await table.guess(ana, *played)
    page = await table.press(ana, await table.run(ana, "review"), "Details")
    seen = rows(page)
    while "Next" in buttons(page):
        seen += rows(await table.press(ana, page, "Next"))
    assert [(row.number, row.code) for row in seen] == list(enumerate(played, 1))
    assert re.search(r"Page (\d) of \1", page.text)

    (summary,) = (control for control in page.controls if control["label"] == "Summary")
    assert re.fullmatch(r"review_page:\d+:1:0\.", summary["custom_id"])
    summary["custom_id"] += "1"
    assert 9 in [row.number for row in rows(await table.press(ana, page, "Summary"))]


async def test_with_no_slip_to_show_the_lesson_is_the_deduction_that_was_there(table, ana):
    await table.start(ana)
    await table.guess(ana, "2345", "6789", SECRET)
    review = await table.run(ana, "review")
    assert says(review, "To be seen before guess 3", "↳ `01` `2345`", "↳ `02` `6789`")
    assert says(review, "So `0 1` are in.")


async def test_a_missed_deduction_needs_no_step_that_the_page_does_not_show(table, ana):
    await table.start(ana, "3874")
    await table.guess(ana, "2107", "8914", "8245", "0384", "7563", "3874")
    page = await table.press(ana, await table.run(ana, "review"), "Details")
    texts = [page.text]
    while "Next" in buttons(page):
        texts.append((await table.press(ana, page, "Next")).text)
    known = re.findall(r"We know: (.*?)\. ", " ".join(texts))
    assert len(texts) > 1 and all(re.search(r"\(clue \d\)$", facts) for facts in known)


@one_database
async def test_on_a_shared_board_the_lesson_says_whose_guess_it_was(table, ana, ben):
    await table.start(ana)
    for seat, code in ((ana, "2345"), (ben, "5432"), (ana, SECRET)):
        await table.guess(seat, code)
    assert says(await table.run(ana, "review"), "**Guess 2** `5432` · Ben")
