"""Boards where any arrangement of the symbols is a code: digits and colours."""

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace

from .codes import Codes, Indices, Masks


class Arrangements(Codes):
    """Every code of a board of digits or colours, in sorted order.

    `slots` has a bit per slot and symbol, so the bits that two codes share are bulls.
    """

    def __init__(self, space: CodeSpace) -> None:
        length, count = space.length, len(space.symbols)
        symbols = np.arange(count, dtype=np.uint64)
        ones = np.uint64(1) << symbols * np.uint64(length)
        fields = ones * np.uint64(2**length - 1)
        slots = tallies = np.zeros(1, np.uint64)
        for _ in range(length):
            so_far = tallies[:, None] & fields
            slots = (slots[:, None] << np.uint64(count) | np.uint64(1) << symbols).ravel()
            tallies = (tallies[:, None] | so_far + ones).ravel()
            if not space.repeats:
                fresh = so_far.ravel() == 0
                slots, tallies = slots[fresh], tallies[fresh]
        super().__init__(space, slots, tallies, len(slots))

    def index(self, code: str) -> int:
        mask = 0
        for symbol in code:
            mask = mask << len(self.space.symbols) | 1 << self.space.symbols.index(symbol)
        index = int(self.slots.searchsorted(np.uint64(mask)))
        if index == len(self.slots) or self.slots[index] != mask:
            raise ValueError(f"{code} is not a code of this board")
        return index

    def spell(self, index: int) -> str:
        return "".join(self._by_slot(int(self.slots[index])))

    def options(self, secrets: Indices) -> list[str]:
        return self._by_slot(int(np.bitwise_or.reduce(self.slots[secrets])))

    def _bulls(self, rows: Masks, columns: Masks) -> NDArray[np.uint8]:
        bulls: NDArray[np.uint8] = np.bitwise_count(rows & columns)
        return bulls

    def _by_slot(self, mask: int) -> list[str]:
        """The symbols that a mask of `slots` bits has in each slot."""
        symbols = self.space.symbols
        return [
            "".join(s for bit, s in enumerate(symbols) if mask >> place * len(symbols) + bit & 1)
            for place in reversed(range(self.space.length))
        ]
