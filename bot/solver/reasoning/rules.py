"""The rules by which a person reads clues. Each yields what it can add to what is known."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, permutations
from operator import or_

from .deduction import Why
from .known import Finding, Grid, Known, Row

Findings = Iterator[Finding]
Rule = Callable[[Known], Findings]


def rules_of_one_clue(grid: Grid, rows: Sequence[Row]) -> list[Rule]:
    """The ways to read a single clue, the easiest first."""
    by_right, placing = sorted(rows, key=lambda r: r.right), [row for row in rows if row.in_place]
    rules: list[Rule] = [partial(right_known, row) for row in by_right]
    rules += [partial(right_needed, row) for row in reversed(by_right)]
    rules += [partial(_in_place_needed, row) for row in placing]
    rules += [partial(_none_misplaced, row) for row in placing if not row.misplaced]
    if grid.space.repeats:
        rules += [partial(rule, row) for rule in (_one_in_doubt, _rest_too_few) for row in rows]
    return rules


def rules_for(grid: Grid, rows: Sequence[Row]) -> list[Rule]:
    """Every way to use these clues without supposing anything, the easiest first."""
    telling = [row for row in rows if row.right]
    unplaced = [row for row in telling if not row.in_place]
    exact = [row for row in telling if not row.misplaced]
    rules: list[Rule] = [*rules_of_one_clue(grid, rows), partial(_only_slot, unplaced)]
    rules += [partial(_clash, a, b) for a in exact for b in unplaced if a.cells & b.cells]
    rules += [partial(_no_slot, unplaced), partial(_only_symbol, unplaced)]
    rules += [partial(_swap, a, b) for a, b in combinations(telling, 2) if a.copies & b.copies]
    rules += [partial(rest_of_code, some) for n in (1, 2) for some in combinations(telling, n)]
    rules += [partial(in_place_known, row) for row in telling]
    pairs = permutations(telling, 2)
    rules += [partial(_more_in_place, a, b) for a, b in pairs if a.in_place > b.in_place > 0]
    return rules


def right_known(row: Row, known: Known) -> Findings:
    """If known symbols account for all that a clue has right, its others are out."""
    if (row.copies & known.has).bit_count() == row.right and (doubt := row.copies & known.doubt):
        yield Finding(Why.RIGHT, (row.number,), row.right, lacks=doubt)


def right_needed(row: Row, known: Known) -> Findings:
    """If a clue has only as many symbols left as it has right, they are all in."""
    left = row.copies & ~known.lacks
    if left & ~known.has and left.bit_count() == row.right:
        yield Finding(Why.RIGHT_NEEDED, (row.number,), row.right, left, has=left & ~known.has)


def _one_in_doubt(row: Row, known: Known) -> Findings:
    """If only one symbol of a clue is in doubt, the clue tells how often the code has it."""
    doubt, found = row.copies & known.doubt, row.copies & known.has
    if 0 < row.right - found.bit_count() < doubt.bit_count():
        column = next(known.grid.columns_in(doubt))
        if not doubt & ~column:
            has = known.grid.copies(column, row.right - (found & ~column).bit_count())
            why, symbol = Why.ONE_IN_DOUBT, has & known.grid.first_row
            yield Finding(why, (row.number,), row.right, symbol, has=has, lacks=doubt & ~has)


def _rest_too_few(row: Row, known: Known) -> Findings:
    """If a clue's other symbols are too few for its count, the code has the repeated one.

    A symbol that the clue does not repeat is found by `right_needed`.
    """
    left = row.copies & ~known.lacks
    for column in known.grid.columns_in(left & ~known.has & ~known.grid.first_row):
        rest = (left & ~column).bit_count()
        if rest < row.right and (has := known.grid.copies(column, row.right - rest)) & ~known.has:
            yield Finding(Why.REST_TOO_FEW, (row.number,), row.right, has, has=has)


def in_place_known(row: Row, known: Known) -> Findings:
    """If placed symbols account for a clue's bulls, its others are not in their slots."""
    doubt = row.cells & ~(known.placed | known.barred)
    if doubt and (row.cells & known.placed).bit_count() == row.in_place:
        yield Finding(Why.IN_PLACE, (row.number,), row.in_place, barred=doubt)


def _in_place_needed(row: Row, known: Known) -> Findings:
    """If only as many of a clue's symbols can be in place as it has bulls, they all are."""
    left = row.cells & ~known.barred
    if left.bit_count() == row.in_place and (placed := left & ~known.placed):
        yield Finding(Why.IN_PLACE_NEEDED, (row.number,), row.in_place, left, placed=placed)


def _none_misplaced(row: Row, known: Known) -> Findings:
    """In a clue with no cows, a symbol that the code is known to have is in place."""
    left, placed = row.cells & ~known.barred, 0
    for column in known.grid.columns_in(left & ~known.placed):
        if (row.copies & known.has & column).bit_count() == (left & column).bit_count():
            placed |= left & column & ~known.placed
    if placed:
        yield Finding(Why.NONE_MISPLACED, (row.number,), placed=placed)


def _clash(exact: Row, unplaced: Row, known: Known) -> Findings:
    """A symbol is out if a clue with no cows and one with no bulls have it in the same slot."""
    elsewhere = sum(known.grid.columns_in(exact.cells & ~unplaced.cells))
    if lacks := exact.copies & known.grid.first_row & known.doubt & ~elsewhere:
        yield Finding(Why.CLASH, (exact.number, unplaced.number), symbols=lacks, lacks=lacks)


def _swap(before: Row, after: Row, known: Known) -> Findings:
    """If the change between two clues is as large as it could be, it settles what was swapped."""
    added, dropped = after.copies & ~before.copies, before.copies & ~after.copies
    clues, change = (before.number, after.number), after.right - before.right
    for good, bad, gain in ((added, dropped, change), (dropped, added, -change)):
        if (good & ~known.lacks).bit_count() - (bad & known.has).bit_count() == gain:
            has, lacks = good & known.doubt, bad & known.doubt
            if has or lacks:
                yield Finding(Why.SWAP, clues, change, added, dropped, has, lacks)


def covered(rows: Sequence[Row], known: Known) -> tuple[int, bool]:
    """The copies that could be right in these clues, and whether no two of them share any."""
    each = [row.copies & ~known.lacks for row in rows]
    return (inside := reduce(or_, each)), inside == sum(each)


def rest_of_code(rows: Sequence[Row], known: Known) -> Findings:
    """If clues share nothing, what they lack of the code is none of the rest, or may be all."""
    inside, apart = covered(rows, known)
    if apart and (doubt := known.doubt & ~inside):
        clues, right = tuple(row.number for row in rows), sum(row.right for row in rows)
        missing = known.grid.length - right - (known.has & ~inside).bit_count()
        if not missing:
            yield Finding(Why.REST_OF_CODE, clues, right, lacks=doubt)
        elif missing == doubt.bit_count():
            yield Finding(Why.REST_OF_CODE, clues, right, has=doubt)


def _more_in_place(more: Row, fewer: Row, known: Known) -> Findings:
    """If a clue's lead in bulls takes every cell that only it has, those are in place."""
    gain, lead = more.cells & ~(fewer.cells | known.barred), more.in_place - fewer.in_place
    if gain.bit_count() == lead and (placed := gain & ~known.placed):
        yield Finding(Why.MORE_IN_PLACE, (more.number, fewer.number), lead, gain, placed=placed)


def _only_slot(unplaced: Sequence[Row], known: Known) -> Findings:
    """Place a symbol that the code has, if it has no choice of slot left."""
    free = _free(unplaced, known)
    for column in known.grid.columns_in(known.has):
        loose = (known.has & column).bit_count() - (known.placed & column).bit_count()
        if loose and (cells := free & column).bit_count() == loose:
            clues = _barring(unplaced, column, known)
            yield Finding(Why.ONLY_SLOT, clues, symbols=cells, placed=cells)


def _no_slot(unplaced: Sequence[Row], known: Known) -> Findings:
    """Rule out a symbol that no slot can hold."""
    free, doubt = _free(unplaced, known) | known.placed, known.grid.first_row & known.doubt
    for column in known.grid.columns_in(doubt):
        if not free & column and (clues := _barring(unplaced, column, known)):
            yield Finding(Why.NO_SLOT, clues, symbols=doubt & column, lacks=doubt & column)


def _only_symbol(unplaced: Sequence[Row], known: Known) -> Findings:
    """Fill a slot that only one symbol can stand in."""
    free = _free(unplaced, known)
    for number, slot in enumerate(known.grid.slots):
        if (cell := free & slot).bit_count() == 1:
            clues = _barring(unplaced, slot, known)
            yield Finding(Why.ONLY_SYMBOL, clues, number, cell, placed=cell)


def _free(unplaced: Sequence[Row], known: Known) -> int:
    """The cells still in doubt, after reading off the clues that have nothing in place."""
    free = known.grid.all & ~(known.placed | known.barred)
    for row in unplaced:
        free &= ~row.cells
    return free


def _barring(unplaced: Sequence[Row], cells: int, known: Known) -> tuple[int, ...]:
    """The numbers of the clues that bar any of these cells which are not known to be barred."""
    cells &= ~known.barred
    clues = []
    for row in unplaced:
        if cells & row.cells:
            cells &= ~row.cells
            clues.append(row.number)
    return tuple(clues)
