"""What a code looks like: its length, its symbols, and the presets."""

import math
from dataclasses import dataclass
from random import Random

from .refusal import Refusal

DIGITS = "0123456789"
COLOURS = "RYGBOPWK"
LENGTHS = range(3, 7)


@dataclass
class OutOfRange(Refusal):
    option: str
    allowed: range


@dataclass
class TooFewSymbols(Refusal):
    """Without repeats, the symbols cannot fill the slots."""

    length: int
    symbols: int


def check_range(option: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise OutOfRange(option, allowed)


@dataclass(frozen=True, slots=True)
class CodeSpace:
    """All the codes of one game. A code is a string of `symbols`, such as "0123" or "RGGB"."""

    length: int
    symbols: str
    repeats: bool

    @property
    def colours(self) -> bool:
        return self.symbols[0] == COLOURS[0]

    @property
    def size(self) -> int:
        count = len(self.symbols)
        return int(count**self.length) if self.repeats else math.perm(count, self.length)

    @property
    def preset(self) -> str | None:
        """The name of the preset with exactly these codes."""
        return next((name for name, space in PRESETS.items() if space == self), None)

    @property
    def example(self) -> str:
        return (self.symbols * self.length)[: self.length]

    def draw(self, random: Random) -> str:
        """Pick a code, each with the same chance."""
        if self.repeats:
            return "".join(random.choice(self.symbols) for _ in range(self.length))
        return "".join(random.sample(self.symbols, self.length))

    def changed(
        self, length: int | None = None, symbols: int | None = None, repeats: bool | None = None
    ) -> "CodeSpace":
        """Apply a player's overrides, or raise a refusal if no game can have them."""
        alphabet = COLOURS if self.colours else DIGITS
        length = self.length if length is None else length
        symbols = len(self.symbols) if symbols is None else symbols
        repeats = self.repeats if repeats is None else repeats
        check_range("length", length, LENGTHS)
        check_range("symbols", symbols, range(2, len(alphabet) + 1))
        if not repeats and symbols < length:
            raise TooFewSymbols(length, symbols)
        return CodeSpace(length, alphabet[:symbols], repeats)


PRESETS = {
    "classic": CodeSpace(4, DIGITS, repeats=False),
    "easy": CodeSpace(3, DIGITS, repeats=False),
    "digits": CodeSpace(4, DIGITS, repeats=True),
    "colors": CodeSpace(4, COLOURS[:4], repeats=True),
    "mastermind": CodeSpace(4, COLOURS[:6], repeats=True),
    "super": CodeSpace(5, COLOURS, repeats=True),
}
DEFAULT_PRESET = "classic"
