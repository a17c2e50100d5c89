"""Strategy books: the guess to play after every run of clues, worked out in advance.

A book is a text file. Its first line is `proven` or `unproven`. Each other line is a position:
a space for each guess already made, the clue that led there, the guess to play, and the guesses
that all the codes left need from there. With one or two codes left there is no line: play the
lowest. A book of words holds several strategies, the best first, each from a line `start`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from bot import dictionary
from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import Clue

SHELF = Path(__file__).with_name("books")
# Each book's board, by its name. Words have a book per length: a good first word is slow to find.
BOOK_SPACES = PRESETS | {
    f"words-{length}": PRESETS["words"].changed(length)
    for length in dictionary.WORD_LENGTHS
    if length != PRESETS["words"].length
}


class BookSummary(NamedTuple):
    """Whether a book is proven optimal, and the guesses that it needs over all secrets."""

    proven: bool
    total: int


@dataclass(slots=True)
class BookLine:
    """A guess, and how play goes on after each clue that leaves three codes or more."""

    guess: str
    total: int
    after: dict[Clue, "BookLine"] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Book:
    """A board's precomputed strategy, from its best `opening`. Words have `others` as well."""

    proven: bool
    opening: BookLine
    others: tuple[BookLine, ...] = ()

    @property
    def openings(self) -> tuple[BookLine, ...]:
        return self.opening, *self.others

    def __str__(self) -> str:
        def write(line: BookLine, depth: int, label: str) -> Iterator[str]:
            yield f"{' ' * depth}{label} {line.guess} {line.total}\n"
            for clue in sorted(line.after):
                yield from write(line.after[clue], depth + 1, str(clue))

        heading = "proven\n" if self.proven else "unproven\n"
        return heading + "".join(row for line in self.openings for row in write(line, 0, "start"))

    @classmethod
    def parse(cls, text: str) -> "Book":
        heading, *rows = text.splitlines()
        path: list[BookLine] = []
        openings = []
        for row in rows:
            label, guess, total = row.split()
            line = BookLine(guess, int(total))
            del path[row.index(label) :]
            if path:
                path[-1].after[Clue(int(label[0]), int(label[2]))] = line
            else:
                openings.append(line)
            path.append(line)
        return cls(heading == "proven", openings[0], tuple(openings[1:]))

    def follow(self, history: Sequence[tuple[str, Clue]]) -> tuple[str, int] | None:
        """The next guess and the total from here, or None unless play kept to the book exactly."""
        first = history[0][0] if history else self.opening.guess
        line = next((line for line in self.openings if line.guess == first), None)
        for guess, clue in history:
            line = line.after.get(clue) if line and line.guess == guess else None
        return (line.guess, line.total) if line else None

    def look_up(self, symbols: str, history: Sequence[tuple[str, Clue]]) -> tuple[str, int] | None:
        """The next guess and the total from here, or None off the book's line.

        Renaming symbols or reordering slots changes nothing, so 5678 is as much on the line as
        0123 is.
        """
        line, expected = self.opening, ""
        for _, clue in history:
            if clue not in line.after:
                return None
            line, expected = line.after[clue], expected + line.guess
        for order in permutations(range(len(line.guess))):
            played = "".join(guess[slot] for guess, _ in history for slot in order)
            names = dict(zip(expected, played, strict=True))
            renamed = "".join(names[symbol] for symbol in expected)
            if len(set(names.values())) == len(names) and played == renamed:
                unnamed = (symbol for symbol in symbols if symbol not in expected)
                unplayed = (symbol for symbol in symbols if symbol not in played)
                names.update(zip(unnamed, unplayed, strict=True))
                guess = "".join(names[line.guess[order.index(slot)]] for slot in range(len(order)))
                return guess, line.total
        return None


def _book_name(space: CodeSpace) -> str | None:
    """The name of the book for this board, be it in digits or in colours, or None."""
    if not space.any_arrangement:
        return next((name for name, board in BOOK_SPACES.items() if board == space), None)
    shape = (space.length, len(space.symbols), space.repeats)
    twins = (name for name, s in PRESETS.items() if (s.length, len(s.symbols), s.repeats) == shape)
    return next(twins, None)


def path_of(name: str) -> Path:
    return SHELF / f"{name}.txt"


def books_of(preset: str) -> list[str]:
    """The names of a preset's book and of those for its other lengths."""
    return [name for name in BOOK_SPACES if name.partition("-")[0] == preset]


@cache
def shipped_summary(space: CodeSpace) -> BookSummary | None:
    """The summary of the board's book, read from its first two lines. None if it has no book."""
    name = _book_name(space)
    if name is None or not path_of(name).exists():
        return None
    with path_of(name).open(encoding="ascii") as file:
        top = Book.parse(file.readline() + file.readline())
    return BookSummary(top.proven, top.opening.total)


@cache
def shipped_book(space: CodeSpace) -> Book | None:
    """The board's book, in the board's own symbols. None if it has no book."""
    name = _book_name(space)
    if name is None or not path_of(name).exists():
        return None
    book = Book.parse(path_of(name).read_text(encoding="ascii"))
    renaming = str.maketrans(BOOK_SPACES[name].symbols, space.symbols)
    lines = list(book.openings)
    while lines:
        line = lines.pop()
        line.guess = line.guess.translate(renaming)
        lines.extend(line.after.values())
    return book
