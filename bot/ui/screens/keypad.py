"""Colours without typing. Each key carries the draft that it makes, so nothing is stored."""

from discord import ButtonStyle

from bot.core.board import Board

from ..custom_id import CustomId
from ..language import _
from . import words
from .screen import Button, Screen, paragraphs

_KEYS_A_ROW = 4


def with_keypad(screen: Screen, board: Board, draft: str) -> Screen:
    space = board.rules.space
    full = len(draft) == space.length

    def key(action: str, detail: str) -> CustomId:
        return CustomId(action, board.game, board.round, detail)

    colours = [
        Button(
            symbol,
            key("tap", draft + symbol),
            emoji=words.BALLS[symbol],
            disabled=full or (symbol in draft and not space.repeats),
        )
        for symbol in space.symbols
    ]
    width = 3 if len(colours) in (5, 6) else _KEYS_A_ROW
    rows = [colours[start : start + width] for start in range(0, len(colours), width)]
    rows.append(
        [
            Button(_("Send"), key("send", draft), ButtonStyle.primary, disabled=not full),
            Button(_("Undo"), key("undo", draft[:-1]), disabled=not draft),
        ]
    )
    slots = words.balls(draft) + "➖" * (space.length - len(draft))
    typed = f"{slots} `{draft.ljust(space.length, '·')}`"
    # Discord puts buttons under a message, so the draft goes last, next to its keys.
    return screen._replace(
        text=paragraphs(screen.text, f"**{_('Your guess')}**\n{typed}"), buttons=rows
    )
