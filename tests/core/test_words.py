from pathlib import Path
from random import Random

import pytest
from spellchecker import SpellChecker

from bot import dictionary
from bot.core.codes import PRESETS
from bot.core.codes.words import NotAWord, Offensive, may_repeat

WORDS = PRESETS["words"]


@pytest.mark.parametrize("length", dictionary.WORD_LENGTHS)
def test_the_secrets_are_about_a_thousand_words_that_can_be_guessed(length):
    space = WORDS.changed(length)
    assert 900 <= space.size <= 1100 and list(space.secrets) == sorted(set(space.secrets))
    assert all(space.read(word.lower()) == word for word in (*space.secrets, space.example))
    assert space.may_suggest(space.example) and space.may_suggest(space.draw(Random(1)))
    assert space.chosen_freely().size > 3 * space.size


def test_every_secret_is_spelt_as_the_package_spells_it():
    secrets = [word for length in dictionary.WORD_LENGTHS for word in dictionary.secrets(length)]
    assert SpellChecker("en").unknown(secrets) == set()
    assert not {"LYNCH", "SLAVE", "CARDS", "JAMES", "TAKEN"} & set(secrets)


def test_a_blocked_word_is_refused_however_it_is_typed_and_is_never_shown_back():
    assert len(dictionary.blocked()) > 400
    for word in dictionary.blocked():
        for typed in word, " ".join(word.lower()), f"`{word.title()}!`":
            with pytest.raises(Offensive):
                WORDS.read(typed)
            assert not may_repeat(typed)
        assert len(word) < 4 or not may_repeat(f"x{word}x")
    for length in dictionary.WORD_LENGTHS:
        assert not dictionary.blocked() & dictionary.words(length)
    assert may_repeat("nigth")


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param("morph cyber clade haptic multi onsite prelim vocab", id="ordinary"),
        pytest.param("incel inkjet lowkey maglev qubit retcon twerk voxel", id="modern"),
        pytest.param("baulk foetid groyne mitred rouble savour snog towbar", id="British"),
        pytest.param("calory cozied milage niters vigors", id="American"),
        pytest.param("saute sauté éclair fiancé flambé kofta touché voilà", id="loanwords"),
        pytest.param("burkas faved glamps koans mochas morphs pwned typoed", id="inflections"),
    ],
)
def test_words_that_a_player_may_type_can_be_guessed(sample):
    for word in sample.split():
        assert WORDS.changed(len(word)).read(word) in dictionary.words(len(word))


@pytest.mark.parametrize("entry", ["bldg", "tbsp", "interj", "clxvi", "xciv", "ioctl", "zorch"])
def test_the_abbreviations_numerals_and_junk_of_other_lists_are_refused(entry):
    with pytest.raises(NotAWord):
        WORDS.changed(len(entry)).read(entry)


def test_the_extra_words_are_sorted_guessable_and_listed_once():
    extra = Path(dictionary.__file__).with_name("extra.txt").read_text("ascii").splitlines()
    assert extra == sorted(set(extra))
    assert not dictionary.blocked() & set(map(str.upper, extra))
    for word in extra:
        assert word.islower() and WORDS.changed(len(word)).read(word) == word.upper()
    assert SpellChecker("en").known(extra) == set()


def test_no_short_slur_is_blocked_at_the_cost_of_the_common_words_that_hold_it():
    assert all(map(may_repeat, ["script", "scripts", "chunkier"]))


def test_letters_that_make_no_word_are_refused():
    with pytest.raises(NotAWord):
        WORDS.read("aeiou")
    assert WORDS.read("aei", whole=False) == "AEI"
