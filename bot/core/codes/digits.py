"""Codes of digits: Bulls and Cows."""

import re
import unicodedata
from typing import ClassVar

from .space import CodeSpace, UnknownSymbol, is_separator

DIGITS = "0123456789"
_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SHORTCODE = re.compile(f":({'|'.join(_NAMES)}):")
_HAN = {"零": "0"} | {han: str(n) for n, han in enumerate("〇一二三四五六七八九")}


class Digits(CodeSpace):
    kind, alphabet = "digits", DIGITS
    presets: ClassVar = {
        "classic": (4, DIGITS, False),
        "easy": (3, DIGITS, False),
        "digits": (4, DIGITS, True),
    }

    def read_symbols(self, typed: str) -> str:
        code = []
        # Not normalised as a whole: that would turn ⑫ into two digits, and ½ into 1 and 2.
        for char in _SHORTCODE.sub(lambda name: str(_NAMES.index(name[1])), typed):
            digit = _HAN.get(char) or str(unicodedata.digit(char, "?"))
            if digit in self.symbols:
                code.append(digit)
            elif char != "ー" and not is_separator(char):  # a Japanese keyboard's hyphen
                raise UnknownSymbol(self, char)
        return "".join(code)
