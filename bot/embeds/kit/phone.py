"""Estimate how much of a phone's screen the text of an embed takes."""

import re
import unicodedata
from functools import lru_cache

LINES = 19
"""The lines of headline, text and footer that a phone shows above one row of buttons."""
LINES_FOR_A_ROW_OF_BUTTONS = 2
BUTTONS_A_ROW = 3

# Widths in pixels, erring on the wide side.
LINE_WIDTH = 270
_EMOJI = 20
_WIDE = 14
_CAPITAL = 10
_BROAD = 8.4  # digits, Cyrillic and most other scripts
_LETTER = 7.7  # Latin lower case, and most of a code span
_THIN = 4
# A line breaks at a space, or between any two Chinese or Japanese characters.
_WORD = re.compile(r"[\u3000-\u9fff\uff00-\uffef]|[^ \u3000-\u9fff\uff00-\uffef]+ ?| ")


def height(text: str) -> int:
    """About how many lines the text takes on a phone, once it has wrapped."""
    return sum(map(_wrapped, text.replace("**", "").split("\n"))) if text else 0


def _wrapped(line: str) -> int:
    count, used = 1, 0.0
    for word in _WORD.findall(line):
        if used and used + _width(word.rstrip()) > LINE_WIDTH:
            count, used = count + 1, 0
        # A word that is wider than a line is broken.
        broken = int(_width(word.rstrip()) // LINE_WIDTH)
        count, used = count + broken, used + _width(word) - broken * LINE_WIDTH
    return count


@lru_cache(maxsize=1024)
def _width(word: str) -> float:
    return sum(_character_width(char, word.startswith("`")) for char in word)


def _character_width(char: str, in_code: bool) -> float:
    kind = unicodedata.category(char)
    if kind in ("Mn", "Cf") or char == "\\":
        return 0
    if kind == "So":
        return _EMOJI
    if char in " \u00a0.,:;·`ijl":
        return _THIN
    if in_code:
        return _LETTER
    if unicodedata.east_asian_width(char) in "WF" or char in "→…MWm":
        return _WIDE
    if char.isupper():
        return _CAPITAL
    return _LETTER if char.isascii() and not char.isdigit() else _BROAD
