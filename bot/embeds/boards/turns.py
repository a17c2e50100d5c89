"""What the boards of two sides that guess in turn have in common."""

from collections.abc import Mapping

from bot.core.board import Board
from bot.core.game import Ending
from bot.core.modes import turns

from ..codes import LOOKS, Rows
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Accent, lines
from . import rows, times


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


def number(board: Board) -> int:
    """The number of the row that the side on turn is to fill."""
    return len(board.rows) // 2 + 1


def length(board: Board) -> str | None:
    """How long a turn may take, for those who are asked to play, if that is unusually long."""
    if not turns.are_long(board.rules):
        return None
    hours, minutes = divmod(board.rules.minutes or 0, 60)
    if minutes:
        return _("Each turn may take {n} min.").format(n=board.rules.minutes)
    return _("Each turn may take {n} h.").format(n=hours)


def whose_turn(board: Board, name: str, to_guess: str, to_draw_level: str, limit: str) -> str:
    """Who is to guess, and by when. The sentences are for a board that is kept up to date.

    Any other names the turn by its number, which stays true.
    """
    if not times.is_followed(board):
        last = _("Turn {number}, to draw level: **{name}**")
        usual = _("Turn {number}: **{name}**") + " · " + _tries_left(board)
        text = last if is_equaliser(board) else usual
        return lines(text.format(number=number(board), name=name), times.runs_out(board))
    turn = to_draw_level if is_equaliser(board) else f"{to_guess} · {_tries_left(board)}"
    own = None if board.deadline == board.closes_at else times.runs_out(board)
    servers = limit.format(when=phrases.when(board.closes_at)) if board.closes_at else None
    return lines(turn, own, servers)


def _tries_left(board: Board) -> str:
    return phrases.tries_left(board.rules.tries - len(board.rows) // 2)


def why_drawn(board: Board) -> str | None:
    """Why neither side has won a game that was played out."""
    if board.ending is Ending.OUT_OF_TRIES:
        return _("🤝 A draw: both are out of tries.")
    return _("🤝 A draw: both cracked it on the same turn!") if _both_cracked(board) else None


def ending_accent(board: Board) -> Accent:
    return Accent.WON if _both_cracked(board) else phrases.ending_accent(board)


def _both_cracked(board: Board) -> bool:
    return board.ending is Ending.CRACKED and all(move.cracked for move in board.rows[-2:])
