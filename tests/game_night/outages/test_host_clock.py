"""A host's clock may be wrong. Players' countdowns and Discord's deadline follow Discord's."""

import re
from types import SimpleNamespace

import pytest

from bot.service import clock as module
from bot.service.clock import Clock, Reading
from tests.playing import stored_game
from tests.wire import Seat

from ..night import DAY, HOUR, MINUTE, is_result, misses, moment, one_database, streak


@one_database
async def test_a_slow_host_runs_a_whole_race_and_stores_no_late_guess(own):
    discord, seat = own.discord, Seat()
    discord.host_clock_error = -70
    await own.start()
    board = await own.slash(seat, "newgame", mode="race", minutes=1)
    assert board.created + 59 <= moment(board.text) <= discord.now + 61
    assert re.search(r"clock is about \d+ s slow", own.bot.output)

    late = await discord.fire(seat, "guess", ago=4, code=own.secret(seat))
    await own.miss(seat)
    assert len(stored_game(own.database_url, seat)["moves"]) == 1 and not late.text
    await own.news(seat, 61, is_result)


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


@one_database
@pytest.mark.parametrize("error", [HOUR, 2 * DAY, 365 * DAY, -2 * DAY])
async def test_a_wrong_clock_ends_rates_turns_and_deletes_nothing(own, error):
    anna, boris, daily, gone = Seat(1), Seat(2), Seat(3, channel=3), Seat(4, channel=4, guild=2)
    own.go_to(10)
    await own.start()
    await own.settings(daily, daily_post="here")
    await own.solve_daily(daily)
    await own.next_post(daily)
    code = await own.open_daily(daily)
    await own.win_alone(gone)
    await own.discord.remove_guild(2)
    await own.duel(anna, boris, minutes=30)
    await own.guess(anna, "9012")
    await own.caught_up(anna)
    posts = own.discord.visible(daily)

    own.discord.host_clock_error = error
    await own.discord.until(lambda: "Switch on its time sync" in own.bot.output)
    # This ending takes a whole sweep, and the minute brings a tidying, all on the wrong clock.
    await own.slash(Seat(5, channel=5), "newgame", minutes=1)
    await own.news(Seat(5, channel=5), 2 * MINUTE, "Time is up")
    assert "Turn 1: **Player 2**" in await own.board(anna)
    own.discord.host_clock_error = 0

    assert "**Player 1** to guess" in (await own.guess(boris, "9012")).text
    assert streak(await own.guess(daily, code, command="daily")) == 2
    assert own.discord.visible(daily) == posts and own.rows("results", gone.guild_id)
    assert "#3" in (await own.next_post(daily)).text


@one_database
async def test_a_jump_counts_only_once_discord_has_confirmed_it(own):
    anna, boris = Seat(1), Seat(2)
    await own.start()
    await own.duel(anna, boris, minutes=30)
    await own.guess(anna, "9012")
    await own.caught_up(anna)
    own.discord.withholds_time, asked = True, own.discord.requests
    own.discord.host_clock_error = DAY
    await own.discord.until(lambda: own.discord.requests > asked + 1)
    assert "**Player 1** to guess" in (await own.guess(boris, "9012")).text


@one_database
@pytest.mark.parametrize("error", [-30 * DAY, 365 * DAY])
async def test_a_clock_that_is_put_right_during_sign_in_harms_nothing(own, monkeypatch, error):
    discord, seat = own.discord, Seat()
    own.go_to(10)
    await own.start()
    await own.solve_daily(seat)
    await own.slash(seat, "newgame")
    await own.kill()
    check_for_fault = discord._exposed

    def put_right(request):
        if request.path.endswith("/applications/@me"):
            discord.host_clock_error = 0
        return check_for_fault(request)

    # With a fault waiting, every request is checked for it.
    discord.host_clock_error, discord.slow_next = error, [0] * 20
    monkeypatch.setattr(discord, "_exposed", put_right)
    await own.start()
    daily = await own.slash(seat, "daily")
    assert "#1 " in daily.text and streak(daily) == 1 and "100 tries left" in await own.board(seat)
    assert discord.host_clock_error == 0 and "Mending" not in own.bot.output


@one_database
async def test_no_token_is_used_that_an_unconfirmed_jump_would_have_expired(own):
    seat = Seat()
    await own.start()
    started = await own.slash(seat, "newgame", mode="race", minutes=60)
    await own.caught_up(seat)
    own.discord.withholds_time = True
    guess = await own.discord.fire(seat, "guess", code=misses(own.secret(seat), 1)[0])
    own.advance(16 * MINUTE)
    guess.created = own.discord.now  # its own reply is not in question
    await own.posted(seat, "1 guess")
    assert started.expired_uses == 0


@one_database
async def test_a_fast_host_shows_true_countdowns_and_drops_only_late_guesses(own):
    discord, seat = own.discord, Seat()
    discord.host_clock_error = HOUR
    await own.start()
    board = await own.slash(seat, "newgame", minutes=5)
    assert board.created + 299 <= moment(board.text) <= discord.now + 301
    await discord.fire(seat, "guess", ago=4, code=own.secret(seat))
    await own.miss(seat)
    assert len(stored_game(own.database_url, seat)["moves"]) == 1


@pytest.fixture
def world(monkeypatch):
    """Discord's time is `now`. The host's is `error` off, and its steady clock stops in sleep."""
    world = SimpleNamespace(now=1e9 + 0.5, error=0, slept=0)
    world.time, world.monotonic = lambda: world.now + world.error, lambda: world.now - world.slept
    monkeypatch.setattr(module, "time", world)
    return world


def ask(clock, world):
    clock.told(int(world.now), Reading.now())


def started(world):
    """A clock after signing in, and one interaction that came with no delay."""
    clock = Clock()
    ask(clock, world)
    assert world.now - 1 < clock() <= world.now
    clock.age_of(world.now)
    return clock


@pytest.mark.parametrize("error", [0, 0.4, -600, 3600])
def test_the_host_s_error_changes_neither_the_time_nor_any_delay(world, caplog, error):
    world.error = error
    clock = started(world)
    assert [clock.age_of(world.now - delay) for delay in (4, 0, 600)] == [4, 0, 600]
    ask(clock, world)
    assert clock() == world.now and len(caplog.messages) == (abs(error) > 1)


@pytest.mark.parametrize("error", [2, 3600, -3600])
def test_a_false_jump_moves_nothing(world, error):
    clock = started(world)
    for world.error in error, 0:
        assert clock.is_in_doubt and clock() == world.now
        ask(clock, world)
        assert not clock.should_ask and clock() == world.now


@pytest.mark.parametrize("jump", [3600.25, -3600.25])
def test_a_true_jump_is_followed_exactly_once_it_is_confirmed(world, jump):
    clock, before = started(world), world.now
    world.now, world.slept = world.now + jump, jump
    assert clock.should_ask and clock() == before
    assert clock.at_latest() >= max(before, world.now - 1)
    ask(clock, world)
    assert clock() == clock.at_latest() == world.now


def test_an_answer_from_before_a_sleep_is_not_believed(world):
    clock, date, asked = started(world), int(world.now), Reading.now()
    world.now, world.slept = world.now + 3600, 3600
    clock.age_of(world.now)
    clock.told(date, asked)
    assert clock() == world.now and clock.should_ask


def test_a_steady_clock_that_drifts_ahead_is_put_back(world):
    clock = started(world)
    world.now, world.error, world.slept = world.now + 100, 2, -2
    assert clock.should_ask and not clock.is_in_doubt
    ask(clock, world)
    assert world.now - 1 < clock() <= world.now
