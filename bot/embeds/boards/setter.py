"""What a board says of a code that a person has set: whose it is, and how long it stood."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.game import Ending, Person

from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Button, Screen
from . import controls

_NAME_WIDTH = 16
_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600


def is_viewer(board: Board) -> bool:
    return board.setter is not None and board.setter.id == board.viewer


def whose(setter: Person) -> str:
    """The line of a live board that names its setter."""
    return _("🤫 Code by **{name}**").format(name=phrases.name(setter, _NAME_WIDTH))


def stood(board: Board, guesses: int, cracked_after: float | None) -> str | None:
    """The line of an ending that says whose code it was, and how long it stood."""
    if board.setter is None or board.ended_at is None:
        return None
    seconds = board.ended_at - board.started_at if cracked_after is None else cracked_after
    return _("🤫 **{name}** set it, and it stood for {time} and {guesses}.").format(
        name=phrases.name(board.setter, _NAME_WIDTH),
        time=_duration(seconds).replace(" ", "\u00a0"),  # so that it wraps as one word
        guesses=phrases.guesses(guesses),
    )


def ended_it(board: Board) -> str | None:
    """The sentence for a game that its setter has ended, or else None."""
    by, setter = board.ended_by, board.setter
    if not (board.ending is Ending.GIVEN_UP and by and setter and by.id == setter.id):
        return None
    return _("🏳️ **{name}** ended the game.").format(name=phrases.name(by, _NAME_WIDTH))


def off_the_records(board: Board) -> str | None:
    """The footer of an ending, unless its headline says as much."""
    if board.setter is None or board.ending is Ending.STOPPED:
        return None
    return _("A player's own code counts for no statistics or rating.")


def who_may_end() -> str:
    return _("Only whoever set the code, or a moderator, can end it early.")


def cannot_play(board: Board, *buttons: Button) -> Screen:
    """The answer to a setter who tries to play, with what they can do unless they are erased."""
    text = _("You set this code, so the guessing is for the others.")
    if not is_viewer(board):
        return Screen(text)
    end = controls.button(board, _("End the game"), "give_up", ButtonStyle.danger)
    return Screen(text, buttons=[[*buttons, end]])


def _duration(seconds: float) -> str:
    """A length of time in its two largest units, such as "4 min 5 s"."""
    days, rest = divmod(max(0, round(seconds)), _DAY)
    hours, rest = divmod(rest, _HOUR)
    minutes, rest = divmod(rest, _MINUTE)
    if days:
        return _("{days} d {hours} h").format(days=days, hours=hours)
    if hours:
        return _("{hours} h {minutes} min").format(hours=hours, minutes=minutes)
    if minutes:
        return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=rest)
    return _("{seconds} s").format(seconds=rest)
