"""How `solve` reads its clues."""

import shlex
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli.clues import UnclearClue, read_clue
from bot.cli.failure import Mistake
from bot.cli.moves import read_moves
from bot.core.codes import PRESETS
from bot.embeds.codes import LOOKS
from bot.embeds.kit.language import LANGUAGES, speaking

WRITTEN = {
    "1A2B": "1a2b|１Ａ２Ｂ|1 A, 2 B|2B1A|A1B2|1А2В|1Α2Β|1S2B|1H2B|1B2C|2C1B|1B2K|1Б2К|1В2С|1B2W|"
    "1T2V|1H2P|1 bull, 2 cows|2 cows and 1 bull|Bulls: 1, cows: 2|one bull, two cows|🐂1 🐄2|"
    "1🐂 2🐄|:ox:1 :cow2:2|:a:1 :b:2|**1A2B**|1 black 2 white|1 hit 2 blows|1 strike 2 balls",
    "1A0B": "1A|1S|1Б|1 bull|1 bull, no cows|🐂1",
    "0A2B": "2B|2C|2К|2 cows|2볼",
    "0A0B": "0A|0B|0|none|out|아웃",
}


@pytest.mark.parametrize("means", WRITTEN)
def test_what_people_write(means):
    for typed in WRITTEN[means].split("|"):
        assert str(read_clue(typed).clue) == means, typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_clue_that_the_bot_prints(language):
    with speaking(language):
        for preset, bulls, cows in product(("classic", "super"), range(7), range(7)):
            look = LOOKS[PRESETS[preset].kind]
            *_, bull, cow = look.wording(PRESETS[preset])
            counts = " ".join(look.counts(bulls, cows))
            for printed in look.headline(bulls, cows), counts, f"{bull}{bulls} {cow}{cows}":
                assert read_clue(printed).clue == (bulls, cows), printed


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("how many are bulls", "1|12|1,2|1 2|1A2|A|1.5A|🐂1 2🐄|1A2B 4567"),
        ("twice", "1A2A|1B2B|1A2B3C|1 hit, 2 bulls"),
        ("neither bulls nor cows", "1X2Y|1 bull, 2 goats|1A?|1A B"),
        ("both 1A2B and 2A1B", "1 bull, 2 cows (2A1B)"),
        ("negative", "-1A"),
        ("missing", "|()"),
    ],
)
def test_an_unclear_clue_is_refused_with_its_cause(cause, texts):
    for typed in texts.split("|"):
        with pytest.raises(UnclearClue, match=cause):
            read_clue(typed)


@given(st.text("012٣ABCб🐂🐄 ,()-", max_size=8))
def test_any_text_is_a_clue_or_a_refusal(typed):
    try:
        clue = read_clue(typed).clue
    except UnclearClue as unclear:
        assert str(unclear)
    else:
        assert read_clue(str(clue)).clue == clue


@pytest.mark.parametrize(
    ("preset", "line", "means"),
    [
        ("classic", "0123=1 bull, 2 cows", "0123=1A2B"),
        ("classic", "0123=1 bull, 2 cows 4567=🐂0 🐄1", "0123=1A2B 4567=0A1B"),
        ("classic", "0123 = 1A 2B 4567 = 1B", "0123=1A2B 4567=0A1B"),
        ("classic", "0 1 2 3=bulls 1 cows 2 4 5 6 7＝1C", "0123=1A2B 4567=0A1B"),
        ("classic", "0123=1B2C 4567=0B", "0123=1A2B 4567=0A0B"),
        ("super", "RRGGB=1 black 2 white red red blue blue white=1 A", "RRGGB=1A2B RRBBW=1A0B"),
    ],
)
def test_moves_that_a_shell_has_split(preset, line, means):
    moves = read_moves(shlex.split(line), PRESETS[preset])
    assert " ".join(f"{guess}={clue}" for guess, clue in moves) == means


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0123=1B2C 4567=1B", "1A0B for bulls or 0A1B for cows"),
        ("0123=1A 4567", "how many are bulls"),
        ("0123 4567=1A", "4 symbols, not 8"),
        ("0123=1A 456=1A", "'456=1A': a code has 4 symbols"),
    ],
)
def test_moves_that_could_be_misread_are_refused(line, cause):
    with pytest.raises(Mistake, match=cause):
        read_moves(shlex.split(line), PRESETS["classic"])
