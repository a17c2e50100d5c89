"""Make a lock: choose its answer, then look for clues that let a person reason their way to it."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from bot.core.codes import CodeSpace
from bot.core.codes.words import Words
from bot.core.scoring import Clue, score

from ..answers import History, Lock
from ..bulk import Indices, Replies, codes_of, reply_of
from ..reasoning.known import Grid, Known, Row
from ..reasoning.rules import rules_for
from .opener import is_open, shortest_way

_WORK = 2400  # the budget of one search, where reasoning about one more clue counts as 1
_GUESSES = 400  # guesses drawn for each answer, to choose its clues from
_TRIED = 40  # how many of those are tried for each clue of a draft
_COMPARED = 5  # how many are compared, of the tried ones that leave no clue spare
_UNOPENED = 100  # the effort of a lock that the rules cannot open


class _Draft(NamedTuple):
    """Clues so far, and the codes that are `near`: those that break at most one of them."""

    rows: tuple[Row, ...]
    near: Indices
    broken: Replies  # for each of those, the number of that clue from 1, or 0
    left: int  # how many break none
    known: Known


def make_lock(space: CodeSpace, history: History, seed: int) -> Lock:
    """Make the puzzle for a seed. `history` is unused: the worker passes one to every answer."""
    random = Random(seed)
    while True:
        # The answer stays put during the search, or easy answers would come up more often.
        search = _Search(space, random)
        # Only the tiniest boards cannot do without a clue that gives much away.
        fair = [row for row in search.rows if not _gives_away(space, row)]
        for rows in (fair, search.rows):
            if clues := search.easiest(rows) or search.plainest(rows):
                return Lock(clues, search.answer)


def _gives_away(space: CodeSpace, row: Row) -> bool:
    """Whether a clue has all but one symbol in place, or tells which symbols the code has."""
    uses_every_symbol = not space.repeats and len(space.symbols) == space.length
    return row.in_place == space.length - 1 or (row.right == space.length and not uses_every_symbol)


def _clues(rows: list[Row]) -> History:
    return tuple((row.guess, Clue(row.in_place, row.misplaced)) for row in rows)


class _Search:
    """The search for clues to one randomly drawn `answer`, among the candidates in `rows`."""

    def __init__(self, space: CodeSpace, random: Random) -> None:
        self._space, self._random = space, random
        # A player cannot know which words are common, so all of them count.
        self._codes, self._grid = codes_of(space.chosen_freely()), Grid(space)
        self._work = 0.0
        self.answer = space.draw(random)
        if isinstance(space, Words):
            guesses = list(space.secrets)
        else:
            guesses = list(dict.fromkeys(space.draw(random) for _ in range(_GUESSES)))
        self.rows = [
            self._grid.row(0, guess, score(self.answer, guess))
            for guess in guesses
            if guess != self.answer
        ]

    def easiest(self, rows: list[Row]) -> History:
        """The first lock that is easy enough, or else the easiest within the budget, if any."""
        length = self._space.length
        enough = max(length + 3, 2 * length - 1)
        best: History = ()
        least, self._work = 10 * _UNOPENED, 0
        budget = min(_WORK, 20 * len(rows))
        while self._work < budget and least > enough:
            # Free choice makes the more varied locks, so it has the first tries.
            steered = self._work > budget / 16 or not self._space.any_arrangement
            if (clues := self._attempt(rows, steered)) and (effort := self._effort(clues)) < least:
                best, least = clues, effort
        return best

    def plainest(self, rows: list[Row]) -> History:
        """Any lock, easy or not: add clues until one code fits, then drop the spare ones.

        Returns no clues if that fails.
        """
        kept: list[Row] = []
        left = self._codes.all
        for row in self._random.sample(rows, len(rows)):
            if len(fewer := self._codes.narrow(left, *_clues([row])[0])) < len(left):
                kept, left = [*kept, row], fewer
            if len(left) == 1:
                break
        for row in tuple(kept):
            others = [other for other in kept if other is not row]
            if len(self._codes.possible(_clues(others))) == len(left):
                kept = others
        return _clues(kept) if len(left) == 1 and len(kept) > 1 else ()

    def _attempt(self, rows: list[Row], steered: bool) -> History:
        """Build one lock, adding the most telling of a few clues each time. Empty at a dead end."""
        every, size = self._codes.all, self._codes.size
        draft = _Draft((), every, np.zeros(size, np.uint8), size, Known.blank(self._grid))
        while draft.left > 1:
            self._work += 1
            tried = self._random.sample(rows, min(_TRIED, len(rows)))
            if steered and draft.rows:
                tried = self._telling(rows, draft.known) + tried
            drafts = islice(self._extended(draft, tried), _COMPARED if draft.rows else 1)
            if (best := max(drafts, key=_promise, default=None)) is None:
                return ()
            draft = best
        # Shuffled, because the order in which they were chosen would show the way through.
        return _clues(self._random.sample(draft.rows, len(draft.rows)))

    def _telling(self, rows: list[Row], known: Known) -> list[Row]:
        """Some clues that show at once, given what is known, that a symbol is in or in place."""
        self._work += len(rows) / 1000
        telling = [
            row
            for row in rows
            if ((left := row.copies & ~known.lacks).bit_count() == row.right and left & ~known.has)
            or (
                (cells := row.cells & ~known.barred).bit_count() == row.in_place
                and cells & ~known.placed
            )
        ]
        return self._random.sample(telling, min(_TRIED // 4, len(telling)))

    def _extended(self, draft: _Draft, tried: list[Row]) -> Iterator[_Draft]:
        """Yield the draft extended by each `tried` clue in turn, if no clue is then spare."""
        for row in tried:
            self._work += 0.1 + len(draft.near) / 100_000  # dearer on a larger board
            rows, replies = (*draft.rows, row), self._codes.replies
            reply = reply_of(Clue(row.in_place, row.misplaced))
            fits = replies(self._codes.index(row.guess), draft.near) == reply
            stays = fits | (draft.broken == 0)
            broken = np.where(fits, draft.broken, np.uint8(len(rows))).compress(stays)
            left, *only_its = np.bincount(broken, minlength=len(rows) + 1).tolist()
            if all(only_its) and (draft.rows or left > 1):
                known = self._reasoned(rows, draft.known)
                yield _Draft(rows, draft.near.compress(stays), broken, left, known)

    def _reasoned(self, rows: tuple[Row, ...], known: Known) -> Known:
        """What is known after the rules have added all that they can, in whatever order."""
        self._work += 1
        rules, before = rules_for(self._grid, rows), None
        while known is not before and not known.code:
            before = known
            for rule in rules:
                for found in rule(known):
                    known = known.after(found)
        return known

    def _effort(self, clues: History) -> int:
        """Rate how hard a lock is: its steps, plus a penalty for an odd set of clues.

        That is too few clues, too many, or too many with nothing right.
        """
        self._work += 2 * len(clues)
        made, known = shortest_way(self._grid, clues)
        blanks = sum(not any(clue) for _guess, clue in clues)
        odd = max(0, 3 - len(clues), len(clues) - self._space.length - 2, blanks - 2)
        if not is_open(known):
            return 2 * _UNOPENED - _progress(known)
        return len(made) + 5 * odd


def _promise(draft: _Draft) -> int:
    """Rate a draft by how far the rules get with its clues. Higher is better."""
    if is_open(draft.known):
        return _UNOPENED
    # With one code left, no clue can be added to help the reasoning along.
    return _progress(draft.known) - (_UNOPENED if draft.left == 1 else 0)


def _progress(known: Known) -> int:
    """Points for what is known: 3 for a symbol placed, 2 for one found, 1 for one out."""
    absent = known.lacks & known.grid.first_row
    return 3 * known.placed.bit_count() + 2 * known.has.bit_count() + absent.bit_count()
