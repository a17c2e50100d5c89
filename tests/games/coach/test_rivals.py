"""Races against the computer."""

import re

import pytest

from bot.core import score
from bot.core.game import COMPUTER

from ..table import MINUTE, codes, deadline, line_of, misses, prose, says


def rival_moves(table, seat) -> list[list]:
    return [move for move in table.stored(seat)["moves"] if move[0] == COMPUTER]


@pytest.mark.parametrize("level", ["easy", "normal", "perfect"])
async def test_one_person_can_race_the_computer_in_a_dm(table, level):
    alone = table.seat(guild=None, name="Ana")
    public = await table.start(alone, None, mode="race", rival=level)
    assert says(public, "Computer", level)
    secret = table.secret(alone)
    await table.guess(alone, secret)
    podium, (secret,) = await table.podium(alone), table.stored(alone)["secrets"]
    assert line_of(podium, "Ana").startswith("🥇")
    assert line_of(podium, "Computer")

    moves = rival_moves(table, alone)
    assert len({code for _who, code, *_ in moves}) == len(moves) > 0
    assert all(score(secret, code) == (bulls, cows) for _who, code, bulls, cows, *_ in moves)


async def test_the_rival_is_paced_by_the_furthest_human(table, ana, ben):
    await table.start(ana, None, mode="race", rival="easy")
    wrong = misses(2, table.secret(ana))
    table.discord.advance(MINUTE)
    await table.guess(ana, "12")
    assert rival_moves(table, ana) == []
    assert codes(await table.guess(ana, wrong[0])) == wrong[:1]
    await table.guess(ben, wrong[0])
    await table.guess(ana, wrong[0])
    assert len(rival_moves(table, ana)) == 1


async def test_the_rivals_solve_starts_no_countdown_and_shows_no_code(table, ana):
    public = await table.start(ana, None, mode="race", rival="perfect")
    ends, secret = deadline(public), table.secret(ana)
    own = await table.guess(ana, *misses(7, secret))
    assert codes(own) == misses(7, secret)
    await table.shows(public, "Computer.*solved")
    assert deadline(own) == deadline(public) == ends
    assert not re.search(r"\d{4}", prose(public))

    await table.guess(ana, secret)
    podium = await table.podium(ana)
    assert [line_of(podium, name)[0] for name in ("Computer", "Ana")] == ["🥇", "🥈"]


async def test_the_rival_plays_on_to_the_end_when_its_opponent_gives_up(table, ana):
    await table.start(ana, None, mode="race", rival="perfect")
    secret = table.secret(ana)
    await table.guess(ana, *misses(1, secret))
    await table.run(ana, "giveup")
    podium = await table.podium(ana)
    assert line_of(podium, "Computer").startswith("🥇")
    assert says(await table.press(ana, podium, "Play again"), "Computer", "perfect")


@pytest.mark.parametrize(("preset", "proven"), [("classic", True), ("super", False)])
async def test_perfect_is_called_best_known_where_no_optimum_is_proven(table, ana, preset, proven):
    public = await table.start(ana, None, mode="race", rival="perfect", preset=preset)
    assert says(public, "best", "known") != proven
