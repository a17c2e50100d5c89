"""Nudges are true, never restate a clue, and never repeat."""

from itertools import product

import pytest

from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import score
from bot.solver.answers import (
    Absent,
    Count,
    EitherOf,
    Example,
    Fact,
    History,
    Likely,
    NotBoth,
    Nudge,
    Opening,
    Present,
    SlotIsNot,
    SlotIsOneOf,
)
from bot.solver.coach.deductions import nudge
from bot.solver.coach.keys import fact_of, key_of

from .plain import board, careless_game, every_code, fitting, history_of

CLASSIC, MASTERMIND = PRESETS["classic"], PRESETS["mastermind"]


def holds(fact: Fact, code: str) -> bool:
    match fact:
        case Absent(symbol):
            return symbol not in code
        case Present(symbols) | EitherOf(symbols):
            return any(symbol in code for symbol in symbols)
        case NotBoth(symbols):
            return not all(symbol in code for symbol in symbols)
        case SlotIsOneOf(slot, symbols):
            return code[slot] in symbols
        case SlotIsNot(slot, symbol):
            return code[slot] != symbol
        case Count(symbols, slots, exact):
            found = sum(symbol in symbols for symbol in code)
            return found == slots if exact else found >= slots


def all_nudges(space: CodeSpace, history: History, told: tuple[str, ...] = ()) -> list[Nudge]:
    given = []
    while (one := nudge(space, history, told)).key:
        assert one.key not in told and one.key.isascii()
        given.append(one)
        told += (one.key,)
    assert one.deduction is None
    return given


@pytest.mark.parametrize(
    "space", [board(3, 3, True), board(4, 4, False), board(5, 2, True), board(3, 7, False)]
)
def test_every_nudge_of_a_game_is_true_and_new(space: CodeSpace) -> None:
    for seed in range(6):
        game, told, allowed = careless_game(space, seed, 3), (), every_code(space)
        for history in (game[:1], game[:2], game[:3]):
            left = fitting(space, history)
            alone = [fitting(space, (move,)) for move in history]
            for one in all_nudges(space, history, told):
                told += (one.key,)
                assert one.codes_left == len(left)
                match one.deduction:
                    case Example(code):
                        assert code in left and len(left) >= 10
                    case Likely(symbol, slot, tenths):
                        share = sum(symbol in (c if slot is None else c[slot]) for c in left)
                        assert 0.5 < share / len(left) < 1
                        assert tenths == min(9, round(10 * share / len(left)))
                    case fact:
                        assert all(holds(fact, code) for code in left)
                        assert not all(holds(fact, code) for code in allowed)
                        allowed = [code for code in allowed if holds(fact, code)]
                        if any(all(holds(fact, code) for code in codes) for codes in alone):
                            assert isinstance(fact, SlotIsOneOf | Count)


@pytest.mark.parametrize(
    ("space", "secret", "guess", "keys"),
    [
        (CLASSIC, "7469", "1234", ["example:3980", "exactly:3:056789"]),
        (CLASSIC, "7869", "1234", ["likely:0", "example:0567"]),
        (MASTERMIND, "GBOO", "RRYY", ["likely:G", "example:GGBO"]),
        (MASTERMIND, "YYRR", "RRYY", ["slot:0:Y", "slot:1:Y", "slot:2:R", "slot:3:R"]),
    ],
)
def test_one_clue_is_not_restated(
    space: CodeSpace, secret: str, guess: str, keys: list[str]
) -> None:
    assert [one.key for one in all_nudges(space, history_of(secret, [guess]))] == keys


def test_what_takes_several_clues_comes_first() -> None:
    assert nudge(CLASSIC, history_of("4589", ["0123", "4567"])).deduction == Present("8")
    given = all_nudges(CLASSIC, history_of("7469", ["1234", "5678", "6790"]))
    facts = [Present("6"), Present("7"), Absent("5"), Absent("8"), NotBoth("09")]
    assert [one.deduction for one in given[:6]] == [*facts, Likely("6", 2, 7)]


def test_what_an_earlier_nudge_implies_is_not_told() -> None:
    history = history_of("4589", ["0123", "4567"])
    implied = {"in:8", "in:9"}
    assert implied <= {one.key for one in all_nudges(CLASSIC, history)}
    assert not implied & {one.key for one in all_nudges(CLASSIC, history, ("exactly:2:89",))}


def test_before_any_guess_the_nudge_is_about_the_opening() -> None:
    assert all_nudges(CLASSIC, ()) == [Nudge(5040, Opening(None), "opening")]
    (one,) = all_nudges(MASTERMIND, ())
    assert len(set(one.deduction.code)) == 3


def test_a_new_example_comes_once_the_last_one_no_longer_fits() -> None:
    history = history_of("7469", ["1234", "3980"])
    given = [one.deduction for one in all_nudges(CLASSIC, history, ("example:3980",))]
    (example,) = (one for one in given if isinstance(one, Example))
    assert all(score(example.code, guess) == clue for guess, clue in history)


def test_stored_keys_keep_their_meaning() -> None:
    stored = {
        "out:1": Absent("1"),
        "in:1": Present("1"),
        "slot:0:56": SlotIsOneOf(0, "56"),
        "not:3:5": SlotIsNot(3, "5"),
        "exactly:1:09": Count("09", 1, True),
        "least:2:789": Count("789", 2, False),
        "either:12": EitherOf("12"),
        "notboth:12": NotBoth("12"),
    }
    assert {key: fact_of(key, CLASSIC) for key in stored} == stored
    assert list(map(key_of, stored.values())) == list(stored)


def test_unknown_and_untrue_keys_are_ignored() -> None:
    history = history_of("7469", ["1234", "5678", "6790"])
    heads = "", "new", "in:", "out:", "slot:4:", "not:-1:", "least:x:", "notboth:", "example:"
    told = tuple(map("".join, product(heads, ("", "R", "0000", "1:2"))))
    assert all_nudges(CLASSIC, history, (*told, "out:6")) == all_nudges(CLASSIC, history)
