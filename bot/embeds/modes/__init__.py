"""How each mode in `core/modes/` looks, by the name of the mode."""

from importlib import import_module

from bot.core.board import Board
from bot.core.modes import MODES

from ..language import _
from ..screen import Screen, lines
from .base import Embeds

EMBEDS: dict[str, Embeds] = {name: import_module(f".{name}", __name__).EMBEDS for name in MODES}


def replaced_screen(board: Board) -> Screen:
    """What is left of a tracker or a live board once a newer message has taken over."""
    said = EMBEDS[board.rules.mode].replaced(board)
    return Screen(None if said is None else lines(said, _("Continued below ↓")))
