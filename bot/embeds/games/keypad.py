"""The keypad for colours."""

import re

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.codes.space import CodeSpace, RepeatedSymbol
from bot.core.game import Move, Phase

from ..boards import controls, rows
from ..codes import LOOKS
from ..kit import phone, phrases
from ..kit.language import _
from ..kit.screen import Accent, Button, CustomId, Screen, heading, lines, paragraphs
from ..modes import EMBEDS
from .notes import shown

_DRAFT = re.compile(r"`([A-Z]*)·*`$")
_KEYS_A_ROW = 4
_ROWS_OVER_KEYS = 11
"""The rows above the keys: all that a racer has before their last try, and that fit a phone."""
_ROWS_FOR_NOTES = 3
"""The most rows of clues that make way for notes, which also get any that are to spare."""


def keypad_screen(
    board: Board, draft: str = "", note: str | None = None, notes: str = ""
) -> Screen:
    """The viewer's board, notes and draft over a key for each colour, where Discord puts buttons.

    A thumb may be ahead of the redraws, so no key is ever disabled or given another id.
    """
    space = board.rules.space
    look, embeds = LOOKS[space.kind], EMBEDS[board.rules.mode]
    wording = look.wording(space)

    def key(action: str, detail: str = "") -> CustomId:
        return CustomId(action, board.game, board.round, detail)

    colours = [Button(s, key("tap", s), emoji=look.emoji[s]) for s in space.symbols]
    width = 3 if len(colours) in (5, 6) else _KEYS_A_ROW
    keys = [colours[start : start + width] for start in range(0, len(colours), width)]
    style = ButtonStyle.primary if len(draft) == space.length else ButtonStyle.secondary
    send, undo = Button(_("Send"), key("send"), style), Button(_("Undo"), key("undo"))
    keys.append([send, undo, controls.notes_button(board)])
    slots = look.pictures(draft) + "➖" * (space.length - len(draft))
    typed = f"{slots} `{draft.ljust(space.length, '·')}`"
    own = board.rows_of(board.viewer)
    limits = rows.limits(board, len(own), timed=bool(board.rules.minutes))
    # Somebody who arrives late is taught too, while there is room for it.
    newcomer = all(move.player != board.viewer for move in own)
    learning = not notes and len(own) <= rows.LEARNING * (2 if newcomer else 1)
    how = lines(wording.shape, _("Tap the colours, then **Send**.")) if learning else None
    most = _ROWS_OVER_KEYS - (rows.FOR_A_NOTE if note else 0)
    headline = embeds.clue(board, own[-1]) if own else heading(_("Your guess"))
    legend = wording.legend if own and learning else None
    known = embeds.known(board, own, most - phone.height(shown(notes, _ROWS_FOR_NOTES)))
    room = most - phone.height(known) if notes else 0
    # The draft comes last, which is where `draft_in` looks for it.
    text = paragraphs(lines(known, shown(notes, room)), lines(limits, how, typed))
    return Screen(lines(headline, note), text, Accent.LIVE, keys, legend)


def draft_in(text: str) -> str:
    """The draft that a keypad's text shows."""
    found = _DRAFT.search(text)
    return found[1] if found else ""


def why_not(space: CodeSpace, draft: str, colour: str) -> str | None:
    """Why a colour cannot be added to the draft, if it cannot."""
    if len(draft) == space.length:
        return _("The code is full: **Send** it, or **Undo**.")
    if colour in draft and not space.repeats:
        return LOOKS[space.kind].cause(RepeatedSymbol(space, colour), phrases.plain)
    return None


def can_use_keys(board: Board) -> bool:
    may_guess = board.shared or board.player(board.viewer) in board.awaited
    return board.phase is Phase.PLAYING and may_guess


def sent_screen(
    board: Board, note: str | None = None, move: Move | None = None, notes: str = ""
) -> Screen:
    """The board after a keypad's guess, with the keypad again if it can be used."""
    embeds, move = EMBEDS[board.rules.mode], move or rows.last_by_a_person(board.rows)
    if not can_use_keys(board):
        return embeds.screen(board, note, move=move) if note else embeds.clue_screen(board)
    headline = lines(move and embeds.clue(board, move), note)
    return keypad_screen(board, note=note, notes=notes)._replace(headline=headline)
