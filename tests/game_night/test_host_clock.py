"""A host's clock may be wrong. Players' countdowns and Discord's deadline follow Discord's."""

import re
from types import SimpleNamespace

import pytest

from bot.service import clock as module
from bot.service.clock import Clock
from tests.playing import stored_game
from tests.wire import Seat

from .night import HOUR, moment, one_database


@one_database
async def test_a_slow_host_runs_a_whole_race_and_stores_no_late_guess(own):
    discord, seat = own.discord, Seat()
    discord.host_clock_error = -70
    await own.start()
    board = await own.slash(seat, "newgame", mode="race", minutes=1)
    assert 50 < moment(board.text) - discord.now < 61
    assert re.search("clock is about (69|70) s slow", own.bot.output)

    late = await discord.fire(seat, "guess", ago=4, code=own.secret(seat))
    await own.miss(seat)
    assert len(stored_game(own.database_url, seat)["moves"]) == 1 and not late.text
    await own.news(seat, 61, "code was")


@one_database
async def test_a_slow_clock_is_known_from_the_start(own):
    """As on a Raspberry Pi, whose clock stands still while it is off."""
    anna, boris, alone = Seat(1), Seat(2), Seat(3, channel=3)
    await own.start()
    await own.slash(alone, "newgame")
    await own.duel(anna, boris)
    await own.guess(anna, "9012")
    await own.kill()
    own.advance(HOUR)
    own.discord.host_clock_error = -HOUR
    await own.start()

    await own.discord.fire(alone, "guess", ago=5, code=own.secret(alone))
    await own.posted(anna, "counts for nobody")
    assert stored_game(own.database_url, alone)["moves"] == []


@pytest.fixture
def world(monkeypatch):
    """Discord's time is `now`. The host's is `error` off, and its steady clock stops in sleep."""
    world = SimpleNamespace(now=1e9, error=0, slept=0)
    world.time, world.monotonic = lambda: world.now + world.error, lambda: world.now - world.slept
    monkeypatch.setattr(module, "time", world)
    return world


def test_a_right_clock_is_left_alone(world, caplog):
    clock = Clock()
    for delay in 0.1, -0.3, 2.9:
        clock.answered(clock.arrived(world.now - delay))
    clock.arrived(world.now - 600)  # replayed after a resume, and never answered
    assert clock() == world.now and not caplog.messages


def test_the_quickest_interaction_sets_a_slow_clock_with_one_warning(world, caplog):
    clock, world.error = Clock(), -60
    for delay in 2, 0.25, 1:
        clock.answered(clock.arrived(world.now - delay))
    assert clock() == world.now - 0.25 and len(caplog.messages) == 1

    world.now, world.slept = world.now + 3600, 3600
    assert clock() == world.now - 0.25


def test_a_clock_that_is_put_right_ends_no_game_early(world):
    clock, world.error = Clock(), -600
    clock.arrived(world.now - 1)
    world.error = 0
    assert clock() == world.now


def test_a_clock_that_creeps_right_is_followed(world):
    clock, world.error = Clock(), -60
    clock.arrived(world.now)
    world.error, world.slept = -50, -10  # time sync speeds up the steady clock too
    clock.answered(clock.arrived(world.now))
    assert clock() == world.now


def test_a_fast_clock_is_reported_and_never_turned_back(world, caplog):
    clock, world.error = Clock(), 60
    clock.answered(clock.arrived(world.now))
    assert clock() == world.now + 60 and "60 s fast" in caplog.text
