"""A board's time: a countdown where the bot keeps the message up to date, or else the hour.

A countdown runs on in a message that nobody edits, and soon says "Ends 2 minutes ago".
"""

from bot.core.board import Board

from ..kit import phrases
from ..kit.language import _

_MINUTES_WITHOUT_A_DATE = 60


def is_followed(board: Board) -> bool:
    """Whether this is a public board that the bot can edit as itself. A token may be lost."""
    return board.viewer is None and board.place.reachable


def hour(board: Board, moment: float) -> str:
    """A moment of this game by the reader's clock, with its date if that may be another."""
    if _needs_no_date(board):
        return phrases.time_of_day(moment)
    return phrases.date_and_time(moment)


def either(board: Board, moment: float) -> str:
    """A countdown or the hour, for a sentence in which both read well."""
    return phrases.when(moment) if is_followed(board) else hour(board, moment)


def limit(board: Board, countdown: str) -> str:
    """The line for the board's deadline. `countdown` is its sentence for a followed board."""
    if is_followed(board):
        return countdown.format(when=phrases.when(board.deadline))
    return _("Time limit: {time}").format(time=hour(board, board.deadline))


def tries_and_end(board: Board, tries: str | None) -> str:
    """`tries` and when the game ends, on one line unless a date would make that wrap."""
    is_short = is_followed(board) or _needs_no_date(board)
    return (" · " if is_short else "\n").join(filter(None, (tries, limit(board, _("Ends {when}")))))


def runs_out(board: Board) -> str:
    return limit(board, _("Time runs out {when}."))


def _needs_no_date(board: Board) -> bool:
    return 0 < (board.rules.minutes or 0) <= _MINUTES_WITHOUT_A_DATE
