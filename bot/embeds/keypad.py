"""Colours without typing. Each key carries the draft that it makes, so nothing is stored."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.game import Phase

from . import phrases
from .codes import LOOKS
from .language import _
from .modes import EMBEDS
from .modes.base import ROWS_A_PAGE
from .screen import Accent, Button, CustomId, Screen, lines, paragraphs

_KEYS_A_ROW = 4


def keypad_screen(board: Board, draft: str = "") -> Screen:
    """The viewer's board and draft over a key for each colour, where Discord puts buttons."""
    space = board.rules.space
    look = LOOKS[space.kind]
    wording = look.wording(space)
    full = len(draft) == space.length

    def key(action: str, detail: str) -> CustomId:
        return CustomId(action, board.game, board.round, detail)

    spent = space.symbols if full else "" if space.repeats else draft
    colours = [
        Button(s, key("tap", draft + s), emoji=look.emoji[s], disabled=s in spent)
        for s in space.symbols
    ]
    width = 3 if len(colours) in (5, 6) else _KEYS_A_ROW
    rows = [colours[start : start + width] for start in range(0, len(colours), width)]
    send = Button(_("Send"), key("send", draft), ButtonStyle.primary, disabled=not full)
    rows.append([send, Button(_("Undo"), key("undo", draft[:-1]), disabled=not draft)])
    slots = look.pictures(draft) + "➖" * (space.length - len(draft))
    typed = f"{slots} `{draft.ljust(space.length, '·')}`"
    names = {p.id: phrases.name(p, 16) for p in board.players} if board.shared else None
    own = board.rows_of(board.viewer)
    limits = phrases.tries_left(board.rules.tries - len(own))
    if board.rules.minutes:
        limits += " · " + phrases.ends(board.deadline)
    text = paragraphs(
        look.rows(space, list(enumerate(own, 1))[-ROWS_A_PAGE:], names),
        lines(wording.shape, limits),
        lines(_("Tap the colours, then **Send**."), typed),
    )
    return Screen(_("Your guess"), text, Accent.LIVE, rows, wording.legend if own else None)


def sent_screen(board: Board) -> Screen:
    """The board after a keypad's guess, with the keypad again if it can be used."""
    screen = EMBEDS[board.rules.mode].clue_screen(board)
    may_guess = board.shared or board.player(board.viewer) in board.awaited
    if board.phase is Phase.PLAYING and may_guess:
        return keypad_screen(board)._replace(title=screen.title)
    return screen
