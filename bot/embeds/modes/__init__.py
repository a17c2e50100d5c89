"""How each mode in `core/modes/` looks, by the name of the mode."""

from importlib import import_module
from typing import Any

from bot.core.board import Board
from bot.core.modes import MODES

from ..kit.language import _
from ..kit.screen import Screen, lines
from .base import Embeds

EMBEDS: dict[str, Embeds[Any]] = {
    name: import_module(f".{name}", __name__).EMBEDS for name in MODES
}


def replaced_screen(board: Board) -> Screen:
    """What is left of a tracker or a live board once a newer message has taken over."""
    embeds = EMBEDS[board.rules.mode]
    if (said := embeds.replaced(board)) is None:
        return Screen(None)
    text = lines(said, _("Continued below ↓"))
    # A race's headline says which round it was, and has the mentions that may have led here.
    return Screen(None, text) if embeds.private_boards else Screen(text)
