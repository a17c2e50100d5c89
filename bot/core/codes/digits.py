"""Codes of digits: Bulls and Cows."""

import re
import unicodedata
from typing import ClassVar

from .space import CodeSpace, UnknownSymbol, is_separator

DIGITS = "0123456789"
_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SHORTCODE = re.compile(f":({'|'.join(_NAMES)}):")
# From 0 to 9: Chinese and Japanese numerals, their formal forms, and the Korean names.
_NUMERALS = (
    *("〇零영공", "一壹壱일", "二貳贰貮弐이", "三參叁叄参삼", "四肆사"),
    *("五伍오", "六陸陆육륙", "七柒칠", "八捌팔", "九玖구"),
)
_DIGIT_OF = {numeral: str(n) for n, numerals in enumerate(_NUMERALS) for numeral in numerals}


class Digits(CodeSpace):
    kind, alphabet = "digits", DIGITS
    presets: ClassVar = {
        "classic": (4, DIGITS, False),
        "easy": (3, DIGITS, False),
        "digits": (4, DIGITS, True),
        "baseball": (3, DIGITS[1:], False),
    }

    def read_symbols(self, typed: str) -> str:
        code = []
        # Not NFKC, which would turn ⑫ into two digits, and ½ into 1 and 2.
        text = _SHORTCODE.sub(lambda name: str(_NAMES.index(name[1])), typed)
        for char in unicodedata.normalize("NFC", text):
            digit = _DIGIT_OF.get(char) or str(unicodedata.digit(char, "?"))
            if digit in self.symbols:
                code.append(digit)
            elif char != "ー" and not is_separator(char):  # a Japanese keyboard's hyphen
                raise UnknownSymbol(self, char)
        return "".join(code)
