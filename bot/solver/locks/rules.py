"""The rules by which a person opens a lock. Each finds something new in the notes, or nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations

from .notes import Finding, Grid, Notes, Row
from .steps import Why

Rule = Callable[[Notes], Finding | None]


def rules_for(grid: Grid, rows: Sequence[Row]) -> list[Rule]:
    """Every way to use these clues, the easiest first."""
    unplaced = [row for row in rows if row.right and not row.in_place]
    placing = [row for row in rows if row.in_place]
    exact = [row for row in placing if not row.misplaced]
    pairs = [*permutations((row for row in rows if row.right), 2)]
    rules: list[Rule] = [partial(_right_known, row) for row in sorted(rows, key=lambda r: r.right)]
    rules += [partial(_in_place_needed, row) for row in placing]
    rules += [partial(_none_misplaced, row) for row in exact]
    rules += [partial(_right_needed, row) for row in rows]
    if grid.space.repeats:
        rules += [partial(_one_in_doubt, row) for row in rows]
    rules += [partial(_only_slot, unplaced)]
    rules += [partial(_clash, a, b) for a in exact for b in unplaced if a.cells & b.cells]
    rules += [partial(_no_slot, unplaced), partial(_only_symbol, unplaced)]
    rules += [partial(_in_place_known, row) for row in rows if row.right]
    if grid.space.repeats:
        rules += [partial(_rest_too_few, row) for row in rows if row.right]
    rules += [partial(_more_right, a, b) for a, b in pairs if a.right > b.right]
    rules += [
        partial(_whole_code, a, b)
        for a, b in pairs
        if a.guess < b.guess and a.right + b.right == grid.length
    ]
    rules += [partial(_more_in_place, a, b) for a, b in pairs if a.in_place > b.in_place > 0]
    return rules


def _right_known(row: Row, notes: Notes) -> Finding | None:
    """If known symbols account for all that a clue has right, its others are out."""
    known, doubt = row.copies & notes.has, row.copies & ~(notes.has | notes.lacks)
    if doubt and known.bit_count() == row.right:
        return Finding(Why.RIGHT_KNOWN, (row.number,), known, lacks=doubt)
    return None


def _right_needed(row: Row, notes: Notes) -> Finding | None:
    """If a clue has only as many symbols left as it has right, they are all in."""
    left = row.copies & ~notes.lacks
    if left & ~notes.has and left.bit_count() == row.right:
        return Finding(Why.RIGHT_NEEDED, (row.number,), left, has=left & ~notes.has)
    return None


def _one_in_doubt(row: Row, notes: Notes) -> Finding | None:
    """If only one symbol of a clue is in doubt, the clue tells how often the code has it."""
    doubt, known = row.copies & ~(notes.has | notes.lacks), row.copies & notes.has
    if not 0 < row.right - known.bit_count() < doubt.bit_count():
        return None
    column = next(notes.grid.columns_in(doubt))
    if doubt & ~column:
        return None
    has = notes.grid.copies(column, row.right - (known & ~column).bit_count())
    symbol = has & notes.grid.first_row
    return Finding(Why.ONE_IN_DOUBT, (row.number,), symbol, row.right, has=has, lacks=doubt & ~has)


def _rest_too_few(row: Row, notes: Notes) -> Finding | None:
    """If a clue's other symbols are too few for its count, the code has the repeated one.

    A symbol that the clue does not repeat is found by `_right_needed`.
    """
    left = row.copies & ~notes.lacks
    for column in notes.grid.columns_in(left & ~notes.has & ~notes.grid.first_row):
        rest = (left & ~column).bit_count()
        if rest < row.right and (has := notes.grid.copies(column, row.right - rest)) & ~notes.has:
            return Finding(Why.REST_TOO_FEW, (row.number,), has, row.right, has=has)
    return None


def _in_place_known(row: Row, notes: Notes) -> Finding | None:
    """If placed symbols account for a clue's bulls, its others are not in their slots."""
    known, doubt = row.cells & notes.placed, row.cells & ~(notes.placed | notes.barred)
    if doubt and known.bit_count() == row.in_place:
        return Finding(Why.IN_PLACE_KNOWN, (row.number,), known, barred=doubt)
    return None


def _in_place_needed(row: Row, notes: Notes) -> Finding | None:
    """If only as many of a clue's symbols can be in place as it has bulls, they all are."""
    left = row.cells & ~notes.barred
    if left & ~notes.placed and left.bit_count() == row.in_place:
        return Finding(Why.IN_PLACE_NEEDED, (row.number,), left, placed=left & ~notes.placed)
    return None


def _none_misplaced(row: Row, notes: Notes) -> Finding | None:
    """In a clue with no cows, a symbol that the code is known to have is in place."""
    left = row.cells & ~notes.barred
    known = placed = 0
    for column in notes.grid.columns_in(left & ~notes.placed):
        copies = row.copies & notes.has & column
        if copies.bit_count() == (left & column).bit_count():
            known, placed = known | copies, placed | left & column & ~notes.placed
    return Finding(Why.NONE_MISPLACED, (row.number,), known, placed=placed) if placed else None


def _clash(exact: Row, unplaced: Row, notes: Notes) -> Finding | None:
    """A symbol is out if a clue with no cows and one with no bulls have it in the same slot."""
    doubt = exact.copies & notes.grid.first_row & ~(notes.has | notes.lacks)
    elsewhere = sum(notes.grid.columns_in(exact.cells & ~unplaced.cells))
    if lacks := doubt & ~elsewhere:
        return Finding(Why.CLASH, (exact.number, unplaced.number), lacks, lacks=lacks)
    return None


def _more_right(more: Row, fewer: Row, notes: Notes) -> Finding | None:
    """If a clue's lead in right symbols takes all that only it has, those are in.

    Those that only the other clue has are then out.
    """
    gain = more.copies & ~(fewer.copies | notes.lacks)
    if gain.bit_count() != more.right - fewer.right:
        return None
    lacks = fewer.copies & ~(more.copies | notes.lacks) & notes.grid.first_row
    if lacks or gain & ~notes.has:
        return Finding(Why.MORE_RIGHT, (more.number, fewer.number), gain, has=gain, lacks=lacks)
    return None


def _whole_code(a: Row, b: Row, notes: Notes) -> Finding | None:
    """If two clues share no symbol and have the whole code right between them, the rest is out."""
    lacks = notes.next_copies & ~(a.copies | b.copies | notes.lacks)
    if lacks and not a.copies & b.copies & ~notes.lacks:
        return Finding(Why.WHOLE_CODE, (a.number, b.number), count=notes.grid.length, lacks=lacks)
    return None


def _more_in_place(more: Row, fewer: Row, notes: Notes) -> Finding | None:
    """If a clue's lead in bulls takes every cell that only it has, those are in place."""
    gain = more.cells & ~(fewer.cells | notes.barred)
    if gain & ~notes.placed and gain.bit_count() == more.in_place - fewer.in_place:
        clues = (more.number, fewer.number)
        return Finding(Why.MORE_IN_PLACE, clues, gain, placed=gain & ~notes.placed)
    return None


def _only_slot(unplaced: Sequence[Row], notes: Notes) -> Finding | None:
    """Place a symbol that the code has, if it has no choice of slot left."""
    free = _free(unplaced, notes)
    for column in notes.grid.columns_in(notes.has):
        loose = (notes.has & column).bit_count() - (notes.placed & column).bit_count()
        if loose and (cells := free & column).bit_count() == loose:
            return Finding(Why.ONLY_SLOT, _barring(unplaced, column, notes), cells, placed=cells)
    return None


def _no_slot(unplaced: Sequence[Row], notes: Notes) -> Finding | None:
    """Rule out a symbol that no slot can hold."""
    free = _free(unplaced, notes) | notes.placed
    doubt = notes.grid.first_row & ~(notes.has | notes.lacks)
    for column in notes.grid.columns_in(doubt):
        if not free & column and (clues := _barring(unplaced, column, notes)):
            return Finding(Why.NO_SLOT, clues, doubt & column, lacks=doubt & column)
    return None


def _only_symbol(unplaced: Sequence[Row], notes: Notes) -> Finding | None:
    """Fill a slot that only one symbol can stand in."""
    free = _free(unplaced, notes)
    for number, slot in enumerate(notes.grid.slots):
        if (cell := free & slot).bit_count() == 1:
            clues = _barring(unplaced, slot, notes)
            return Finding(Why.ONLY_SYMBOL, clues, cell, number, placed=cell)
    return None


def _free(unplaced: Sequence[Row], notes: Notes) -> int:
    """The cells still in doubt, after reading off the clues that have nothing in place."""
    free = notes.grid.all & ~(notes.placed | notes.barred)
    for row in unplaced:
        free &= ~row.cells
    return free


def _barring(unplaced: Sequence[Row], cells: int, notes: Notes) -> tuple[int, ...]:
    """The numbers of the clues that bar any of these cells which the notes do not."""
    cells &= ~notes.barred
    clues = []
    for row in unplaced:
        if cells & row.cells:
            cells &= ~row.cells
            clues.append(row.number)
    return tuple(clues)
