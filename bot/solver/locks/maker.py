"""Make a lock: choose its answer, then look for clues that let a person reason their way to it."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.core.codes import CodeSpace
from bot.core.codes.words import Words
from bot.core.scoring import Clue, score

from ..answers import History
from .codes import sets_of
from .notes import Grid, Notes, Row
from .opener import findings, is_open
from .rules import rules_for
from .steps import Lock

_WORK = 2400  # the budget of one search, where reasoning about one more clue counts as 1
_GUESSES = 400  # guesses drawn for each answer, to choose its clues from
_TRIED = 40  # how many of those are tried for each clue of a draft
_COMPARED = 5  # how many are compared, of the tried ones that leave no clue spare
_UNOPENED = 100  # the effort of a lock that the rules cannot open


class _Draft(NamedTuple):
    """Clues so far, the codes `left` by them, and for each the codes that only it rules out."""

    rows: tuple[Row, ...]
    left: int
    ruled_out: tuple[int, ...]
    notes: Notes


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
        self._sets, self._grid = sets_of(space), Grid(space)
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
        left = self._sets.all
        for row in self._random.sample(rows, len(rows)):
            if (fewer := left & self._fitting(row)) != left:
                kept, left = [*kept, row], fewer
            if left.bit_count() == 1:
                break
        for row in tuple(kept):
            others = [other for other in kept if other is not row]
            if self._sets.possible(_clues(others)) == left:
                kept = others
        return _clues(kept) if left.bit_count() == 1 and len(kept) > 1 else ()

    def _attempt(self, rows: list[Row], steered: bool) -> History:
        """Build one lock, adding the most telling of a few clues each time. Empty at a dead end."""
        draft = _Draft((), self._sets.all, (), Notes.blank(self._grid))
        while draft.left.bit_count() > 1:
            self._work += 1
            tried = self._random.sample(rows, min(_TRIED, len(rows)))
            if steered and draft.rows:
                tried = self._telling(rows, draft.notes) + tried
            drafts = islice(self._extended(draft, tried), _COMPARED if draft.rows else 1)
            if (best := max(drafts, key=_promise, default=None)) is None:
                return ()
            draft = best
        # Shuffled, because the order in which they were chosen would show the way through.
        return _clues(self._random.sample(draft.rows, len(draft.rows)))

    def _telling(self, rows: list[Row], notes: Notes) -> list[Row]:
        """Some clues that show at once, given the notes, that a symbol is in or in place."""
        self._work += len(rows) / 1000
        telling = [
            row
            for row in rows
            if ((left := row.copies & ~notes.lacks).bit_count() == row.right and left & ~notes.has)
            or (
                (cells := row.cells & ~notes.barred).bit_count() == row.in_place
                and cells & ~notes.placed
            )
        ]
        return self._random.sample(telling, min(_TRIED // 4, len(telling)))

    def _extended(self, draft: _Draft, tried: list[Row]) -> Iterator[_Draft]:
        """Yield the draft extended by each `tried` clue in turn, if no clue is then spare."""
        for row in tried:
            fits = self._fitting(row)
            left = draft.left & fits
            ruled_out = (*(codes & fits for codes in draft.ruled_out), draft.left ^ left)
            if all(ruled_out) and (draft.rows or left.bit_count() > 1):
                rows = (*draft.rows, row)
                yield _Draft(rows, left, ruled_out, self._reasoned(rows, draft.notes))

    def _fitting(self, row: Row) -> int:
        self._work += 0.1 + self._sets.all.bit_length() / 500_000  # dearer on a larger board
        return self._sets.fitting(row.guess, Clue(row.in_place, row.misplaced))

    def _reasoned(self, rows: tuple[Row, ...], notes: Notes) -> Notes:
        """The notes after the rules have added all that they can, in whatever order."""
        self._work += 1
        rules, before = rules_for(self._grid, rows), None
        while notes is not before and not notes.is_complete:
            before = notes
            for rule in rules:
                if found := rule(notes):
                    notes = notes.after(found)
        return notes

    def _effort(self, clues: History) -> int:
        """Rate how hard a lock is: its steps, plus a penalty for an odd set of clues.

        That is too few clues, too many, or too many with nothing right.
        """
        self._work += 2 * len(clues)
        made, notes = findings(self._grid, clues)
        blanks = sum(not any(clue) for _guess, clue in clues)
        odd = max(0, 3 - len(clues), len(clues) - self._space.length - 2, blanks - 2)
        if not is_open(notes):
            return 2 * _UNOPENED - _progress(notes)
        return len(made) + 5 * odd


def _promise(draft: _Draft) -> int:
    """Rate a draft by how far the rules get with its clues. Higher is better."""
    if is_open(draft.notes):
        return _UNOPENED
    # With one code left, no clue can be added to help the reasoning along.
    return _progress(draft.notes) - (_UNOPENED if draft.left.bit_count() == 1 else 0)


def _progress(notes: Notes) -> int:
    """Points for what the notes hold: 3 for a symbol placed, 2 for one found, 1 for one out."""
    absent = notes.lacks & notes.grid.first_row
    return 3 * notes.placed.bit_count() + 2 * notes.has.bit_count() + absent.bit_count()
