"""What a person would jot down about a lock's code, as masks of bits.

A mask has a column for each symbol. In a mask of *cells*, row n is the symbol standing in slot n.
In a mask of *copies*, row n is the code having the symbol more than n times, so that a repeated
symbol needs no rules of its own: a clue's right symbols are the copies it shares with the code.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.codes import CodeSpace
from bot.core.scoring import Clue

from .steps import BLANK, Why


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
    """What one rule has deduced: a `LockStep` in masks, which is all that the search needs."""

    why: Why
    clues: tuple[int, ...]
    cited: int = 0
    count: int = 0
    has: int = 0
    lacks: int = 0
    placed: int = 0
    barred: int = 0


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

    def pattern(self, cells: int) -> str:
        """The cells as text, with `BLANK` for a slot that has none, such as `?4??`."""
        filled = dict(self.bits(cells))
        return "".join(filled.get(slot, BLANK) for slot in range(self.length))


class Notes(NamedTuple):
    """The copies that the code `has` and `lacks`, and the cells that are `placed` and `barred`."""

    grid: Grid
    has: int
    lacks: int
    placed: int
    barred: int

    @classmethod
    def blank(cls, grid: Grid) -> "Notes":
        return cls(grid, 0, 0 if grid.space.repeats else grid.all ^ grid.first_row, 0, 0)

    @property
    def is_complete(self) -> bool:
        return self.placed.bit_count() == self.grid.length

    @property
    def next_copies(self) -> int:
        """The mask of one more copy of each symbol than the code is known to have."""
        return (self.has << self.grid.width | self.grid.first_row) & ~self.has & self.grid.all

    def after(self, found: Finding) -> "Notes":
        """Add a finding and what goes without saying, such as that a slot holds one symbol."""
        grid = self.grid
        has, lacks = self.has | found.has, self.lacks | found.lacks
        placed, barred = self.placed | found.placed, self.barred | found.barred
        for column in grid.columns_in(found.has & ~grid.first_row):
            has |= column & (1 << (has & column).bit_length()) - 1
        if found.placed:
            barred |= sum(slot for slot in grid.slots if slot & found.placed) & ~placed
            for column in grid.columns_in(found.placed):
                has |= grid.copies(column, (placed & column).bit_count())
        if has.bit_count() == grid.length:
            lacks = grid.all & ~has
        for column in grid.columns_in(lacks & ~self.lacks | found.placed):
            if missing := lacks & column:
                lacks |= column & -(missing & -missing)
                if (column & ~lacks).bit_count() == (column & placed).bit_count():
                    barred |= column & ~placed
        return Notes(grid, has, lacks, placed, barred)
