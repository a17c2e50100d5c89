"""/review and the Review button."""

import re

import pytest

from bot.core import score

from .table import SECRET, buttons, codes, misses, one_database, prose, rows, says


def step(review, code: str) -> str:
    """What the review says under one guess."""
    return prose(review).split(f"`{code}`", 1)[1].split("\n\n")[0]


async def test_a_review_goes_through_each_guess_in_private(table, ana, ben):
    await table.start(ana)
    await table.guess(ana, "2345", "2346", SECRET)
    review = await table.run(ben, "review")
    assert review.ephemeral
    assert re.search(r"5,?040\D+360\b", step(review, "2345"))
    assert "ruled" not in step(review, "2345")
    assert re.search(r"360\D+120\b", step(review, "2346"))
    assert re.search(r"\d\.\d+.*best.*`\d{4}`", step(review, "2346"), re.IGNORECASE | re.DOTALL)
    assert re.search(r"clue 1\b.*ruled", step(review, "2346"))
    assert says(review, "skill", "luck")


async def test_a_review_shows_how_the_computer_would_have_cracked_the_secret(table, ana):
    await table.start(ana)
    await table.guess(ana, "2345")
    review = await table.press(ana, await table.run(ana, "giveup"), "Review")
    assert review.ephemeral
    assert says(review, "computer")
    line = rows(review)[1:]
    assert line[-1].code == SECRET
    assert len(line) <= 7
    assert all((row.bulls, row.cows) == score(SECRET, row.code) for row in line)


async def test_a_first_guess_that_wins_is_luck_and_exactly_judged(table, ana):
    await table.start(ana)
    await table.guess(ana, SECRET)
    review = await table.run(ana, "review")
    assert says(review, "luck: good", "flawless")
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
    assert codes(await table.run(ana, "review"))[0] == "4567"
    assert codes(await table.press(ana, first, "Review"))[0] == SECRET


async def test_a_review_during_a_live_game_says_that_it_is_of_the_one_before(table, ana):
    await table.start(ana)
    await table.guess(ana, SECRET)
    await table.start(ana, "4567")
    review = await table.run(ana, "review")
    assert re.search(r"(previous|last|earlier) game|ended", prose(review), re.IGNORECASE)


async def test_after_a_race_anyones_board_can_be_reviewed(table, ana, ben, cyd):
    await table.start(ana, mode="race")
    await table.guess(ben, "4567", SECRET)
    await table.guess(ana, "2345", "6789", SECRET)
    table.discord.advance(3 * 60)
    assert codes(await table.run(ana, "review"))[:3] == ["2345", "6789", SECRET]
    theirs = await table.run(ana, "review", player=ben)
    assert says(theirs, "Ben")
    assert codes(theirs)[:2] == ["4567", SECRET]
    assert says(await table.run(ana, "review", player=cyd), "no guesses")
    assert says(await table.run(cyd, "review"), "Ben")


async def test_a_game_without_guesses_has_nothing_to_review(table, ana):
    await table.start(ana)
    assert "Review" not in buttons(await table.run(ana, "giveup"))
    assert says(await table.run(ana, "review"), "no guesses")


@one_database
async def test_a_long_review_is_paged(table, ana):
    await table.start(ana, "987", preset="easy")
    played = [*misses(19, "987"), "987"]
    await table.guess(ana, *played)
    page = await table.run(ana, "review")
    seen = set(rows(page))
    while "Next" in buttons(page):
        seen |= set(rows(await table.press(ana, page, "Next")))
    assert {(row.number, row.code) for row in seen} >= set(enumerate(played, 1))
