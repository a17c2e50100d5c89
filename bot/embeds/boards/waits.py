"""The lines that say what a race is waiting for, and until when."""

from bot.core.modes.racing.boards import RaceBoard

from ..kit.language import _
from ..kit.screen import paragraphs
from . import times


def warning(board: RaceBoard, until: float) -> str:
    text = _(
        "Still there? Guess or press **Still thinking**, or play may end with your code "
        "unsolved.\nDeadline to answer: {when}"
    )
    return text.format(when=times.either(board, until))


def with_time(tries: str, board: RaceBoard) -> str:
    if board.results_at is None:
        return times.tries_and_end(board, tries)
    return paragraphs(tries, results_time(board))


def results_time(board: RaceBoard) -> str:
    end = board.results_at or board.deadline
    if board.results_at is None and not board.rules.waits_to_end:
        text = _("The results come when everyone is done, at the latest {when}.")
    elif not times.is_followed(board):
        text = _("Results by {time}, unless someone joins or plays on.")
        text = text if end < board.deadline else _("Results by {time} at the latest.")
        return text.format(time=times.hour(board, end))
    elif board.last_call:
        text = _("⏳ Last call! The results come {when}, unless someone joins.")
    elif end >= board.deadline:
        text = _("The results come {when}. Anyone can join until then.")
    elif board.anyone_awaited:
        text = _("The results come {when}, unless someone plays on.")
    else:
        text = _("The results come {when}, unless someone joins.")
    return text.format(when=times.either(board, end))


def next_round_by(board: RaceBoard) -> str:
    return _("The next round starts by {time}.").format(time=times.hour(board, board.deadline))
