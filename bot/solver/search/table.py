"""The replies of some secrets to some guesses, kept so that a search never scores twice."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..bulk import Codes, Counts, Indices, count_replies

# Larger tables make their bits when asked, which is slower but needs a fraction of the memory.
_MOST_BITS_KEPT = 1 << 27


class OutOfBudget(Exception):
    """The search has done all the work that it was allowed."""


@dataclass(slots=True)
class Budget:
    """Work still allowed. Counting work instead of time keeps every answer repeatable.

    The unit is reading one cell of a table. `pause` is called often, and may do other work.
    """

    left: float = math.inf
    pause: Callable[[], None] = lambda: None

    def spend(self, cells: int, calls: int = 0) -> None:
        """Pay for cells read, and for calls to NumPy, which cost the same however small."""
        self.left -= cells + 8000 * calls
        if self.left < 0:
            raise OutOfBudget
        self.pause()


class Table:
    """Every secret's reply to every guess, and lower bounds on totals that follow from them.

    Rows are secrets and columns are guesses, both sorted. Every secret is also a guess.
    """

    def __init__(self, codes: Codes, secrets: Indices, guesses: Indices, budget: Budget) -> None:
        # Whoever makes a table pays for it beforehand, so making one never runs out of budget.
        self.codes, self.guesses, self.budget = codes, guesses, Budget()
        self._word = np.dtype(np.uint16 if codes.win < 15 else np.uint32)
        self.rows = np.arange(len(secrets))
        self.own = guesses.searchsorted(secrets)
        self.replies = codes.score(secrets, guesses)
        self._bits = self._to_bits(self.replies) if self.replies.size <= _MOST_BITS_KEPT else None
        # No guess cuts any group into more parts than the best one cuts all the secrets into.
        spread = self.spread(self.rows)
        spread[self.own] -= 2
        self._parts = parts = max(2, int(spread.max()))
        # So at most one secret falls at the first guess, `parts` at the second, and so on.
        found_by = np.cumsum(parts ** np.arange(int(math.log(len(secrets), parts)) + 2))
        turns = found_by.searchsorted(self.rows, side="right") + 1
        self._floors = np.concatenate([[0], turns.cumsum()])
        self._beyond_spread = self._floors - np.maximum(2 * np.arange(len(secrets) + 1) - 1, 0)
        self.floors: list[int] = self._floors.tolist()
        self.budget = budget

    def spell(self, guess: int) -> str:
        return self.codes.spell(self.guesses[guess])

    def _to_bits(self, replies: NDArray[np.uint8]) -> NDArray[np.unsignedinteger]:
        """Turn each reply into a bit, and a win into two, as it saves a guess as well as a part."""
        ones = (replies == self.codes.win).view(np.uint8) * np.uint8(2) + np.uint8(1)
        bits: NDArray[np.unsignedinteger] = np.left_shift(ones, replies, dtype=self._word)
        return bits

    def spread(self, group: Indices) -> NDArray[np.uint8]:
        """For each guess, how many different replies the group gives it, plus one if it can win.

        A part of k secrets needs at least 2k - 1 guesses, so a guess's total over n secrets is at
        least 3n - spread.
        """
        self.budget.spend(len(group) * len(self.guesses) * self._word.itemsize // 2, calls=6)
        seen = None
        for top in range(0, len(group), 32):
            rows = group[top : top + 32]
            known = self._bits
            bits = self._to_bits(self.replies[rows]) if known is None else known.take(rows, 0)
            block = np.bitwise_or.reduce(bits)
            seen = block if seen is None else seen | block
        assert seen is not None
        spread: NDArray[np.uint8] = np.bitwise_count(seen)
        return spread

    def own_spread(self, group: Indices) -> NDArray[np.uint8]:
        """The `spread` of just those guesses that are secrets of the group, and so can win."""
        self.budget.spend(0, calls=8)
        cells = group[:, None], self.own[group]
        bits = self._to_bits(self.replies[cells]) if self._bits is None else self._bits[cells]
        spread: NDArray[np.uint8] = np.bitwise_count(np.bitwise_or.reduce(bits))
        return spread

    def counts(self, group: Indices, guesses: Indices) -> Counts:
        """The size of each part (rows) that each guess (columns) leaves unsolved."""
        self.budget.spend((len(group) + 24) * len(guesses) * self.codes.win // 2, calls=20)
        # Copying whole rows is the faster way, unless very little of them is wanted.
        if len(guesses) * 32 < len(self.guesses):
            replies = self.replies[group[:, None], guesses]
        elif len(guesses) < len(self.guesses):
            replies = self.replies[group].take(guesses, axis=1)
        else:
            replies = self.replies[group]
        return count_replies(replies, self.codes.win)

    def bounds(self, group: Indices, counts: Counts) -> Indices:
        """A lower bound on each guess's total."""
        bounds: Indices = self._floors.take(counts).sum(axis=0) + len(group)
        return bounds

    def least_bound(self, group: Indices) -> int:
        """A lower bound on the group's total, for half the work of counting every part."""
        replies = self.replies[group]
        bounds = 3 * len(group) - self.spread(group).astype(np.intp)
        # Only large parts need more than the spread allows for, and only common replies make them.
        glimpse = replies[:, ::61]
        common = np.flatnonzero(np.bincount(glimpse.ravel()) > glimpse.shape[1] * self._parts / 2)
        self.budget.spend(replies.size * len(common) // 2, calls=8 + 4 * len(common))
        word = np.min_scalar_type(len(group))
        for reply in common.tolist():
            bounds += self._beyond_spread.take((replies == reply).view(np.uint8).sum(0, word))
        return max(int(bounds.min()), self.floors[len(group)])
