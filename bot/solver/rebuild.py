"""Work out the strategy books from nothing."""

from bot.core.codes import PRESETS, CodeSpace

from .book import Book, path_of
from .bulk import Codes
from .search import Search
from .table import Budget, Table

# The width and margin for the boards that are too large to search exactly.
NARROW = {"digits": (24, 0.5), "super": (12, 0.3)}


def search_book(space: CodeSpace, width: int | None = None, margin: float = 0.5) -> Book:
    """Search a whole board. The table takes at least a byte for each pair of codes."""
    codes = Codes(space)
    table = Table(codes, codes.all, codes.all, Budget())
    return Book(proven=width is None, opening=Search(table, width, margin).line(table.rows))


def rebuild(preset: str) -> Book:
    """Replace a preset's shipped book."""
    book = search_book(PRESETS[preset], *NARROW.get(preset, ()))
    path_of(preset).write_text(str(book), encoding="ascii", newline="\n")
    return book
