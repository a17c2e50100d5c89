"""What every kind of code shares: a length, symbols, and being read as people type."""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, permutations
from random import Random
from typing import ClassVar

from ..refusal import Refusal
from ..scoring import Clue, first_clue_against, score

LENGTHS = range(3, 7)
FEWEST_SYMBOLS = 2
# Punctuation, spaces, controls, invisible formatting, and the marks that turn 1 into a keycap.
_SEPARATOR_CATEGORIES = ("P", "Z", "Cc", "Cf", "Me")
_SEPARATORS = "`´|~+<>=→\ufe0e\ufe0f\u3164\u2800"
# Punctuation to Unicode, but in a guess these stand for something.
_MEANINGFUL = "?¿#%&@"


class OutOfRange(Refusal):
    option: str
    allowed: range


class TooFewSymbols(Refusal):
    """Without repeats, the symbols cannot fill the slots."""

    length: int
    symbols: int


class BadCode(Refusal):
    """The text is not a code of `space`."""

    space: "CodeSpace"


class UnknownSymbol(BadCode):
    typed: str


class SymbolNotInGame(BadCode):
    symbol: str


class WrongLength(BadCode):
    found: int


class RepeatedSymbol(BadCode):
    symbol: str


def check_range(option: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise OutOfRange(option, allowed)


def is_separator(char: str) -> bool:
    char = unicodedata.normalize("NFKC", char)[0]
    if char in _MEANINGFUL:
        return False
    return char in _SEPARATORS or unicodedata.category(char).startswith(_SEPARATOR_CATEGORIES)


@dataclass(frozen=True)
class CodeSpace(ABC):
    """All the codes of one game. A code is a string of `symbols`, such as "0123" or "RGGB"."""

    kind: ClassVar[str]
    alphabet: ClassVar[str]
    presets: ClassVar[dict[str, tuple[int, str, bool]]]
    any_arrangement: ClassVar[bool] = True  # of the symbols is a code, so they can be renamed

    length: int
    symbols: str
    repeats: bool

    @property
    def size(self) -> int:
        """How many codes could be the secret."""
        count = len(self.symbols)
        return int(count**self.length) if self.repeats else math.perm(count, self.length)

    @property
    def example(self) -> str:
        return (self.symbols * self.length)[: self.length]

    def draw(self, random: Random) -> str:
        """Pick a code, each with the same chance."""
        if self.repeats:
            return "".join(random.choice(self.symbols) for _ in range(self.length))
        return "".join(random.sample(self.symbols, self.length))

    def fitting(self, clues: Sequence[tuple[str, Clue]]) -> list[str]:
        """The secrets that fit these clues, lowest first. It is quick only where few are left."""
        # Bulls plus cows do not depend on the order, so most choices of symbols need no arranging.
        choose = combinations_with_replacement if self.repeats else combinations
        choices = list(choose(self.symbols, self.length))
        for guess, clue in clues:
            choices = [choice for choice in choices if sum(score(choice, guess)) == sum(clue)]
        codes = {"".join(order) for choice in choices for order in permutations(choice)}
        fit = (code for code in codes if first_clue_against(code, clues) is None)
        return sorted(fit, key=lambda code: [self.symbols.index(symbol) for symbol in code])

    def changed(
        self, length: int | None = None, symbols: int | None = None, repeats: bool | None = None
    ) -> "CodeSpace":
        """Apply a player's overrides, or raise a refusal if no game can have them."""
        length = self.length if length is None else length
        symbols = len(self.symbols) if symbols is None else symbols
        repeats = self.repeats if repeats is None else repeats
        check_range("length", length, LENGTHS)
        check_range("symbols", symbols, range(FEWEST_SYMBOLS, len(self.alphabet) + 1))
        if not repeats and symbols < length:
            raise TooFewSymbols(length, symbols)
        # Digits that begin at 1 still do, unless all ten are wanted.
        first = min(self.alphabet.index(self.symbols[0]), len(self.alphabet) - symbols)
        chosen = self.alphabet[first : first + symbols]
        return replace(self, length=length, symbols=chosen, repeats=repeats)

    def read(self, typed: str, whole: bool = True) -> str:
        """The code that `typed` means, or a BadCode that names the cause.

        Nothing is padded, cut or guessed at. Unless it must be `whole`, any length will do.
        """
        code = self.read_symbols(typed) if typed.strip(self.symbols) else typed
        if whole and len(code) != self.length:
            raise WrongLength(self, len(code))
        if not self.repeats and len(set(code)) < len(code):
            raise RepeatedSymbol(self, next(s for s in code if code.count(s) > 1))
        return code

    @abstractmethod
    def read_symbols(self, typed: str) -> str:
        """Read any number of the game's symbols, in any way that people write them."""

    def without_unfinished_symbol(self, typed: str) -> str:
        """The text so far, less an end that may yet become a symbol as it is typed."""
        return typed

    def false_friend(self, typed: str, language: str) -> tuple[str, str] | None:
        """A symbol as it is read, and the one that a speaker of this language may have meant."""
        return None

    def chosen_freely(self) -> "CodeSpace":
        """This space with every valid guess allowed as the secret, as in a duel."""
        return self

    def may_suggest(self, code: str) -> bool:
        """Whether the bot may come out with this code by itself."""
        return True
