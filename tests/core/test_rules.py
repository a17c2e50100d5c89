from collections import Counter
from random import Random

import pytest

from bot.core.codes import PRESETS
from bot.core.codes.digits import Digits
from bot.core.codes.space import OutOfRange, TooFewSymbols
from bot.core.codes.words import NotForWords
from bot.core.game import Person, Place
from bot.core.modes import MODES, WrongMode, make_rules
from bot.core.modes.duel import OneOpponentNeeded
from bot.core.rules import Options
from tests.core import acting

from .acting import guess


def test_the_presets_have_their_sizes():
    assert {name: space.size for name, space in PRESETS.items()} == {
        "classic": 5040,
        "easy": 720,
        "digits": 10_000,
        "colors": 256,
        "mastermind": 1296,
        "super": 32_768,
        "baseball": 504,
        "words": 991,
    }


@pytest.mark.parametrize(
    ("options", "mode", "tries", "minutes"),
    [
        (Options(), "open", 100, None),
        (Options("race"), "race", 12, 10),
        (Options(rounds=3), "race", 12, 10),
        (Options(rival="easy"), "race", 12, 10),
        (Options(opponent=True, tries=5), "duel", 5, 3),
        (Options("puzzle", rounds=2), "puzzle", 3, 10),
    ],
)
def test_defaults(options, mode, tries, minutes):
    rules = make_rules(options)
    assert (rules.mode, rules.tries, rules.minutes) == (mode, tries, minutes)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        (Options(length=6, symbols=5), TooFewSymbols),
        (Options(preset="colors", length=5, repeats=False), TooFewSymbols),
        (Options(preset="colors", symbols=9), OutOfRange),
        (Options(length=7), OutOfRange),
        (Options(preset="words", length=3), OutOfRange),
        (Options(preset="words", symbols=10), NotForWords),
        (Options(preset="words", repeats=True), NotForWords),
        (Options("puzzle", rival="easy"), WrongMode),
        (Options(tries=0), OutOfRange),
        (Options("open", rival="easy"), WrongMode),
        (Options(opponent=True, rounds=2), WrongMode),
        (Options(opponent=True, rival="easy"), OneOpponentNeeded),
    ],
)
def test_impossible_rules(options, refusal):
    with pytest.raises(refusal):
        make_rules(options)


@pytest.mark.parametrize("repeats", [False, True])
def test_every_code_is_drawn_about_equally_often(repeats):
    space, random = Digits(3, "012", repeats), Random(1)
    drawn = Counter(space.draw(random) for _ in range(1000 * space.size))
    assert len(drawn) == space.size
    assert 850 < min(drawn.values()) <= max(drawn.values()) < 1150


def test_printing_a_game_or_a_board_shows_no_code():
    ana = Person(1, "Ana")
    game = acting.start(7, Place(1, 1, 1), make_rules(Options()), ("9876",), (ana,), 0)
    game = guess(game, ana, "9876", 1)
    assert "9876" not in f"{game} {game!r} {MODES['open'].board(game, None)!r}"


@pytest.mark.parametrize(
    ("changes", "symbols"),
    [({"length": 4}, "123456789"), ({"symbols": 5}, "12345"), ({"symbols": 10}, "0123456789")],
)
def test_baseball_has_no_zero_unless_all_ten_digits_are_asked_for(changes, symbols):
    assert PRESETS["baseball"].changed(**changes).symbols == symbols
