"""A moderator may look into a member's daily board, once nobody can still play its code."""

from dataclasses import replace

import pytest

from tests.wire import MODERATOR

from ..night import DAY, HOUR, MINUTE, labels, one_database, private


@pytest.fixture
def moderator(live):
    return live.seat(9, name="Mod", permissions=MODERATOR)


async def test_it_opens_to_a_moderator_alone_when_its_day_is_over(
    live, night, anna, boris, moderator, morning
):
    await night.solve_daily(anna, 3)
    code = night.daily_secret(anna)
    assert "once its day is over" in private(await night.slash(moderator, "review", player=anna))
    night.advance(DAY)
    await night.solve_daily(anna, 1)

    review = (await night.slash(moderator, "review", player=anna)).original
    assert review.ephemeral and "**Anna** · Daily code #1" in review.text
    assert "Cracked in 3 guesses" in review.text and f"`{code}`" in review.text
    elsewhere = replace(live.seat(9, guild=2), permissions=MODERATOR)
    for seat in boris, elsewhere:
        assert "are private" in private(await night.slash(seat, "review", player=anna))
    demoted = replace(moderator, permissions=boris.permissions)
    assert "has ended" in private(await night.click(demoted, review, "Details"))
    assert "Guess by guess" in private(await night.click(moderator, review, "Details"))


@one_database
async def test_it_stays_shut_while_somebody_plays_on_past_midnight(night, anna, boris, moderator):
    night.go_to(23.5)
    await night.solve_daily(anna)
    await night.open_daily(boris)
    night.advance(40 * MINUTE)
    assert "are private" in private(await night.slash(moderator, "review", player=anna))
    await night.solve_daily(boris)
    assert "Cracked in 1 guess" in private(await night.slash(moderator, "review", player=anna))


@one_database
async def test_a_channels_game_comes_first_and_leads_back_through_the_days(
    night, anna, boris, moderator, morning
):
    for guesses in 2, 3:
        await night.solve_daily(anna, guesses)
        night.advance(DAY + HOUR)
    await night.win_alone(anna, 4)
    assert labels((await night.slash(boris, "review", player=anna)).original) == [
        "Details",
        "Computer",
    ]
    review = (await night.slash(moderator, "review", player=anna)).original
    for day, guesses in (2, 3), (1, 2):
        review = (await night.click(moderator, review, f"Daily code #{day}")).original
        assert f"Cracked in {guesses} guesses" in review.text and f"#{day}" in review.text
    assert labels(review) == ["Details", "Computer"]
