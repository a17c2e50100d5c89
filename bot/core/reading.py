"""Read a guess as people type it. Nothing is ever padded, cut or guessed at."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from .codes import CodeSpace
from .colour_words import COLOUR_WORDS
from .refusal import Refusal


@dataclass
class BadCode(Refusal):
    """The text is not a code of `space`."""

    space: CodeSpace


@dataclass
class UnknownSymbol(BadCode):
    typed: str


@dataclass
class ColourNotInGame(BadCode):
    colour: str


@dataclass
class WrongLength(BadCode):
    found: int


@dataclass
class RepeatedSymbol(BadCode):
    symbol: str


# Punctuation, spaces, controls, invisible formatting, and the marks that turn 1 into a keycap.
_SEPARATOR_CATEGORIES = ("P", "Z", "Cc", "Cf", "Me")
_SEPARATORS = "`´|~+<>=→\ufe0e\ufe0f\u3164\u2800"
# Punctuation to Unicode, but in a guess these stand for something.
_MEANINGFUL = "?¿#%&@"
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGIT_SHORTCODE = re.compile(f":({'|'.join(_DIGIT_NAMES)}):")
_COLOUR_SHORTCODE = re.compile(r":(?:large_)?([a-z]+)_(?:large_)?(?:circle|square|heart):")
_HAN_DIGITS = {"零": "0"} | {han: str(n) for n, han in enumerate("〇一二三四五六七八九")}


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


_COLOUR_OF = {
    _fold(word): colour for colour, words in COLOUR_WORDS.items() for word in words.split()
}
# Longest first, so that "green" is not G, R and three strays.
_COLOUR_WORD = re.compile("|".join(map(re.escape, sorted(_COLOUR_OF, key=len, reverse=True))))


def read_code(typed: str, space: CodeSpace) -> str:
    """Return the code that `typed` means, or raise a BadCode that names the cause."""
    code = read_symbols(typed, space)
    half = code[space.length :]
    if space.colours and code == 2 * half and _letters(typed) == half:
        code = half  # copied from a board, which shows emoji and then their letters
    if len(code) != space.length:
        raise WrongLength(space, len(code))
    if repeated := repeated_symbol(code, space):
        raise RepeatedSymbol(space, repeated)
    return code


def read_symbols(typed: str, space: CodeSpace) -> str:
    """Read any number of the game's symbols."""
    if not typed.strip(space.symbols):
        return typed
    return "".join(_colours(typed, space) if space.colours else _digits(typed, space))


def without_unfinished_word(typed: str) -> str:
    """Text that is still being typed, less a last word that may yet become a colour."""
    last = re.split(r"\W", typed[-20:])[-1]
    if last and any(word.startswith(_fold(last)) for word in _COLOUR_OF):
        return typed[: -len(last)]
    return typed


def repeated_symbol(code: str, space: CodeSpace) -> str | None:
    """The first symbol that `code` repeats against the rules."""
    return None if space.repeats else next((s for s in code if code.count(s) > 1), None)


def _letters(typed: str) -> str:
    return "".join(filter(str.isalpha, typed)).upper()


def _is_separator(char: str) -> bool:
    char = unicodedata.normalize("NFKC", char)[0]
    if char in _MEANINGFUL:
        return False
    return char in _SEPARATORS or unicodedata.category(char).startswith(_SEPARATOR_CATEGORIES)


def _digits(typed: str, space: CodeSpace) -> Iterator[str]:
    # Not normalised as a whole: that would turn ⑫ into two digits, and ½ into 1 and 2.
    for char in _DIGIT_SHORTCODE.sub(lambda name: str(_DIGIT_NAMES.index(name[1])), typed):
        digit = _HAN_DIGITS.get(char) or str(unicodedata.digit(char, "?"))
        if digit in space.symbols:
            yield digit
        elif char != "ー" and not _is_separator(char):  # a Japanese keyboard's hyphen
            raise UnknownSymbol(space, char)


def _colours(typed: str, space: CodeSpace) -> Iterator[str]:
    visible = "".join(c for c in typed if unicodedata.category(c) != "Cf")
    text = _COLOUR_SHORTCODE.sub(r" \1 ", _fold(visible))
    words = "".join(" " if _is_separator(char) else char for char in text).split()
    for word in words:
        if rest := _COLOUR_WORD.sub("", word):
            # One stray among initials is named alone; anything else is an unknown word.
            alone = len(rest) == 1 and (len(words) == 1 or rest == word)
            raise UnknownSymbol(space, rest.upper() if alone else word)
        for name in _COLOUR_WORD.findall(word):
            if _COLOUR_OF[name] not in space.symbols:
                raise ColourNotInGame(space, _COLOUR_OF[name])
            yield _COLOUR_OF[name]
