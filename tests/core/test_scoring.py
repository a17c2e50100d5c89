import subprocess
import sys
from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import score

CLUES = "00 01 02 03 04 10 11 12 13 20 21 22 30 40"


def naive(secret, guess):
    """Cross symbols off, as on paper."""
    bulls = [slot for slot in range(len(secret)) if secret[slot] == guess[slot]]
    left = [symbol for slot, symbol in enumerate(secret) if slot not in bulls]
    cows = 0
    for slot, symbol in enumerate(guess):
        if slot not in bulls and symbol in left:
            left.remove(symbol)
            cows += 1
    return len(bulls), cows


@pytest.mark.parametrize(
    ("secret", "guess", "clue"),
    [
        ("1807", "7810", "1A3B"),
        ("1123", "0111", "1A1B"),
        ("1123", "1111", "2A0B"),
        ("1234", "5115", "0A1B"),
        ("RGBY", "GGRR", "1A1B"),
        ("RGBY", "YBGR", "0A4B"),
        ("abcb", "cbba", "1A3B"),
        ("", "", "0A0B"),
        ([1, None, "red"], ("red", None, 2), "1A1B"),
    ],
)
def test_known_clues(secret, guess, clue):
    assert str(score(secret, guess)) == clue


@pytest.mark.parametrize(
    ("secrets", "guess", "split"),
    [
        (product("ABCDEF", repeat=4), "AAAB", "256 308 61 0 0 317 156 27 0 123 24 3 20 1"),
        (product("ABCDEF", repeat=4), "AABB", "256 256 96 16 1 256 208 36 0 114 32 4 20 1"),
        (permutations("0123456789", 4), "0123", "360 1440 1260 264 9 480 720 216 8 180 72 6 24 1"),
    ],
)
def test_a_guess_splits_all_secrets_as_published(secrets, guess, split):
    counts = Counter("{}{}".format(*score(secret, guess)) for secret in secrets)
    assert " ".join(str(counts[clue]) for clue in CLUES.split()) == split


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=12))
def test_it_agrees_with_a_naive_scorer_both_ways_round(slots):
    secret, guess = [slot[0] for slot in slots], [slot[1] for slot in slots]
    assert score(secret, guess) == score(guess, secret) == naive(secret, guess)


def test_the_clue_is_a_named_tuple():
    clue = score("1807", "7810")
    assert (clue.bulls, clue.cows) == tuple(clue) == (1, 3)


def test_unequal_lengths_are_an_error():
    with pytest.raises(ValueError, match="4 symbols but the guess has 3"):
        score("1234", "123")


def test_comparisons_grow_linearly():
    compared = 0

    class Symbol(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            nonlocal compared
            compared += 1
            return int(self) == int(other)

    n = 2000
    assert score([*map(Symbol, range(n))], [*map(Symbol, range(n))][::-1]) == (0, n)
    assert compared <= 5 * n


def test_importing_it_loads_no_third_party_package():
    program = (
        "import sys; before = set(sys.modules); from bot.core import score;"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before};"
        "print(sorted(new - sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['bot']\n"
