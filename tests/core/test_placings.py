"""Who wins a race in which each racer has their own code and their own clock."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.core.codes import PRESETS
from bot.core.game import COMPUTER, Act, Person, Place
from bot.core.modes import MODES, make_rules
from bot.core.modes.racing.seats import codes_of_seat
from bot.core.rules import Options
from bot.core.scoring import score
from bot.embeds.modes import EMBEDS
from tests.game_night.night import line, misses

from . import acting
from .acting import act, settle

RACE = MODES["race"]
ANNA, BORIS, CLARA = (Person(n, name) for n, name in enumerate(["Anna", "Boris", "Clara"], 1))
COMPUTERS = "1234"


def start(computer_takes=0, **options):
    rules = make_rules(Options("race", rival="easy" if computer_takes else None, **options))
    game = acting.start(1, Place(9, 9, 8), rules, (COMPUTERS,) * rules.rounds, (ANNA,), 0)
    plan = (*misses(COMPUTERS, max(0, computer_takes - 1)), COMPUTERS)
    game = replace(game, plans=(plan,) * rules.rounds if computer_takes else ())
    return RACE.dealt(game, Random(1))


def solve(game, person, *times):
    """Guess at each of these times, and crack the code with the last."""
    game = act(game, "enter", person, times[0])
    secret = game.secret_of(person.id, game.round)
    for code, now in zip((*misses(secret, len(times) - 1), secret), times, strict=True):
        game = act(game, "guess", person, now, code)
    return game


def places(game):
    return [(one.player.id, one.rank) for one in RACE.board(game, None).placings]


def podium(game):
    return EMBEDS["race"].screen(RACE.board(game, None)).text


def test_seats_and_rounds_get_codes_that_say_nothing_of_each_other():
    space = PRESETS["easy"].changed(symbols=3)  # six codes
    draws = [[codes_of_seat(str(n), seat, space, 2) for seat in (0, 1)] for n in range(7200)]
    for pairs in [(a[0], b[0]) for a, b in draws], [a for a, _b in draws]:
        counts = Counter(pairs).values()
        assert len(counts) == 36 and 150 < min(counts) <= max(counts) < 250


def test_arriving_late_costs_nothing_and_ratings_follow_the_places():
    game = solve(solve(solve(start(), ANNA, 1, 61), CLARA, 62, 63, 64), BORIS, 120, 170)
    game = settle(game, 180)
    assert places(game) == [(BORIS.id, 1), (ANNA.id, 2), (CLARA.id, 3)]
    assert [(one.won, one.rank) for one in RACE.results(game)] == [(1, 1), (0, 2), (0, 3)]
    shown = [line(podium(game), person.name).partition("⏱")[2] for person in (BORIS, ANNA, CLARA)]
    assert shown == ["0:50", "1:00", ""]


@pytest.mark.parametrize(
    ("slower", "shown"), [(30.4, ["0:30.0", "0:30.4"]), (30.01, ["0:30.00", "0:30.01"])]
)
def test_times_are_shown_as_finely_as_it_takes_to_tell_them_apart(slower, shown):
    game = settle(solve(solve(start(), ANNA, 0, 30), BORIS, 40, 40 + slower), 180)
    assert [line(podium(game), name).partition("⏱")[2] for name in ("Anna", "Boris")] == shown


def test_equal_guesses_in_equal_time_share_a_place():
    game = settle(solve(solve(start(), ANNA, 0.1, 30.1), BORIS, 40.7, 70.7), 180)
    assert places(game) == [(ANNA.id, 1), (BORIS.id, 1)] and "⏱" not in podium(game)


def test_a_tie_with_the_computer_stays_a_tie_and_pushes_nobody_down():
    game = solve(solve(start(computer_takes=2), ANNA, 0, 50), BORIS, 60, 160)
    game = settle(solve(game, CLARA, 161, 162, 163), 180)
    assert places(game) == [(ANNA.id, 1), (COMPUTER, 1), (BORIS.id, 2), (CLARA.id, 4)]
    assert "⏱" not in line(podium(game), "Computer")


def test_giving_up_early_gains_no_time_in_a_match():
    game = start(rounds=2, minutes=5)
    for person, quits_at in (ANNA, 200), (BORIS, 201):
        game = act(game, "guess", person, quits_at - 190, "9876")
    game = act(act(game, "give_up", BORIS, 12), "give_up", ANNA, 200)
    game = solve(solve(settle(game, 230), ANNA, 231, 241), BORIS, 242, 262)
    assert places(game) == [(ANNA.id, 1), (BORIS.id, 2)]


@pytest.mark.parametrize("mode", ["race", "puzzle"])
def test_an_outage_is_taken_off_the_clock(mode):
    rules = make_rules(Options(mode))
    game = acting.start(1, Place(9, 9, 8), rules, (COMPUTERS,), (ANNA,), 0)
    if mode == "puzzle":
        game = replace(game, riddles=((("9875", score(COMPUTERS, "9875")),),))
    game = act(MODES[mode].dealt(game, Random(1)), "guess", ANNA, 10, "9876")
    late = Act(ANNA, 130, game.secret_of(ANNA.id, 1), downtime=lambda since: 100 * (since < 20))
    game = MODES[mode].actions["guess"].rule(game, late)
    assert game.player(ANNA.id).in_round(1).seconds == {"race": 20, "puzzle": 30}[mode]


def test_a_race_from_before_own_codes_keeps_its_ties():
    rules = make_rules(Options("race"))
    game = acting.start(1, Place(9, 9, 8), rules, (COMPUTERS,), (ANNA,), 0)
    game = settle(solve(solve(game, ANNA, 0, 30), BORIS, 40, 45), 180)
    assert places(game) == [(ANNA.id, 1), (BORIS.id, 1)]
