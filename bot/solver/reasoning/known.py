"""What is known about a code, as masks of bits.

A mask has a column for each symbol. In a mask of *cells*, row n is the symbol standing in slot n.
In a mask of *copies*, row n is the code having the symbol more than n times, so that a repeated
symbol needs no rules of its own: a clue's right symbols are the copies it shares with the code.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.codes import CodeSpace
from bot.core.scoring import Clue

from .deduction import Fact, Says, Why


class Row(NamedTuple):
    """A guess and its clue, with the guess as masks. Its `number` is counted from 0."""

    number: int
    guess: str
    cells: int
    copies: int
    in_place: int
    misplaced: int
    right: int


@dataclass(slots=True)
class Finding:
    """What one rule has found: a `Deduction` in masks, which is all that a search needs."""

    why: Why
    clues: tuple[int, ...] = ()
    n: int = 0
    symbols: int = 0
    dropped: int = 0
    has: int = 0
    lacks: int = 0
    placed: int = 0
    barred: int = 0
    group: Fact | None = None  # which no mask can hold
    supposed: tuple[Fact, ...] = ()

    def covers(self, other: "Finding") -> bool:
        """Whether this says all that the other does."""
        copies = other.has & ~self.has | other.lacks & ~self.lacks
        cells = other.placed & ~self.placed | other.barred & ~self.barred
        return self.group == other.group and not (copies or cells)


class Grid:
    """The layout of a board's masks: a row of bits for each slot, and a column for each symbol."""

    def __init__(self, space: CodeSpace) -> None:
        self.space, self.length, self.width = space, space.length, len(space.symbols)
        self.first_row = (1 << self.width) - 1
        self.slots = [self.first_row << slot * self.width for slot in range(self.length)]
        self.all = sum(self.slots)
        self._first_column = self.all // self.first_row
        self.columns = {s: self._first_column << place for place, s in enumerate(space.symbols)}

    def row(self, number: int, guess: str, clue: Clue) -> Row:
        """A guess and its clue as a `Row` of masks."""
        cells = copies = 0
        for slot, symbol in enumerate(guess):
            cells |= self.columns[symbol] & self.slots[slot]
            copies |= self.columns[symbol] & self.slots[guess.count(symbol, 0, slot)]
        return Row(number, guess, cells, copies, clue.bulls, clue.cows, sum(clue))

    def columns_in(self, mask: int) -> Iterator[int]:
        """The whole column of each symbol that has a bit in the mask."""
        while mask:
            column = self._first_column << (mask.bit_length() - 1) % self.width
            mask &= ~column
            yield column

    def copies(self, column: int, count: int) -> int:
        """The mask of the first `count` copies of the symbol in this column."""
        return column & (1 << count * self.width) - 1

    def bits(self, mask: int) -> Iterator[tuple[int, str]]:
        """The row and symbol of each bit that is set in the mask."""
        while mask:
            row, place = divmod((mask & -mask).bit_length() - 1, self.width)
            mask &= mask - 1
            yield row, self.space.symbols[place]

    def symbols(self, mask: int) -> str:
        return "".join(symbol for _row, symbol in self.bits(mask))

    def bit(self, fact: Fact) -> int:
        return self.columns[fact.symbols] & self.slots[fact.n - (fact.says is Says.AT_LEAST)]

    def facts(self, masks: "Finding | Known", clue: int | None = None) -> list[Fact]:
        """What the masks say, a fact at a time, each marked as read from `clue`."""
        has, lacks = masks.has & ~(masks.has >> self.width), masks.lacks
        lacks &= ~(lacks << self.width)
        return [
            *(Fact(Says.SLOT_IS, s, slot, clue) for slot, s in self.bits(masks.placed)),
            *(Fact(Says.AT_LEAST, s, row + 1, clue) for row, s in self.bits(has)),
            *(Fact(Says.AT_MOST, s, row, clue) for row, s in self.bits(lacks)),
            *(Fact(Says.SLOT_IS_NOT, s, slot, clue) for slot, s in self.bits(masks.barred)),
        ]


class Known(NamedTuple):
    """The copies that the code `has` and `lacks`, and the cells that are `placed` and `barred`."""

    grid: Grid
    has: int
    lacks: int
    placed: int
    barred: int

    @classmethod
    def blank(cls, grid: Grid) -> "Known":
        return cls(grid, 0, 0 if grid.space.repeats else grid.all ^ grid.first_row, 0, 0)

    @property
    def code(self) -> str:
        """The whole code, or "" until every slot is filled."""
        return self.grid.symbols(self.placed) if self.placed.bit_count() == self.grid.length else ""

    @property
    def doubt(self) -> int:
        """The copies that may be in the code or not."""
        return self.grid.all & ~(self.has | self.lacks)

    @property
    def next_copies(self) -> int:
        """The copies in doubt that are one more than the code is known to have."""
        return (self.has << self.grid.width | self.grid.first_row) & self.doubt

    def given(self, facts: Iterable[Fact]) -> "Known":
        """Add facts, except those of a group."""
        masks = dict.fromkeys(Says, 0)
        for fact in facts:
            masks[fact.says] |= 0 if fact.is_of_a_group else self.grid.bit(fact)
        has, lacks = masks[Says.AT_LEAST], masks[Says.AT_MOST]
        return self.plus(has, lacks, masks[Says.SLOT_IS], masks[Says.SLOT_IS_NOT])

    def after(self, found: Finding) -> "Known":
        return self.plus(found.has, found.lacks, found.placed, found.barred)

    def plus(self, has: int = 0, lacks: int = 0, placed: int = 0, barred: int = 0) -> "Known":
        """Add masks and what goes without saying, such as that a slot holds one symbol."""
        grid, newly_placed = self.grid, placed
        for column in grid.columns_in(has & ~grid.first_row):
            has |= column & (1 << (has & column).bit_length()) - 1
        has, lacks = has | self.has, lacks | self.lacks
        placed, barred = placed | self.placed, barred | self.barred
        if newly_placed:
            barred |= sum(slot for slot in grid.slots if slot & newly_placed) & ~placed
            for column in grid.columns_in(newly_placed):
                has |= grid.copies(column, (placed & column).bit_count())
        if has.bit_count() == grid.length:
            lacks |= grid.all & ~has
        for column in grid.columns_in(lacks & ~self.lacks | newly_placed):
            if missing := lacks & column:
                lacks |= column & -(missing & -missing)
                if (column & ~lacks).bit_count() == (column & placed).bit_count():
                    barred |= column & ~placed
        return Known(grid, has, lacks, placed, barred)
