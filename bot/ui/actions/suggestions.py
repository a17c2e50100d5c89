"""Autocomplete. It is told a game's rules and the caller's board, never a secret."""

from discord.app_commands import Choice

from bot.core.codes import CodeSpace
from bot.core.reading import (
    BadCode,
    RepeatedSymbol,
    WrongLength,
    read_code,
    read_symbols,
    repeated_symbol,
)
from bot.core.rules import DAILY_RULES
from bot.service import moves
from bot.service.stored import NoGame
from bot.service.zones import zones_like

from ..call import Call
from ..language import _
from ..screens import words
from ..screens.refusals import cause

_LIMIT = 100


async def guess(call: Call, typed: str) -> None:
    try:
        view = await moves.check(call.service, call.request, None, lambda _game, _player: None)
    except NoGame:
        await call.suggest(
            [_as_typed(_("No game is running here. Start one with /newgame."), typed)]
        )
    else:
        await call.suggest([reading(typed, view.board.rules.space)])


async def daily(call: Call, typed: str) -> None:
    await call.suggest([reading(typed, DAILY_RULES.space)])


async def timezone(call: Call, typed: str) -> None:
    await call.suggest([Choice(name=zone, value=zone) for zone in zones_like(typed)[:25]])


def reading(typed: str, space: CodeSpace) -> Choice[str]:
    """How `typed` is being read, or what is wrong with it."""
    try:
        code = read_code(typed, space)
    except BadCode as bad:
        if not isinstance(bad, WrongLength) or bad.found > space.length:
            return _as_typed("❌ " + cause(bad, words.visible), typed)
        so_far = read_symbols(typed, space)
        if repeated := repeated_symbol(so_far, space):
            return _as_typed("❌ " + cause(RepeatedSymbol(space, repeated), words.visible), typed)
        if so_far:
            text = _("{code}… ({n} more to go)")
            text = text.format(code=_spelled(so_far), n=space.length - len(so_far))
            return _as_typed(text, typed)
        return _as_typed(f"{words.shape(space)}: {words.palette(space)}", typed)
    return Choice(name=_spelled(code), value=code)


def _spelled(code: str) -> str:
    return f"{words.balls(code)} {code}".strip()


def _as_typed(name: str, typed: str) -> Choice[str]:
    # Picking a remark sends what was typed, and so gets the same free refusal. Never a cut text.
    return Choice(
        name=name[:_LIMIT], value=typed if typed.strip() and len(typed) <= _LIMIT else "…"
    )
