"""Rules that settle no single symbol, but say how many of a few are in the code."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

from .deduction import Fact, Says, Why
from .known import Finding, Known, Row
from .rules import Findings, Rule, covered

_LARGEST_GROUP = 7  # which is all that the first guess of `easy` leaves untried


def next_count(
    rows: Sequence[Row], known: Known, told: Sequence[Fact]
) -> list[tuple[Rule, Finding]]:
    """The count of the smallest group or, if that is old news, of the smallest by the last clue.

    There are dozens more, and a player who was told them all would get little else.
    """
    rules: list[Rule] = [partial(_left_in_clue, row) for row in rows]
    rules += [partial(_outside, some) for n in (1, 2, 3) for some in combinations(rows, n)]
    rules += [partial(_overlap, a, b) for a, b in combinations(rows, 2)]
    rules += [partial(_swapped, a, b) for a, b in permutations(rows, 2) if a.copies & b.copies]
    counts = [
        (found.group, rule, found)
        for rule in rules
        for found in rule(known)
        if found.group
        and (len(found.clues) == 1 or not any(_says(row, found.group, known) for row in rows))
    ]
    counts.sort(key=lambda count: (len(count[0].symbols), count[0].says is not Says.EXACTLY))
    by_last = [count for count in counts if rows[-1].number in count[2].clues]
    # What is left of an earlier group, once some of its symbols are settled, is no news.
    doubt = set(known.grid.symbols(known.doubt & known.grid.first_row))
    old = [set(fact.symbols) & doubt for fact in told if fact.is_of_a_group]
    best = (*counts[:1], *by_last[:1])
    return [(rule, found) for group, rule, found in best if set(group.symbols) not in old][:1]


def _says(row: Row, group: Fact, known: Known) -> bool:
    """Whether this clue alone says as much as a count that took several."""
    columns = sum(known.grid.columns[symbol] for symbol in group.symbols)
    if group.says is Says.AT_MOST:
        is_within = not columns & known.grid.first_row & ~row.copies
        return is_within and row.right - (row.copies & known.has).bit_count() <= group.n
    others = (row.copies & ~(columns | known.lacks)).bit_count()
    return group.says is Says.AT_LEAST and row.right - others >= group.n


def _left_in_clue(row: Row, known: Known) -> Findings:
    """Once some of a clue's symbols are settled, its count is of the others."""
    if row.copies & known.grid.first_row & ~known.doubt:
        found = Finding(Why.RIGHT, (row.number,), row.right)
        yield from _counted(found, row.copies, Says.EXACTLY, row.right, known)


def _outside(rows: Sequence[Row], known: Known) -> Findings:
    """What some clues lack of the code is among the symbols that none of them has."""
    inside, apart = covered(rows, known)
    why, says = (Why.REST_OF_CODE, Says.EXACTLY) if apart else (Why.SHORT_OF_CODE, Says.AT_LEAST)
    found = Finding(why, tuple(row.number for row in rows), sum(row.right for row in rows))
    outside = known.grid.all & ~inside
    yield from _counted(found, outside, says, known.grid.length - found.n, known)


def _overlap(a: Row, b: Row, known: Known) -> Findings:
    """If two clues have more right than the code is long, the excess is in what they share."""
    shared = a.copies & b.copies
    found = Finding(Why.OVERLAP, (a.number, b.number), a.right + b.right, shared)
    yield from _counted(found, shared, Says.AT_LEAST, found.n - known.grid.length, known)


def _swapped(a: Row, b: Row, known: Known) -> Findings:
    """What only one clue has must make up for all that the other has more or less."""
    ours, theirs, lead = a.copies & ~b.copies, b.copies & ~a.copies, a.right - b.right
    if a.number < b.number:
        found = Finding(Why.SWAP, (a.number, b.number), -lead, theirs, ours)
    else:
        found = Finding(Why.SWAP, (b.number, a.number), lead, ours, theirs)
    least, most = (theirs & known.has).bit_count(), (theirs & ~known.lacks).bit_count()
    yield from _counted(found, ours, Says.AT_LEAST, lead + least, known)
    yield from _counted(found, ours, Says.AT_MOST, lead + most, known)


def _counted(found: Finding, copies: int, says: Says, n: int, known: Known) -> Findings:
    """Turn a count of copies into one of the symbols that are in doubt, if that says anything."""
    grid, n = known.grid, n - (copies & known.has).bit_count()
    doubt = copies & known.doubt
    group = grid.symbols(doubt & grid.first_row)
    if doubt & ~grid.first_row:
        # A symbol that is in twice counts twice, so fewer different ones may make up the count.
        shares = sorted((grid.columns[symbol] & doubt).bit_count() for symbol in group)[::-1]
        wanted = n - (doubt.bit_count() - sum(shares))
        fewest = sum(sum(shares[:some]) < wanted for some in range(len(group)))
        if says is Says.AT_LEAST or (says is Says.EXACTLY and 0 < fewest < n):
            says, n = Says.AT_LEAST, fewest
        elif fewest < n:
            says = Says.AT_MOST
    if 0 < n < min(len(group), grid.length) and len(group) <= _LARGEST_GROUP:
        yield replace(found, group=Fact(says, group, n))
