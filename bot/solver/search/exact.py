"""Branch and bound for the strategy with the fewest guesses over all secrets.

A total counts the guesses that a group of secrets needs in all. A method that takes a `limit`
returns the total if that is below the limit, and otherwise a lower bound at or above the limit.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..book import BookLine
from ..bulk import Indices, Played, Replies, split
from .estimate import UNIT, totals_of
from .symmetry import distinct
from .table import Table

NO_LIMIT = 1 << 30

# Group sizes at which one way of working starts to beat another. None affects an exact total.
_TINY = 6  # up to here, one of the secrets usually tells the rest apart
_SMALL = 12  # up to here, trying every guess costs little even in a narrow search
_MEDIUM = 60  # above this, the sizes of the parts say more than their number
_LARGE = 200  # above this, dropping symmetric guesses costs less than counting their parts


@dataclass(slots=True)
class _Known:
    """A lower bound on a group's total. With a `guess`, it is the total, and that guess gets it."""

    total: int
    guess: int | None = None


class Search:
    """A search for the best strategy: exact, or trying only `width` promising guesses a turn.

    A narrow search also skips guesses whose estimate over n secrets is more than `margin` times
    the square root of n behind the best. Groups are sorted rows of the table, and guesses are its
    columns. `played` is the guesses that led to a group, which tell its symmetries.
    """

    def __init__(self, table: Table, width: int | None = None, margin: float = 0.5) -> None:
        self.table = table
        self.width = width
        self.margin = margin
        self._known: dict[bytes, _Known] = {}

    def line(self, group: Indices, played: Played = ()) -> BookLine:
        """The whole strategy for a group."""
        return self._line(*self.best(group, played), group, played)

    def line_after(self, guess: int, group: Indices) -> BookLine:
        """The whole strategy that opens with `guess`."""
        return self._line(guess, self.total_after(guess, group, ()), group, ())

    def _line(self, guess: int, total: int, group: Indices, played: Played) -> BookLine:
        """The strategy that plays `guess` on a group, and the best play after each reply."""
        line = BookLine(self.table.spell(guess), total)
        for reply, part in split(group, self.table.replies[group, guess]):
            if len(part) > 2:
                line.after[self.table.codes.clues[reply]] = self.line(part, (*played, line.guess))
        return line

    def best(self, group: Indices, played: Played, limit: int = NO_LIMIT) -> tuple[int, int]:
        """The best guess and its total, which must be below the limit."""
        total = self.total(group, played, limit)
        guess = self._look(group).guess if len(group) > 2 else int(self.table.own[group[0]])
        assert guess is not None
        return guess, total

    def total(self, group: Indices, played: Played, limit: int = NO_LIMIT) -> int:
        """The fewest guesses that the group needs in all, or just a bound if `limit` or more."""
        if len(group) <= 2:
            return 2 * len(group) - 1
        known = self._look(group)
        if known.guess is not None or known.total >= limit:
            return known.total
        best, tried = None, set()
        for guess, bound in self._candidates(group, played, limit):
            if bound >= limit or (replies := self.table.replies[group, guess].tobytes()) in tried:
                continue
            tried.add(replies)
            total = self.total_after(guess, group, played, limit)
            if total < limit:
                limit, best = total, guess
                if limit <= known.total:
                    break
        known.total, known.guess = limit, best
        return limit

    def total_after(self, guess: int, group: Indices, played: Played, limit: int = NO_LIMIT) -> int:
        """The group's total when `guess` is played first."""
        code = int(self.table.guesses[guess])
        return self.total_of(code, self.table.replies[group, guess], group, played, limit)

    def total_of(
        self, code: int, replies: Replies, group: Indices, played: Played, limit: int = NO_LIMIT
    ) -> int:
        """The group's total when `code`, which need not be in the table, gets these replies."""
        table = self.table
        table.budget.spend(0, calls=16)
        everything = split(group, replies)
        parts = [part for reply, part in everything if reply != table.codes.win]
        parts.sort(key=len, reverse=True)
        bounds = [table.floors[len(part)] for part in parts]
        total = len(group) + sum(bounds)
        parts = [part for part in parts if len(part) > 2]
        # Most guesses fail on cheap bounds, so try those on every part before searching any.
        for place, part in enumerate(parts):
            bound = self._look(part).total
            total, bounds[place] = total + bound - bounds[place], bound
            if total >= limit:
                return total
        played = (*played, table.codes.spell(code))
        # Raising a bound a little is far cheaper than finding a total. So each part, smallest
        # first, is asked for just its share of the gap to the limit, and only then for all of it.
        for sharing in (True, False):
            for place in reversed(range(len(parts))):
                share = (limit - total + place) // (place + 1) if sharing else limit - total
                bound = self.total(parts[place], played, bounds[place] + share)
                total, bounds[place] = total + bound - bounds[place], bound
                if total >= limit:
                    return total
        return total

    def _look(self, group: Indices) -> _Known:
        """What is known of a group's total, taking a first look if the group is new."""
        key = group.astype(np.uint16).tobytes()
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = self._first_look(group)
        return known

    def _first_look(self, group: Indices) -> _Known:
        """Bound a group's total by looking one guess ahead.

        That settles it if the guess leaves single codes only, or can win and leaves one pair.
        """
        size, table = len(group), self.table
        if size > _MEDIUM:
            return _Known(table.floors[size] if self.width else table.least_bound(group))
        if size <= _TINY:
            spread = table.own_spread(group)
            top = int(spread.argmax())
            if spread[top] >= size:
                return _Known(3 * size - int(spread[top]), int(table.own[group[top]]))
        spread = table.spread(group)
        top = int(spread.argmax())
        bound = max(3 * size - int(spread[top]), table.floors[size])
        return _Known(bound, top if spread[top] >= size else None)

    def _candidates(self, group: Indices, played: Played, limit: int) -> Iterator[tuple[int, int]]:
        """Guesses that might beat the limit, most promising first, each with a lower bound."""
        size, table = len(group), self.table
        if size > _LARGE:
            table.budget.spend(500 * len(table.guesses))
            guesses = distinct(table.codes, table.guesses, played)
        else:
            spread = table.spread(group)
            needed = max(2, 3 * size - limit + 1)
            if self.width:
                needed = max(needed, int(spread.max()) - 2 - size // 16)
            guesses = np.flatnonzero(spread >= needed)
        counts = table.counts(group, guesses)
        bounds = table.bounds(group, counts)
        hopeful = np.flatnonzero((bounds < limit) & (counts.max(axis=0) < size))
        narrow = self.width and size > _SMALL
        if not narrow and _TINY < size <= _LARGE and len(hopeful) > 8:
            table.budget.spend(500 * len(hopeful), calls=60)
            hopeful = hopeful[distinct(table.codes, table.guesses[guesses[hopeful]], played)]
        estimates = totals_of(table.codes.space, counts[:, hopeful])
        if narrow and len(hopeful):
            # Guesses with the same estimate are mostly the same guess in disguise.
            estimates, order = np.unique(estimates, return_index=True)
            order = order[estimates <= estimates[0] + self.margin * UNIT * size**0.5][: self.width]
        else:
            order = estimates.argsort(kind="stable")
        return zip(guesses[hopeful[order]].tolist(), bounds[hopeful[order]].tolist(), strict=True)
