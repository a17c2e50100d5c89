"""Work out the strategy books from nothing."""

from bot.core.codes import CodeSpace

from ..book import BOOK_SPACES, Book, path_of
from ..bulk import codes_of
from .estimate import estimate
from .exact import Search
from .table import Budget, Table

# The width and margin for the boards that are too large to search exactly.
NARROW = {"digits": (24, 0.5), "super": (12, 0.3)}
_WORDS_WIDTH = 12
# Of the most promising first words, a book keeps those that turn out best.
_OPENINGS_TRIED, _OPENINGS_KEPT = 48, 16


def search_book(space: CodeSpace, width: int | None = None, margin: float = 0.5) -> Book:
    """Make a book by searching a whole board. It takes at least a byte for each pair of codes."""
    codes = codes_of(space)
    table = Table(codes, codes.all, codes.all, Budget())
    return Book(proven=width is None, opening=Search(table, width, margin).line(table.rows))


def search_word_book(space: CodeSpace) -> Book:
    """Make a book of words, with many openings, since a rival cannot rename letters for variety."""
    codes = codes_of(space)
    table = Table(codes, codes.all, codes.all, Budget())
    promising = estimate(codes, codes.all, codes.all, codes.size).argsort(kind="stable")
    lines = [
        Search(table, _WORDS_WIDTH).line_after(guess, table.rows)
        for guess in promising[:_OPENINGS_TRIED].tolist()
    ]
    best, *others = sorted(lines, key=lambda line: line.total)[:_OPENINGS_KEPT]
    return Book(proven=False, opening=best, others=tuple(others))


def rebuild(name: str) -> Book:
    """Search afresh for a shipped book, and overwrite its file."""
    space = BOOK_SPACES[name]
    if space.any_arrangement:
        book = search_book(space, *NARROW.get(name, ()))
    else:
        book = search_word_book(space)
    path_of(name).write_text(str(book), encoding="ascii", newline="\n")
    return book
