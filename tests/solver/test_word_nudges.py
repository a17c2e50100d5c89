"""Nudges for words are true, and worth having to somebody who does not know the list."""

from random import Random

import pytest

from bot import dictionary
from bot.core.codes import PRESETS
from bot.solver.answers import Absent, Example, Likely, Opening, Present, SlotIsNot, SlotIsOneOf
from bot.solver.coach.advice import best_guess

from .plain import careless_game, fitting, history_of
from .test_nudges import all_nudges, holds

WORDS = PRESETS["words"]


@pytest.mark.parametrize("length", dictionary.WORD_LENGTHS)
def test_every_nudge_is_true_and_none_is_idle(length: int) -> None:
    space, kinds = WORDS.changed(length), set()
    for seed in range(30):
        game, told = careless_game(space, seed, 4), ()
        for history in (game[:1], game[:2], game[:4]):
            left, tried = fitting(space, history), "".join(dict(history))
            for one in all_nudges(space, history, told):
                told += (one.key,)
                kinds.add(type(one.deduction))
                match one.deduction:
                    case Example(code):
                        assert code in left and len(left) >= 10
                    case Likely(symbol, slot):
                        share = sum(symbol in (c if slot is None else c[slot]) for c in left)
                        assert 0.5 < share / len(left) < 1
                    case fact:
                        assert all(holds(fact, code) for code in left)
                match one.deduction:
                    case Absent(letter):
                        assert letter in tried or letter in "AEIOULNRST"
                        assert letter not in space.ruled_out(history)
                    case SlotIsNot(slot, letter):
                        assert all(letter in code for code in left)
                        assert all(clue.bulls for guess, clue in history if guess[slot] == letter)
    assert kinds == {Absent, Present, SlotIsOneOf, SlotIsNot, Likely, Example}


def test_the_first_nudge_is_a_strong_opening() -> None:
    for space in (WORDS, WORDS.chosen_freely()):
        (one,) = all_nudges(space, ())
        assert one.deduction == Opening(best_guess(WORDS, ()).guess)


def test_what_only_the_word_list_shows_is_news() -> None:
    given = all_nudges(WORDS, history_of("BLIND", ["STARE", "COUGH"]))
    assert given[0].codes_left > 1
    assert any(isinstance(one.deduction, Present | SlotIsOneOf) for one in given)


def test_an_anagram_gets_slots_and_not_its_letters_again() -> None:
    given = [one.deduction for one in all_nudges(WORDS, history_of("HOUSE", ["OHUES"]))]
    assert set(given) == {SlotIsOneOf(slot, letter) for slot, letter in enumerate("HOUSE")}


def test_an_example_in_a_duel_is_a_common_word() -> None:
    space, examples = WORDS.chosen_freely(), []
    for seed in range(10):
        history = history_of(Random(seed).choice(space.secrets), ["CRANE"])
        examples += [n.deduction for n in all_nudges(space, history) if "example" in n.key]
    assert examples and all(space.may_suggest(example.code) for example in examples)
