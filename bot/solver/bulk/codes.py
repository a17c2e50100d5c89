"""What the solver can do with the codes of any board."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace
from bot.core.scoring import Clue

from ..answers import Contradiction, History

Played = tuple[str, ...]  # the guesses so far
Indices = NDArray[np.intp]
Masks = NDArray[np.uint64]
Replies = NDArray[np.uint8]
Counts = NDArray[np.int32]

# Scores per block: few enough for the temporary arrays to stay in the processor's cache.
_BLOCK = 1 << 15


def reply_of(clue: Clue) -> int:
    """The clue as one small number. There are no gaps, so each can have a bit of a machine word."""
    matches = clue.bulls + clue.cows
    return matches * (matches + 1) // 2 + clue.bulls


class Codes(ABC):
    """The codes of a board, as two bit masks each. The first `size` of them can be the secret.

    `tallies` counts each symbol in unary, so the bits that two codes share are bulls plus cows.
    `slots` says which symbol is where, in a way that is each subclass's own.
    """

    has_every_guess = True  # whether `guesses` holds every guess that a player could make

    def __init__(self, space: CodeSpace, slots: Masks, tallies: Masks, size: int) -> None:
        self.space, self.slots, self.tallies, self.size = space, slots, tallies, size
        self.clues = [Clue(b, m - b) for m in range(space.length + 1) for b in range(m + 1)]
        self.win = len(self.clues) - 1

    @property
    def all(self) -> Indices:
        """Every possible secret."""
        return np.arange(self.size)

    @property
    def guesses(self) -> Indices:
        """The codes that the solver may come up with by itself."""
        return self.all

    def including(self, history: History) -> "Codes":
        """The same board, extended so that each guess of the history has an index."""
        return self

    @abstractmethod
    def index(self, code: str) -> int:
        """The code's place in the list. Raises ValueError for a code that has none."""

    @abstractmethod
    def spell(self, index: int) -> str:
        """The code at this index, as text."""

    @abstractmethod
    def options(self, secrets: Indices) -> list[str]:
        """The symbols that each slot can still hold."""

    @abstractmethod
    def _bulls(self, rows: Masks, columns: Masks) -> NDArray[np.uint8]: ...

    def in_all(self, secrets: Indices) -> str:
        """The symbols that every one of these codes has."""
        shared = int(np.bitwise_and.reduce(self.tallies[secrets]))
        width = self.space.length if self.space.any_arrangement else 1  # of a symbol's tally
        return "".join(s for n, s in enumerate(self.space.symbols) if shared >> n * width & 1)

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
                bulls = self._bulls(row_slots[down], slots)
                np.add(matches * (matches + 1) >> 1, bulls, out=replies[down, across])
        return replies

    def replies(self, guess: int, secrets: Indices) -> Replies:
        """The reply (numbered clue) that each of the secrets gives to one guess."""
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

    def clashing(self, history: History) -> History:
        """Cut a contradictory history down to clues that are all needed for the contradiction."""
        for turn in reversed(range(len(history))):
            try:
                self.possible(without := history[:turn] + history[turn + 1 :])
            except Contradiction:
                history = without
        return history


def count_replies(replies: Replies, kinds: int) -> Counts:
    """How often each reply occurs in each column. Comparing bytes beats `bincount` here."""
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
    """The sorted union of two lists. `np.union1d` hashes, which is far slower on sorted ones."""
    both = np.sort(np.concatenate([first, second]), kind="stable")
    return both.compress(np.diff(both, prepend=-1) > 0)


def split(secrets: Indices, replies: Replies) -> Iterator[tuple[int, Indices]]:
    """Group secrets by their reply, keeping their order."""
    grouped = secrets[replies.argsort(kind="stable")]
    edges = [0, *np.bincount(replies).cumsum().tolist()]
    for reply, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield reply, grouped[start:end]
