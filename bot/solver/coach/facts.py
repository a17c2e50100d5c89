"""What is true of every code in a set."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..answers import Absent, Count, EitherOf, Fact, NotBoth, Present, SlotIsNot, SlotIsOneOf
from ..bulk import Codes, Indices, Masks
from ..search.estimate import sample

_SAMPLE = 4096


class Pool:
    """Some of a board's codes, ready to have many facts tried on them."""

    def __init__(self, codes: Codes, members: Indices) -> None:
        self.codes, self.members, self.space = codes, members, codes.space

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def _masks(self) -> Masks:
        return self.codes.slots[self.members]

    @cached_property
    def few(self) -> "Pool":
        """A fair sample of the pool, which refutes most false facts at little cost."""
        return Pool(self.codes, sample(self.members, _SAMPLE))

    def has(self, code: str) -> bool:
        try:
            return len(code) == self.space.length and self.codes.index(code) in self.members
        except ValueError:
            return False

    def where(self, fact: Fact) -> "Pool":
        """The codes of the pool that the fact is true of."""
        return Pool(self.codes, self.members.compress(self._holds(fact)))

    def count(self, fact: Fact) -> int:
        return int(np.count_nonzero(self._holds(fact)))

    def implies(self, fact: Fact) -> bool:
        """Whether the fact is true of every code in the pool."""
        if len(self) > _SAMPLE and not self.few.implies(fact):
            return False
        return self.count(fact) == len(self)

    def facts(self, untried: str) -> Iterator[Fact]:
        """The facts true of every code in the pool, less those that only weaken another."""
        space, options = self.space, self.codes.options(self.members)
        left = [symbol for symbol in space.symbols if symbol in "".join(options)]
        certain = [symbol for symbol in left if self.implies(Present(symbol))]
        for slot, symbols in enumerate(options):
            if len(symbols) <= 3:
                yield SlotIsOneOf(slot, symbols)
            else:
                yield from (SlotIsNot(slot, symbol) for symbol in left if symbol not in symbols)
        yield from map(Present, certain)
        yield from (Absent(symbol) for symbol in space.symbols if symbol not in left)
        for symbols in (*certain, untried):
            counts = self._counts(symbols)
            least, most = int(counts.min()), int(counts.max())
            if len(symbols) > 1:
                worth_saying = least > 0
            else:
                worth_saying = space.repeats and (least > 1 or least == most == 1)
            if worth_saying:
                yield Count(symbols, least, least == most)
        for pair in map("".join, combinations([s for s in left if s not in certain], 2)):
            about: tuple[Fact, ...] = EitherOf(pair), NotBoth(pair)
            yield from filter(self.implies, about)

    def _holds(self, fact: Fact) -> NDArray[np.bool]:
        match fact:
            case Absent(symbol):
                return ~self._has(symbol)
            case Present(symbols) | EitherOf(symbols):
                return self._has(symbols)
            case NotBoth(symbols):
                return ~(self._has(symbols[0]) & self._has(symbols[1]))
            case SlotIsOneOf(slot, symbols):
                return self._has(symbols, slot)
            case SlotIsNot(slot, symbol):
                return ~self._has(symbol, slot)
            case Count(symbols, slots, exact):
                counts = self._counts(symbols)
                return np.equal(counts, slots) if exact else counts >= slots

    def _has(self, symbols: str, slot: int | None = None) -> NDArray[np.bool]:
        return self.codes.have(self._masks, symbols, slot)

    def _counts(self, symbols: str) -> NDArray[np.uint8]:
        return self.codes.times(self._masks, symbols)
