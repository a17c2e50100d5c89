"""Read a clue as the bot prints it in any language, or as people write it."""

import re
import unicodedata
from typing import NamedTuple

from bot.core.codes.space import is_separator
from bot.core.scoring import Clue

# A label of several words is listed without its spaces.
_BULL_LABELS = (
    "a h s t б 🐂 🎯 🅰 bull bulls hit hits strike strikes black blacks bulle bullen treffer "
    "toro toros acierto aciertos бык быка быков быки наместе ヒット 스트라이크 스 "
    "个位置正确 位置正确 個全對 全對"
)
_COW_LABELS = (
    "c k p v w 🐄 🐮 🔀 💨 ⚾ 🅱 cow cows pseudohit pseudohits blow blows ball balls white whites "
    "kuh kühe kuehe farbtreffer vaca vacas coincidencia coincidencias "
    "корова коровы коров ненаместе ブロー 볼 个错位 错位 個位置不對 位置不對"
)
_IS_BULL = dict.fromkeys(_BULL_LABELS.split(), True) | dict.fromkeys(_COW_LABELS.split(), False)
# Cyrillic and Greek letters that pass for Latin ones, in capitals at least.
_LOOK_ALIKES = dict(zip("авскнαβ", "abckhab", strict=True))
# What an icon becomes when it is copied out of Discord. :a: and :b: read as they are.
_SHORTCODES = {
    ":ox:": "🐂",
    ":cow2:": "🐄",
    ":dart:": "🎯",
    ":direct_hit:": "🎯",
    ":twisted_rightwards_arrows:": "🔀",
    ":dash:": "💨",
    ":baseball:": "⚾",
}
_NUMBERS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_AND = {"and", "&", "und", "y", "и"}
_NOTHING = {"0", "none", "nothing", "out", "아웃"}


class UnclearClue(ValueError):
    """The text is no clue, or could be more than one."""


class ParsedClue(NamedTuple):
    """A clue that was typed, and how it used the letter B.

    B is a cow in 1A2B and a bull in 1B2C, so the flags let several clues be checked together.
    """

    clue: Clue
    b_is_bull: bool = False
    b_is_alone: bool = False


def read_clue(typed: str) -> ParsedClue:
    """Parse a typed clue, or raise UnclearClue. A count that is left out is 0."""
    text = unicodedata.normalize("NFKC", typed).casefold()
    for shortcode, icon in _SHORTCODES.items():
        text = text.replace(shortcode, icon)
    if re.match(r"\s*-\d", text):
        raise UnclearClue("a count cannot be negative")
    # A headline gives its clue twice, once in brackets.
    readings = [_read_words(words) for part in re.split(r"[()]", text) if (words := _words(part))]
    if not readings:
        raise UnclearClue("the clue is missing")
    if len(clues := dict.fromkeys(str(reading.clue) for reading in readings)) > 1:
        raise UnclearClue(f"it says both {' and '.join(clues)}")
    return min(readings, key=lambda reading: reading.b_is_alone)


def _words(text: str) -> list[str]:
    """Split a clue into words, with numbers as digits and without any "and"."""
    words = "".join(" " if is_separator(char) else char for char in text).split()
    return [str(_NUMBERS.get(word, word)) for word in words if word not in _AND]


def _read_words(words: list[str]) -> ParsedClue:
    if " ".join(words) in _NOTHING:
        return ParsedClue(Clue(0, 0))
    pieces = re.split(r"(\d\d?)", " ".join(words))
    counts = [int(piece) for piece in pieces[1::2]]
    labels = [piece.replace(" ", "") for piece in pieces[::2]]
    # Every label follows its count (1A2B), or every label comes first (🐂1 🐄2).
    labels = labels[:-1] if labels[0] and not labels[-1] else labels[not labels[0] :]
    labels = [_LOOK_ALIKES.get(label, label) for label in labels]
    if unknown := next((x for x in labels if x and x != "b" and x not in _IS_BULL), None):
        raise UnclearClue(f"{unknown!r} means neither bulls nor cows")
    if len(labels) != len(counts) or not all(labels):
        raise UnclearClue("it does not say how many are bulls and how many are cows")
    b_is_bull = "b" in labels and any(_IS_BULL.get(label) is False for label in labels)
    found = {_IS_BULL.get(label, b_is_bull): n for label, n in zip(labels, counts, strict=True)}
    if len(found) < len(counts):
        raise UnclearClue("it counts the bulls or the cows twice")
    clue = Clue(found.get(True, 0), found.get(False, 0))
    return ParsedClue(clue, b_is_bull, b_is_alone=labels == ["b"] and clue.cows > 0)
