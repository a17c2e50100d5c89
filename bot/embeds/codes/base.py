"""What a kind of code has to say about itself, and the rows that are written with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode, RepeatedSymbol, SymbolNotInGame

from ..language import _

Quote = Callable[[str, int], str]
"""Makes typed text safe to show, in at most so many columns."""


class Wording(NamedTuple):
    title: str
    shape: str  # such as "4 different digits"
    palette: str  # such as "0–9"
    description: str  # both of those
    legend: str
    # The icons are translated, because most languages do not call the clues after cattle.
    bull: str
    cow: str


class Look(ABC):
    presets: ClassVar[dict[str, str]]
    """The label of each preset in /newgame."""
    emoji: ClassVar[dict[str, str]] = {}
    """By symbol. A kind that has them is entered on a keypad, and any other in a form."""

    @abstractmethod
    def wording(self, space: CodeSpace) -> Wording: ...

    @abstractmethod
    def headline(self, bulls: int, cows: int) -> str:
        """Such as "1 bull, 2 cows (1A2B)"."""

    def cause(self, bad: BadCode, quote: Quote) -> str:
        """What is wrong with a code, in words that need no markdown. Each kind adds its own."""
        match bad:
            case RepeatedSymbol(_space, symbol):
                text = _("{symbol} is repeated, and this code has no repeats.")
            case SymbolNotInGame(_space, symbol):
                text = _("{symbol} is not in this game.")
            case _:
                raise TypeError(type(bad))
        return text.format(symbol=self.symbol(symbol))

    def symbol(self, symbol: str) -> str:
        return symbol

    def pictures(self, code: str) -> str:
        return "".join([self.emoji[symbol] for symbol in code]) if self.emoji else ""

    def code(self, code: str) -> str:
        """Emoji come with their letters, so that they read without colour too."""
        return f"{self.pictures(code)} `{code}`" if self.emoji else f"`{code}`"

    def code_in_text(self, code: str) -> str:
        """Emoji start a line, or a phone would break the code wherever the sentence wraps."""
        return ("\n" if self.emoji else "") + self.code(code)

    def secret_was(self, secret: str) -> str:
        return _("The code was {code}.").format(code=self.code_in_text(secret))

    def rows(self, space: CodeSpace, guesses: Iterable[tuple[int, str, int, int]]) -> list[str]:
        """From each guess's number, code, bulls and cows. Code spans make the rows line up."""
        *_others, bull, cow = self.wording(space)
        return [
            f"`{number:02}` {self.code(code)} {bull}{bulls} {cow}{cows}"
            for number, code, bulls, cows in guesses
        ]
