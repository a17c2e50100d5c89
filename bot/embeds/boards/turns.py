"""What the boards of two sides that guess in turn have in common."""

from collections.abc import Mapping

from bot.core.board import Board
from bot.core.game import Ending
from bot.core.modes import turns

from ..codes import LOOKS, Rows
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Accent, lines
from . import rows


def rows_a_page(board: Board) -> int:
    """How many rows fit a page: whole turns, and one fewer where emoji make it taller."""
    return 10 if LOOKS[board.rules.space.kind].emoji else 12


def guesses(
    board: Board, side: int, shown: Rows, target: str, names: Mapping[int, str] | None = None
) -> str:
    """One side's share of `shown` and, once it may be known, the code that it was after."""
    look = LOOKS[board.rules.space.kind]
    own = [((n + 1) // 2, move) for n, move in shown if (n - 1) % 2 == side]
    return lines(
        look.rows(board.rules.space, own, names) or _("No guesses"),
        rows.ruled_out(board, turns.moves_of(board.rows, side)),
        target and _("Had to crack: {code}").format(code=look.code_in_text(target)),
    )


def is_equaliser(board: Board) -> bool:
    """Whether the first side has cracked its code, and the second has its last turn."""
    return bool(board.rows) and board.rows[-1].cracked


def tries_left(board: Board) -> str:
    return phrases.tries_left(board.rules.tries - len(board.rows) // 2)


def clocks(board: Board, limit: str) -> str:
    """When the turn and the server's limit run out. `limit` is the sentence for the latter."""
    own = None if board.deadline == board.closes_at else phrases.time_runs_out(board.deadline)
    return lines(own, limit.format(when=phrases.when(board.closes_at)) if board.closes_at else None)


def why_drawn(board: Board) -> str | None:
    """Why neither side has won a game that was played out."""
    if board.ending is Ending.OUT_OF_TRIES:
        return _("🤝 A draw: both are out of tries.")
    return _("🤝 A draw: both cracked it on the same turn!") if _both_cracked(board) else None


def ending_accent(board: Board) -> Accent:
    return Accent.WON if _both_cracked(board) else phrases.ending_accent(board)


def _both_cracked(board: Board) -> bool:
    return board.ending is Ending.CRACKED and all(move.cracked for move in board.rows[-2:])
