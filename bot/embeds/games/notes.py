"""A player's private notes: the box that they are typed in, and the places that show them."""

import textwrap
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Mapping

from bot.core.board import Board
from bot.service.games.notes import tidied

from ..boards import rows
from ..kit import phone, phrases
from ..kit.language import _
from ..kit.screen import LONGEST_TEXT, Box, CustomId, Form
from ..modes import EMBEDS

ICON = "📝"
"""Heads notes wherever they are shown. No kind of code reads text that has it."""

_BOX = "notes."
_COLUMNS = 34  # of a phone's line, in ordinary letters
_MOST_SUGGESTIONS = 6


def notes_box(notes: str) -> Box:
    """A form's box for notes. Its id has their checksum, to tell later whether they were edited."""
    label = _("Private notes (up to {n} characters)").format(n=LONGEST_TEXT)
    how = _("Kept until the game ends. They can be sent without a guess.")
    return Box(_box_id(notes), label, how, notes, required=False, tall=True)


def edited_notes(boxes: Mapping[str, str]) -> str | None:
    """The notes in a form that was sent, or None if it has no such box or that was left as it was.

    Such a form must not undo notes that were saved while it was open.
    """
    for id, typed in boxes.items():
        if id.startswith(_BOX) and id != _box_id(notes := tidied(typed)):
            return notes
    return None


def _box_id(notes: str) -> str:
    return f"{_BOX}{zlib.crc32(notes.encode())}"


def notes_form(board: Board, notes: str) -> Form:
    """The form for notes alone. It hides the board, so it has the clues."""
    most = rows.ROWS_A_PAGE - 1  # its box is taller than a code's
    clues = EMBEDS[board.rules.mode].known(board, board.rows_of(board.viewer), most)
    id = CustomId("notes_form", board.game, board.round)
    return Form(id, _("Notes"), (notes_box(notes),), clues)


def saved(has_notes: bool) -> str:
    """The headline that answers a form with no guess in it."""
    if has_notes:
        return f"{ICON} " + _("Notes saved. That cost nothing.")
    return f"{ICON} " + _("You have no notes. That cost nothing.")


def shown(notes: str, most: int) -> str:
    """Notes as one paragraph of inert text, cut to `most` lines of a phone, but at least one."""
    if not notes:
        return ""
    text, most = _in_one_line(notes), max(most, 1)

    def cut_to(columns: int) -> str:
        return f"{ICON}\u00a0{phrases.plain(text, columns)}"

    def is_too_tall(columns: int) -> bool:
        return phone.height(cut_to(columns + 1)) > most

    return cut_to(bisect_left(range(most * _COLUMNS), True, key=is_too_tall))


def as_suggestions(notes: str) -> list[str]:
    """Notes as a few lines of autocomplete, which shows no markdown and wraps nothing."""
    lines = [part for line in notes.splitlines() if line.strip() for part in _wrapped(line)]
    if len(lines) > _MOST_SUGGESTIONS:
        lines = _wrapped(_in_one_line(notes))
    return [f"{ICON} {line}" for line in lines]


def _wrapped(line: str) -> list[str]:
    text = phrases.visible(line, 2 * LONGEST_TEXT)
    has_wide = any(unicodedata.east_asian_width(char) in "WF" for char in text)
    width = _COLUMNS // 2 if has_wide else _COLUMNS
    return textwrap.wrap(text, width, max_lines=_MOST_SUGGESTIONS, placeholder="…")


def _in_one_line(notes: str) -> str:
    return " · ".join(filter(str.strip, notes.splitlines()))
