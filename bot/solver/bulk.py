"""Score many codes at once.

A code is its place in the board's sorted list. A clue is one small number, a reply.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace
from bot.core.scoring import Clue

from .answers import Contradiction, History

Played = tuple[str, ...]  # the guesses so far
Indices = NDArray[np.intp]
Replies = NDArray[np.uint8]
Counts = NDArray[np.int32]

# Scores per block: few enough for the temporary arrays to stay in the processor's cache.
_BLOCK = 1 << 15


def reply_of(clue: Clue) -> int:
    """Number the clues without gaps, so that each can have a bit of a machine word."""
    matches = clue.bulls + clue.cows
    return matches * (matches + 1) // 2 + clue.bulls


class Codes:
    """Every code of a board, as two bit masks each.

    `slots` has a bit per slot and symbol, so the bits that two codes share are their bulls.
    `tallies` counts each symbol in unary, so the bits they share are bulls plus cows.
    """

    def __init__(self, space: CodeSpace) -> None:
        self.space = space
        length, count = space.length, len(space.symbols)
        self.clues = [Clue(b, m - b) for m in range(length + 1) for b in range(m + 1)]
        self.win = len(self.clues) - 1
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
        self.slots, self.tallies = slots, tallies

    @property
    def all(self) -> Indices:
        return np.arange(len(self.slots))

    def index(self, code: str) -> int:
        mask = 0
        for symbol in code:
            mask = mask << len(self.space.symbols) | 1 << self.space.symbols.index(symbol)
        index = int(self.slots.searchsorted(np.uint64(mask)))
        if index == len(self.slots) or self.slots[index] != mask:
            raise ValueError(f"{code} is not a code of this board")
        return index

    def spell(self, index: int) -> str:
        return "".join(self.by_slot(int(self.slots[index])))

    def by_slot(self, mask: int) -> list[str]:
        """The symbols that a mask of `slots` bits has in each slot."""
        symbols = self.space.symbols
        return [
            "".join(s for bit, s in enumerate(symbols) if mask >> place * len(symbols) + bit & 1)
            for place in reversed(range(self.space.length))
        ]

    def mask(self, symbols: str, slot: int | None = None) -> np.uint64:
        """The `slots` bits of these symbols, in one slot or in all."""
        space = self.space
        bits = sum(1 << place for place, symbol in enumerate(space.symbols) if symbol in symbols)
        slots = range(space.length) if slot is None else [slot]
        return np.uint64(sum(bits << (space.length - 1 - s) * len(space.symbols) for s in slots))

    def options(self, secrets: Indices) -> list[str]:
        """The symbols that each slot can still hold."""
        return self.by_slot(int(np.bitwise_or.reduce(self.slots[secrets])))

    def score(self, rows: Indices, columns: Indices) -> Replies:
        """The reply for every pair of codes. Fastest with the longer list as `columns`."""
        replies = np.empty((len(rows), len(columns)), np.uint8)
        row_slots, row_tallies = self.slots[rows, None], self.tallies[rows, None]
        for left in range(0, len(columns), _BLOCK):
            across = slice(left, left + _BLOCK)
            slots, tallies = self.slots[columns[across]], self.tallies[columns[across]]
            height = _BLOCK // len(slots)
            for top in range(0, len(rows), height):
                down = slice(top, top + height)
                matches = np.bitwise_count(row_tallies[down] & tallies)
                bulls = np.bitwise_count(row_slots[down] & slots)
                np.add(matches * (matches + 1) >> 1, bulls, out=replies[down, across])
        return replies

    def replies(self, guess: int, secrets: Indices) -> Replies:
        replies: Replies = self.score(np.array([guess]), secrets)[0]
        return replies

    def counts(self, secrets: Indices, guesses: Indices) -> Counts:
        """How many secrets give each reply (rows) to each guess (columns)."""
        kinds = len(self.clues)
        if len(guesses) < min(len(secrets), 256):
            rows = self.score(guesses, secrets)
            return np.array([np.bincount(row, minlength=kinds) for row in rows], np.int32).T
        counts = np.zeros((kinds, len(guesses)), np.int32)
        for top in range(0, len(secrets), 255):
            counts += count_replies(self.score(secrets[top : top + 255], guesses), kinds)
        return counts

    def narrow(self, secrets: Indices, guess: str, clue: Clue) -> Indices:
        """The secrets that would have earned this clue."""
        return secrets.compress(self.replies(self.index(guess), secrets) == reply_of(clue))

    def possible(self, history: History) -> Indices:
        """The codes that fit every clue. Raises Contradiction if there is none."""
        secrets = self.all
        for guess, clue in dict.fromkeys(history):
            secrets = self.narrow(secrets, guess, clue)
        if not len(secrets):
            raise Contradiction("no code fits every clue")
        return secrets


def count_replies(replies: Replies, kinds: int) -> Counts:
    """Count each reply down each column. Comparing bytes is faster here than `bincount`."""
    counts = np.zeros((kinds, replies.shape[1]), np.int32)
    each = np.arange(kinds, dtype=np.uint8)[:, None, None]
    # Sums stay in bytes, so a block has at most 255 rows.
    height = min(255, len(replies))
    width = max(1024, (1 << 18) // height)
    for top in range(0, len(replies), height):
        for left in range(0, replies.shape[1], width):
            block = np.ascontiguousarray(replies[top : top + height, left : left + width])
            batch = max(1, (1 << 18) // block.size)
            for first in range(0, kinds, batch):
                hits = (block == each[first : first + batch]).view(np.uint8)
                counts[first : first + batch, left : left + width] += hits.sum(1, np.uint8)
    return counts


def merged(first: Indices, second: Indices) -> Indices:
    """The sorted union. `np.union1d` hashes, which takes many times longer on sorted lists."""
    both = np.sort(np.concatenate([first, second]), kind="stable")
    return both.compress(np.diff(both, prepend=-1) > 0)


def split(secrets: Indices, replies: Replies) -> Iterator[tuple[int, Indices]]:
    """Group secrets by their reply, keeping their order."""
    grouped = secrets[replies.argsort(kind="stable")]
    edges = [0, *np.bincount(replies).cumsum().tolist()]
    for reply, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield reply, grouped[start:end]


@lru_cache(maxsize=8)
def codes_of(space: CodeSpace) -> Codes:
    return Codes(space)
