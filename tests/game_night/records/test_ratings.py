import asyncio
import re

import pytest
from openskill.models import PlackettLuce

from ..night import FIRST_CODE, MINUTE, SECOND_CODE, WAIT_FOR_NEWCOMERS, line, one_database


def shown(podium: str, name: str) -> tuple[int, int]:
    """The new rating and its change, beside a name."""
    rating, change = re.search(r"(\d+) \(([+-]\d+)\)", line(podium, name)).groups()
    return int(rating), int(change)


async def test_ratings_are_openskills(night, anna, boris):
    await night.race({anna: 1, boris: 2})
    model = PlackettLuce()
    expected = model.rate([[model.rating()], [model.rating()]], ranks=[1, 2])
    stored = {row.player: (row.mu, row.sigma) for row in night.rows("members", anna.guild_id)}
    for seat, (rating,) in zip((anna, boris), expected, strict=True):
        assert stored[seat.user_id] == pytest.approx((rating.mu, rating.sigma))


@one_database
async def test_podiums_of_races_duels_and_matches_show_the_change(night, anna, boris):
    podiums = [(await night.race({anna: 1, boris: 2})).text]
    podiums.append((await night.win_duel(anna, boris)).text)
    await night.race({anna: 1, boris: 2}, rounds=2)
    podiums.append((await night.play_round({anna: 1, boris: 1}, round=2)).text)
    for seat, sign in (anna, 1), (boris, -1):
        before = 1000
        for podium in podiums:
            rating, change = shown(podium, seat.name)
            assert change * sign > 0 and rating == before + change
            before = rating
        assert await night.rating(seat) == before


@pytest.mark.parametrize(
    ("options", "rated"),
    [
        ({"preset": "colors"}, True),
        ({"tries": 5, "minutes": 3}, True),
        ({"length": 5}, False),
        ({"symbols": 9}, False),
    ],
    ids=str,
)
async def test_only_unchanged_presets_are_rated(night, anna, boris, options, rated):
    await night.race({anna: 1, boris: 2}, **options)
    assert (await night.rating(anna) is not None) == rated
    assert await night.record(anna) == (1, 1)


async def test_open_games_daily_codes_and_lone_races_are_not_rated(night, anna, boris, morning):
    await night.slash(anna, "newgame")
    await night.miss(boris)
    await night.solve(anna)
    await night.solve_daily(anna)
    await night.race({anna: 1})
    await night.race({anna: 1}, rival="easy")
    assert await night.rating(anna) is await night.rating(boris) is None


async def test_the_computer_is_never_rated_and_moves_nobodys_rating(live, night, anna, boris):
    await night.slash(anna, "newgame", mode="race", rival="perfect")
    await night.play_round({boris: 9, anna: 1})
    control = live.seat(1, guild=2)
    await night.race({control: 1, live.seat(2, guild=2): 2})
    assert await night.rating(anna) == await night.rating(control)
    assert "Computer" not in await night.leaders(anna, "rating") + await night.leaders(anna, "wins")


@one_database
async def test_leaving_or_timing_out_of_a_race_is_a_loss(night, anna, boris, clara):
    await night.slash(anna, "newgame", mode="race")
    await night.miss(boris)
    await night.miss(clara)
    await night.slash(boris, "giveup")
    await night.solve(anna, 3)
    night.advance(10 * MINUTE)
    await night.posted(anna, "**Anna** wins")
    assert await night.rating(boris) == await night.rating(clara) < 1000 < await night.rating(anna)
    assert await night.record(boris) == await night.record(clara) == (1, 0)


async def test_a_starter_who_never_guessed_is_not_rated(night, anna, boris, clara):
    await night.slash(anna, "newgame", mode="race")
    await night.solve(boris, 1)
    await night.solve(clara, 2)
    assert "Anna" not in (await night.results(anna)).text
    assert await night.rating(anna) is None
    assert await night.rating(boris) > await night.rating(clara)


async def take_hint(night, seat):
    await night.click(seat, (await night.slash(seat, "hint")).original, "agree")


async def test_an_assisted_solver_is_rated_as_one_who_did_not_solve(night, anna, boris, clara):
    await night.slash(anna, "newgame", mode="race")
    await take_hint(night, anna)
    await night.miss(clara)
    await night.slash(clara, "giveup")
    podium = await night.play_round({anna: 1, boris: 5})
    assert line(podium.text, "Anna").startswith("🥈") and "rated as not solving" in podium.text
    assert await night.rating(anna) == await night.rating(clara) < 1000 < await night.rating(boris)


@one_database
async def test_a_hint_and_giving_up_dodge_no_loss(night, anna, boris):
    await night.slash(anna, "newgame", mode="race")
    await night.miss(anna)
    await night.solve(boris)
    await take_hint(night, anna)
    await night.slash(anna, "giveup")
    await night.results(anna)
    assert (await night.rating(anna), await night.rating(boris)) == (895, 1105)


@one_database
async def test_five_newcomers_gain_in_the_order_of_their_places(live, night):
    names = "Anna", "Boris", "Clara", "Dora", "Emil"
    seats = [live.seat(n, name=name) for n, name in enumerate(names, 1)]
    # Two who crack their codes at the first guess have taken no time, and so tie.
    podium = await night.race(dict(zip(seats, (1, 1, 3, 4, 5), strict=True)))
    assert [shown(podium.text, name)[1] for name in names] == [79, 79, 0, -53, -105]


async def test_simultaneous_and_repeated_endings_write_results_once(night, anna, boris):
    await night.duel(anna, boris)
    await night.guess(anna, SECOND_CODE)
    endings = await asyncio.gather(
        night.guess(boris, FIRST_CODE), night.slash(boris, "giveup"), night.slash(anna, "giveup")
    )
    (ending,) = (reply for reply in endings if reply.public_text)
    await night.discord.replay(ending)
    for seat in anna, boris:
        assert await night.rating(seat) == shown(ending.text, seat.name)[0]
    assert len(night.rows("results", anna.guild_id)) == 2


async def test_races_ending_together_in_two_channels_both_move_the_rating(live, night):
    tables = [(live.seat(1, channel=n), live.seat(2, channel=n)) for n in (1, 2)]
    for winner, loser in tables:
        await night.slash(winner, "newgame", mode="race")
        await night.miss(winner)
        await night.solve(loser, 3)
    night.advance(WAIT_FOR_NEWCOMERS)
    await asyncio.gather(*(night.solve(winner) for winner, _ in tables))
    control = live.seat(1, guild=2)
    for _ in tables:
        await night.race({control: 1, live.seat(2, guild=2): 2})
    assert await night.rating(tables[0][0]) == await night.rating(control)
