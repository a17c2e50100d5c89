"""Autocomplete. It is told a game's rules and the caller's board, never a secret."""

from contextlib import suppress

from discord.app_commands import Choice

from bot.core.codes import CodeSpace
from bot.core.reading import (
    BadCode,
    RepeatedSymbol,
    read_code,
    read_symbols,
    repeated_symbol,
    without_unfinished_word,
)
from bot.core.rules import DAILY_RULES
from bot.service import moves
from bot.service.changes import NoGame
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
        return _as_typed(_so_far(typed, space) or "❌ " + cause(bad, words.visible), typed)
    return Choice(name=_spelled(code), value=code)


def _so_far(typed: str, space: CodeSpace) -> str | None:
    """A remark on text that is the start of a code, or None if it is not."""
    for text in (typed, without_unfinished_word(typed)) if space.colours else (typed,):
        with suppress(BadCode):
            code = read_symbols(text, space)
            if repeated := repeated_symbol(code, space):
                return "❌ " + cause(RepeatedSymbol(space, repeated), words.visible)
            if not code:
                return f"{words.shape(space)}: {words.palette(space)}"
            if (missing := space.length - len(code)) > 0:
                return _("{code}… ({n} more to go)").format(code=_spelled(code), n=missing)
    return None


def _spelled(code: str) -> str:
    return f"{words.balls(code)} {code}".strip()


def _as_typed(name: str, typed: str) -> Choice[str]:
    # Picking a remark sends what was typed, and so gets the same free refusal. Never a cut text.
    return Choice(
        name=name[:_LIMIT], value=typed if typed.strip() and len(typed) <= _LIMIT else "…"
    )
