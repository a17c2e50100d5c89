"""English words with no repeated letter."""

import re
import string
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from bot import dictionary

from ..refusal import Refusal
from ..scoring import Clue, first_clue_against
from .space import BadCode, CodeSpace, UnknownSymbol, check_range, is_separator

LETTERS = string.ascii_uppercase
_EXAMPLES = {4: "WORD", 5: "HOUSE", 6: "PLANET"}
# Discord's letter emoji, by name and as the flag halves that they are.
_SHORTCODE = re.compile(r":regional_indicator_([a-z]):")
_FLAG_HALVES = {0x1F1E6 + place: letter for place, letter in enumerate(LETTERS)}


class NotAWord(BadCode): ...


class Offensive(BadCode):
    """The word is a slur or an obscenity, which no message may repeat."""


class NotForWords(Refusal):
    """An option of /newgame was given that words cannot have."""

    option: str


@dataclass(frozen=True)
class Words(CodeSpace):
    """Codes that are words. Any in the dictionary is a guess, but the bot's secrets are common."""

    kind: ClassVar[str] = "words"
    alphabet: ClassVar[str] = LETTERS
    presets: ClassVar = {"words": (5, LETTERS, False)}
    any_arrangement: ClassVar[bool] = False

    any_word: bool = False  # the secret need not be common. Only the solver is told this

    @property
    def secrets(self) -> tuple[str, ...]:
        """The words that the secret could be, in alphabetical order."""
        if self.any_word:
            return tuple(sorted(dictionary.words(self.length)))
        return dictionary.secrets(self.length)

    @property
    def size(self) -> int:
        return len(self.secrets)

    @property
    def example(self) -> str:
        return _EXAMPLES[self.length]

    def draw(self, random: Random) -> str:
        return random.choice(dictionary.secrets(self.length))

    def fitting(self, clues: Sequence[tuple[str, Clue]]) -> list[str]:
        return [word for word in self.secrets if first_clue_against(word, clues) is None]

    def chosen_freely(self) -> "Words":
        return replace(self, any_word=True)

    def may_suggest(self, code: str) -> bool:
        """Whether the word is common enough to be drawn as a secret."""
        return code in dictionary.secrets(self.length)

    def changed(
        self, length: int | None = None, symbols: int | None = None, repeats: bool | None = None
    ) -> "Words":
        if symbols is not None or repeats:
            raise NotForWords("repeats" if repeats else "symbols")
        length = self.length if length is None else length
        check_range("length", length, dictionary.WORD_LENGTHS)
        return replace(self, length=length)

    def read(self, typed: str, whole: bool = True) -> str:
        word = super().read(self.read_symbols(typed), whole)
        if whole and word not in dictionary.words(self.length):
            raise NotAWord(self)
        return word

    def read_symbols(self, typed: str) -> str:
        word = "".join(char for char in _plain(typed) if not is_separator(char))
        if word in dictionary.blocked():
            raise Offensive(self)
        if stray := next((char for char in word if char not in LETTERS), None):
            raise UnknownSymbol(self, stray)
        return word


def may_repeat(typed: str) -> bool:
    """Whether refused text may be shown back to whoever typed it, in a game of any kind."""
    if not (letters := "".join(filter(str.isalpha, _plain(typed)))):
        return True
    # The shortest are parts of too many innocent words.
    hidden = (word in letters for word in dictionary.blocked() if len(word) > 3)
    return letters not in dictionary.blocked() and not any(hidden)


def _plain(typed: str) -> str:
    """The text in capitals of the usual width, without the accents of CAFÉ or NAÏVE."""
    text = unicodedata.normalize("NFKD", _SHORTCODE.sub(r"\1", typed).translate(_FLAG_HALVES))
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", text)
    return unicodedata.normalize("NFC", bare).upper()
