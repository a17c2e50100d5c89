"""Boards whose codes are listed: words with no repeated letter."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace
from bot.core.codes.words import Words

from ..answers import History
from .codes import Codes, Indices, Masks

# Adding the first to ASCII bytes sets the top bit of each one that is not zero.
_LOW_BITS, _TOP_BITS = np.uint64(0x7F7F7F7F7F7F7F7F), np.uint64(0x8080808080808080)


def common(space: CodeSpace) -> CodeSpace:
    """The board with only the secrets that the bot itself would choose."""
    return replace(space, any_word=False) if isinstance(space, Words) else space


class WordList(Codes):
    """The codes of a word board: its secrets, then the `others` that were played.

    `slots` has a byte for each letter. `dropped` are unlisted words that count as secrets.
    """

    space: Words
    has_every_guess = False

    def __init__(
        self, space: Words, dropped: Sequence[str] = (), others: Sequence[str] = ()
    ) -> None:
        self._words = (*space.secrets, *dropped, *others)
        self._places = {word: place for place, word in enumerate(self._words)}
        slots = np.array(self._words, "S8").view(np.uint64)
        bits = np.uint64(1) << _letters(slots)[:, : space.length] - np.uint64(ord("A"))
        super().__init__(space, slots, np.bitwise_or.reduce(bits, 1), len(slots) - len(others))
        common_words = replace(space, any_word=False).secrets
        self._common = np.array([self._places[word] for word in common_words])

    @property
    def guesses(self) -> Indices:
        return self._common

    def including(self, history: History) -> "WordList":
        unlisted = [guess for guess in dict(history) if guess not in self._places]
        if not unlisted:
            return self
        # A guess was a word when it was played, even if the dictionary has since dropped it.
        dropped, others = (unlisted, []) if self.space.any_word else ([], unlisted)
        return WordList(self.space, dropped, others)

    def index(self, code: str) -> int:
        if code not in self._places:
            raise ValueError(f"{code} is not a code of this board")
        return self._places[code]

    def spell(self, index: int) -> str:
        return self._words[index]

    def options(self, secrets: Indices) -> list[str]:
        columns = _letters(self.slots[secrets]).T[: self.space.length]
        return [np.unique(column).tobytes().decode() for column in columns]

    def _bulls(self, rows: Masks, columns: Masks) -> NDArray[np.uint8]:
        differences = rows ^ columns
        differences += _LOW_BITS
        differences &= _TOP_BITS
        bulls: NDArray[np.uint8] = np.uint8(self.space.length) - np.bitwise_count(differences)
        return bulls


def _letters(slots: Masks) -> NDArray[np.uint8]:
    """A row of eight bytes for each word: its letters, then zeros."""
    return slots.view(np.uint8).reshape(-1, 8)
