"""The keypad for colours. Each key carries the draft that it makes, so nothing is stored."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.game import Move, Phase

from ..boards import rows
from ..codes import LOOKS
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Accent, Button, CustomId, Screen, heading, lines, paragraphs
from ..modes import EMBEDS

_KEYS_A_ROW = 4
_ROWS_OVER_KEYS = 11
"""The rows above the keys: all that a racer has before their last try, and that fit a phone."""


def keypad_screen(board: Board, draft: str = "", most: int = _ROWS_OVER_KEYS) -> Screen:
    """The viewer's board and draft over a key for each colour, where Discord puts buttons."""
    space = board.rules.space
    look, embeds = LOOKS[space.kind], EMBEDS[board.rules.mode]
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
    keys = [colours[start : start + width] for start in range(0, len(colours), width)]
    send = Button(_("Send"), key("send", draft), ButtonStyle.primary, disabled=not full)
    keys.append([send, Button(_("Undo"), key("undo", draft[:-1]), disabled=not draft)])
    slots = look.pictures(draft) + "➖" * (space.length - len(draft))
    typed = f"{slots} `{draft.ljust(space.length, '·')}`"
    own = board.rows_of(board.viewer)
    limits = phrases.tries_left(board.rules.tries - len(own))
    if board.rules.minutes:
        limits += " · " + phrases.ends(board.deadline)
    # Somebody who arrives late is taught too, while there is room for it.
    newcomer = all(move.player != board.viewer for move in own)
    learning = len(own) <= rows.LEARNING * (2 if newcomer else 1)
    how = lines(wording.shape, _("Tap the colours, then **Send**.")) if learning else None
    text = paragraphs(embeds.known(board, own, most), lines(limits, how, typed))
    headline = embeds.clue(board, own[-1]) if own else heading(_("Your guess"))
    return Screen(headline, text, Accent.LIVE, keys, wording.legend if own and learning else None)


def sent_screen(board: Board, note: str | None = None, move: Move | None = None) -> Screen:
    """The board after a keypad's guess, with the keypad again if it can be used."""
    embeds, move = EMBEDS[board.rules.mode], move or rows.last_by_a_person(board.rows)
    may_guess = board.shared or board.player(board.viewer) in board.awaited
    if not (board.phase is Phase.PLAYING and may_guess):
        return embeds.screen(board, note, move=move)
    keypad = keypad_screen(board, most=_ROWS_OVER_KEYS - (rows.FOR_A_NOTE if note else 0))
    return keypad._replace(headline=lines(move and embeds.clue(board, move), note))
