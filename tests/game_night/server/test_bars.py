"""A bar wins its moderator nothing, and is called what it is."""

import re
from dataclasses import replace

import pytest

from tests.wire import MODERATOR

from ..night import DAY, FIRST_CODE, SECOND_CODE, labels, line, one_database, private
from ..test_teams import FOR_BULLS, begun

pytestmark = one_database


@pytest.fixture
def mo(live):
    return live.seat(9, name="Mo", permissions=MODERATOR)


async def test_barring_ones_opponent_stops_a_duel_or_a_team_game(night, anna, boris, clara, mo):
    await night.duel(anna, mo)
    await night.guess(anna, SECOND_CODE)
    assert "out of that game too" in private(await night.moderate(mo, "bar", member=anna))
    await night.posted(mo, "**Mo**, a moderator, stopped the game")

    there = [replace(seat, channel=seat.channel + 1) for seat in (boris, clara, mo)]
    await begun(night, there[:2], there[2:])
    await night.guess(there[0], FOR_BULLS)
    await night.moderate(mo, "bar", member=boris)
    await night.posted(there[0], "**Mo**, a moderator, stopped the game")
    assert not night.rows("results", mo.guild_id)


async def test_a_racing_moderator_goes_out_with_the_rival_and_the_rest_race_on(
    night, anna, boris, clara, mo
):
    await night.slash(anna, "newgame", rounds=2)
    for seat, guesses in (anna, 1), (mo, 2), (boris, 3), (clara, 4):
        await night.solve(seat, guesses)
    assert "out of that game too" in private(await night.moderate(mo, "bar", member=anna))
    await night.moderate(mo, "unbar", member=anna)
    await night.results(boris)
    for seat in anna, mo:
        assert "Rejoin" not in labels((await night.slash(seat, "board")).original)
        assert "A bar has taken you out" in private(await night.slash(seat, "hint"))
    podium = (await night.play_round({boris: 3, clara: 4}, round=2)).text
    assert "**Boris** wins" in podium and "1105" in line(podium, "🥇")
    assert all("Taken out by a moderator" in line(podium, name) for name in (" Anna", "❌ Mo"))
    assert await night.rating(mo) is await night.rating(anna) is None


@pytest.mark.parametrize("game", ["challenge", "accepted", "duel", "race"])
async def test_a_bar_is_not_reported_as_the_players_own_choice(night, anna, boris, mo, game):
    if game == "race":
        await night.slash(boris, "newgame", mode="race")
    else:
        await getattr(night, game)(anna, boris)
    if game == "duel":
        await night.guess(anna, "9012")
    assert "that game too" not in private(await night.moderate(mo, "bar", member=boris))
    ending = (await night.posted(mo, "Boris was taken out by a moderator")).text
    assert not re.search("declined|withdrew|gave up|left", ending, re.IGNORECASE)
    assert ("**Anna** wins" in ending) == (game == "duel")


async def test_a_barred_racer_does_not_get_their_place_back_by_erasing(night, anna, boris, mo):
    await night.slash(anna, "newgame", mode="race")
    await night.solve(anna)
    await night.solve(boris, 2)
    await night.moderate(mo, "bar", member=anna)
    await night.erase(anna)
    assert "**Boris** wins" in (await night.results(boris)).text


async def test_nobody_bars_or_unbars_themself(night, anna, mo):
    await night.duel(mo, anna)
    await night.guess(mo, "9012")
    assert "yourself" in private(await night.moderate(mo, "bar", member=mo))
    assert "**Anna** wins" in (await night.guess(anna, FIRST_CODE)).text
    await night.moderate(anna, "bar", member=mo)
    assert "yourself" in private(await night.moderate(mo, "unbar", member=mo))
    assert "barred you" in private(await night.slash(mo, "newgame"))


async def test_lifting_a_bar_gives_back_the_daily_reminder_however_long_it_was(
    night, anna, boris, mo, morning
):
    await night.settings(mo, daily_post="here")
    await night.click(anna, await night.next_post(mo), "Remind me")
    await night.moderate(mo, "bar", member=anna)
    for _ in range(2):
        await night.solve_daily(boris)
        assert not (await night.news(mo, 5 * DAY, "Today brings code")).notified
    await night.solve_daily(boris)
    await night.moderate(mo, "unbar", member=anna)
    assert (await night.next_post(mo)).notified == {anna.user_id}


async def test_a_moderator_cannot_come_in_after_thinning_the_field(live, night, anna, boris, mo):
    starter, leaver = (live.seat(n, name="Mod", permissions=MODERATOR) for n in (7, 8))
    clara, dev = live.seat(3), live.seat(4)
    board = (await night.slash(starter, "newgame", rounds=2)).original
    for seat in anna, boris, clara, dev, leaver:
        await night.miss(seat)
    await night.click(leaver, board, "Leave match")
    for moderator, racer in (mo, anna), (starter, boris), (leaver, clara):
        await night.moderate(moderator, "bar", member=racer)
        assert "A bar has taken you out" in private(await night.click(moderator, board, "Guess"))

    bull, *cows, there = (live.seat(n, channel=2) for n in (11, 12, 13, 14, 9))
    await begun(night, [bull], cows)
    await night.moderate(there, "bar", member=cows[0])
    assert "A bar has taken you out" in private(await night.guess(there, "0123"))
    await night.moderate(bull, "bar", member=cows[1])
    await night.posted(bull, "a moderator, stopped the game")
