import json
from pathlib import Path
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.codes import PRESETS
from bot.core.codes.colours import COLOUR_WORDS, MixedInitials
from bot.core.codes.space import (
    BadCode,
    RepeatedSymbol,
    SymbolNotInGame,
    UnknownSymbol,
    WrongLength,
)

TYPED = Path(__file__).parents[1] / "typed-guesses.jsonl"
ROWS = [json.loads(line) for line in TYPED.read_text(encoding="utf-8").splitlines()]
spaces = st.sampled_from(list(PRESETS.values()))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: ascii(row["typed"]))
def test_typed_guesses(row):
    if "means" in row:
        assert PRESETS[row["preset"]].read(row["typed"]) == row["means"]
    else:
        with pytest.raises(BadCode):
            PRESETS[row["preset"]].read(row["typed"])


@pytest.mark.parametrize(
    ("preset", "typed", "means"),
    [
        ("classic", "||0123||", "0123"),
        ("classic", "“0.1.2.3”", "0123"),
        ("classic", "０、１、２、３。", "0123"),
        ("classic", "０ー１ー２ー３", "0123"),
        ("classic", "۰۱۲۳", "0123"),
        ("classic", "\u200f०१२३\u00a0\n", "0123"),
        ("classic", "①②③④", "1234"),
        ("classic", "〇一二三", "0123"),
        ("classic", "일이삼사", "1234"),
        ("classic", "공 육 칠 팔", "0678"),
        ("classic", normalize("NFD", "영오구륙"), "0596"),
        ("classic", "壹貳參肆", "1234"),
        ("classic", "贰叁伍陆", "2356"),
        ("classic", "零柒捌玖", "0789"),
        ("classic", "壱弐参陸", "1236"),
        ("words", " c r a n e ", "CRANE"),
        ("words", "`Crane`.", "CRANE"),
        ("words", "ｃｒａｎｅ", "CRANE"),
        ("words", "naïve", "NAIVE"),
        ("words", "ﬂame", "FLAME"),
        ("words", "litre", "LITRE"),
        ("words", "cards", "CARDS"),
        ("words", "🇨 🇷 🇦 🇳 :regional_indicator_e:", "CRANE"),
        ("colors", "КЖЗС", "RYGB"),
        ("colors", "к, ж, зелёный, с", "RYGB"),
        ("super", "офбчк", "OPWKR"),
        ("super", "к black чёрный к к", "RKKRR"),
        ("classic", ":zero: :one::two::three:", "0123"),
        ("colors", "ＲＧＧＢ", "RGGB"),
        ("colors", "🔴🟢🟢🔵 `RGGB`", "RGGB"),
        ("colors", "redgreengreenblue", "RGGB"),
        ("colors", "r/green/🟢/B", "RGGB"),
        ("colors", "❤️💚💚💙", "RGGB"),
        ("colors", "gr\u200been blue red yellow", "GBRY"),
        ("colors", ":red_circle::green_square: :green_heart::blue_circle:", "RGGB"),
        ("colors", ":heart::hearts: :red_heart: :heart_suit:", "RRRR"),
        ("colors", ":red_circle::green_circle::green_circle::large_blue_circle: `RGGB`", "RGGB"),
        ("super", "🔳⚫ :white_square_button: :white_large_square: :black_large_square:", "KKKWK"),
        ("super", "🔳🔳⚪🔴🔴 `KKWRR`", "KKWRR"),
        ("super", "⚪️⚫️⬜⬛🟣", "WKWKP"),
        ("super", "black blue white orange purple", "KBWOP"),
        ("super", "rot gelb grün weiss schwarz", "RYGWK"),
        ("super", "Rojo, amarillo, verde, azul, púrpura", "RYGBP"),
        ("super", "Красный желтый зелёный синий ЧЁРНЫЙ", "RYGBK"),
        ("super", "紅黃綠藍黑", "RYGBK"),
        ("super", "红色黄色绿色蓝色橙色", "RYGBO"),
        ("super", "あか きいろ 緑 青 オレンジ", "RYGBO"),
        ("super", "빨강 노랑 초록색 파 보라", "RYGBP"),
    ],
)
def test_other_ways_to_type(preset, typed, means):
    assert PRESETS[preset].read(typed) == means


@pytest.mark.parametrize(
    ("preset", "typed", "kind", "cause"),
    [
        ("classic", "", WrongLength, 0),
        ("classic", "51234", WrongLength, 5),
        ("classic", "1231", RepeatedSymbol, "1"),
        ("classic", "⑫34", UnknownSymbol, "⑫"),
        ("classic", "½34", UnknownSymbol, "½"),
        ("classic", "🔟34", UnknownSymbol, "🔟"),
        ("classic", "12?34", UnknownSymbol, "?"),
        ("classic", "O123", UnknownSymbol, "O"),
        ("baseball", "012", UnknownSymbol, "0"),
        ("words", "cran", WrongLength, 4),
        ("words", "hello", RepeatedSymbol, "L"),
        ("words", "cr4ne", UnknownSymbol, "4"),
        ("words", "слово", UnknownSymbol, "С"),
        ("colors", "RGBP", SymbolNotInGame, "P"),
        ("colors", "RGGB RGGB", WrongLength, 8),
        ("colors", "🔴🟢🟢🔵 RGBB", WrongLength, 8),
        ("colors", "RGBX", UnknownSymbol, "X"),
        ("colors", "red grey blue red", UnknownSymbol, "grey"),
        ("super", "red brown blue red red", UnknownSymbol, "brown"),
    ],
)
def test_a_refusal_names_the_cause(preset, typed, kind, cause):
    with pytest.raises(kind) as refusal:
        PRESETS[preset].read(typed)
    assert refusal.value == kind(PRESETS[preset], cause)


@pytest.mark.parametrize(
    ("typed", "left"),
    [("red :hea", "red "), (":heart::white_sq", ":heart:"), ("red :goat", "red :goat")],
)
def test_half_a_shortcode_is_not_yet_a_mistake(typed, left):
    assert PRESETS["super"].without_unfinished_symbol(typed) == left


def test_every_colour_word_means_its_own_colour():
    for colour, words in COLOUR_WORDS.items():
        for word in words.split():
            assert PRESETS["super"].read(word * 5) == colour * 5


@given(st.text() | st.text("0123456789rygbopwk ,-`red🔴⑫٣\u20e3\ufe0f", max_size=8), spaces)
def test_any_text_is_a_valid_code_or_a_refusal(typed, space):
    try:
        code = space.read(typed)
    except BadCode as refusal:
        assert refusal.space == space
    else:
        assert len(code) == space.length and set(code) <= set(space.symbols)
        assert space.repeats or len(set(code)) == len(code)
        assert space.read(code) == code


@given(spaces, st.randoms(), st.sampled_from(["", " ", ", ", "-", "\u200b", "、"]))
def test_every_code_reads_as_itself(space, random, between):
    code = space.draw(random)
    assert space.read(between.join(code.lower())) == code


@pytest.mark.parametrize("typed", ["RGBYК", "Kжзсо"])
def test_a_k_among_both_kinds_of_initial_is_not_guessed_at(typed):
    with pytest.raises(MixedInitials):
        PRESETS["super"].read(typed)


@pytest.mark.parametrize(
    ("preset", "typed", "language", "doubt"),
    [
        ("colors", "rgbg", "de", ("G", "Y")),
        ("colors", "rot g blau blau", "de", ("G", "Y")),
        ("super", "RRBBO", "es-419", ("B", "W")),
        ("colors", "rgbg", "en-US", None),
        ("colors", "rgby", "de", None),
        ("colors", "rot gelb grün orange", "de", None),
        ("colors", "🔴🟢🔵🟢", "de", None),
        ("colors", "RRBB", "es-ES", None),
        ("words", "ghost", "de", None),
    ],
)
def test_false_friends(preset, typed, language, doubt):
    assert PRESETS[preset].false_friend(typed, language) == doubt
