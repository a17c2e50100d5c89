"""The base class for showing a kind of code: its wording, its clues and its board rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode, RepeatedSymbol, SymbolNotInGame
from bot.core.game import Move

from ..kit.language import N_, _, ngettext

Rows = Sequence[tuple[int, Move]]  # guesses, each with its number
Quote = Callable[[str, int], str]
"""Makes typed text safe to show, in at most so many columns."""


class Wording(NamedTuple):
    """The translated words and icons that describe one game's codes."""

    title: str
    shape: str  # such as "4 different digits"
    palette: str  # such as "0–9"
    description: str  # the shape and the palette together
    brief: str  # as much of the description as fits on one line
    legend: str
    # The icons are translated, because most languages do not call the clues after cattle.
    bull: str
    cow: str

    def icons(self, bulls: int, cows: int) -> str:
        """A clue at its shortest, such as "🐂1 🐄2"."""
        counts = _("{bull}{bulls} {cow}{cows}")  # Chinese has each count first
        return counts.format(bull=self.bull, bulls=bulls, cow=self.cow, cows=cows)


class Look(ABC):
    """How one kind of code is shown to players."""

    presets: ClassVar[dict[str, str]]  # labels in /newgame, with placeholders for their numbers
    emoji: ClassVar[dict[str, str]] = {}
    """Each symbol's emoji. A kind with emoji is entered on a keypad, and any other in a form."""
    tried_every_code = N_("I see no short reason for this one: I tried every code.")

    @abstractmethod
    def name_width(self, space: CodeSpace) -> int:
        """The columns that a row leaves for a name, on a phone."""

    @abstractmethod
    def wording(self, space: CodeSpace) -> Wording: ...

    @abstractmethod
    def counts(self, bulls: int, cows: int) -> tuple[str, str]:
        """A clue's two counts in words, such as "1 bull" and "2 cows"."""

    @abstractmethod
    def amount(self, n: int) -> str:
        """A number of symbols in words, such as "2 digits"."""

    def still_fit(self, n: int) -> str:
        text = ngettext("{n} code is still possible.", "{n} codes are still possible.", n)
        return text.format(n=n)

    def headline(self, bulls: int, cows: int) -> str:
        """A clue in words and in short, such as "1 bull, 2 cows (1A2B)"."""
        right, misplaced = self.counts(bulls, cows)
        text = _("{bulls}, {cows} ({notation})")
        # Each language has its own short form, and Korean has a word for no match at all.
        short = _("{bulls}A{cows}B").format(bulls=bulls, cows=cows) if bulls or cows else _("0A0B")
        return text.format(bulls=right, cows=misplaced, notation=short)

    def clue(self, move: Move) -> str:
        """A guess, followed by its clue in bold words."""
        return f"{self.code(move.code)} **{self.headline(move.bulls, move.cows)}**"

    def cause(self, bad: BadCode, quote: Quote) -> str:
        """Say what is wrong with a code, without markdown. Each kind adds its own cases."""
        match bad:
            case RepeatedSymbol(_space, symbol):
                text = _("{symbol} is repeated, and this code has no repeats.")
            case SymbolNotInGame(_space, symbol):
                text = _("{symbol} is not in this game.")
            case _:
                raise TypeError(type(bad))
        return text.format(symbol=self.symbol(symbol))

    def symbol(self, symbol: str) -> str:
        """One symbol as a sentence names it."""
        return symbol

    def pictures(self, code: str) -> str:
        """The code in emoji, or "" for a kind that has none."""
        return "".join([self.emoji[symbol] for symbol in code]) if self.emoji else ""

    def symbols(self, symbols: str) -> str:
        return " ".join(self.pictures(symbol) + symbol for symbol in symbols)

    def symbols_in_text(self, symbols: str) -> str:
        """Symbols for use in a sentence, where a code span tells a digit from the counts by it."""
        return self.symbols(symbols) if self.emoji else f"`{self.symbols(symbols)}`"

    def code(self, code: str) -> str:
        """The code in a code span, after its emoji if any, so that it reads without colour too."""
        return f"{self.pictures(code)} `{code}`" if self.emoji else f"`{code}`"

    def code_in_text(self, code: str) -> str:
        """The code for use in a sentence. Emoji start a new line, or a phone might split them."""
        return ("\n" if self.emoji else "") + self.code(code)

    def secret_was(self, secret: str) -> str:
        return _("The code was {code}.").format(code=self.code_in_text(secret))

    def rows(self, space: CodeSpace, shown: Rows, names: Mapping[int, str] | None = None) -> str:
        """A board's rows: number, guess, clue, and who guessed if `names` is given.

        Code spans make the rows line up.
        """
        rows, wording = [], self.wording(space)
        for number, move in shown:
            clue = wording.icons(move.bulls, move.cows)
            row = f"`{number:02}` {self.code(move.code)} {clue}"
            rows.append(f"{row} {names[move.player]}" if names else row)
        return "\n".join(rows)
