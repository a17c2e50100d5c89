"""Autocomplete. It is told a game's rules and the caller's board, never a secret."""

from discord.app_commands import Choice

from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode, RepeatedSymbol
from bot.core.rules import DAILY_RULES
from bot.service import moves
from bot.service.changes import NoGame
from bot.service.zones import zones_like

from ..call import Call
from ..language import _
from ..screens import words
from ..screens.codes import LOOKS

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
        code = space.read(typed)
    except BadCode as bad:
        return _as_typed(_so_far(typed, space) or _wrong(bad), typed)
    return Choice(name=_spelled(code, space), value=code)


def _so_far(typed: str, space: CodeSpace) -> str | None:
    """A remark on text that is the start of a code, or None if it is not."""
    for text in (typed, space.without_unfinished_symbol(typed)):
        try:
            code = space.read(text, whole=False)
        except RepeatedSymbol as repeated:
            return _wrong(repeated)
        except BadCode:
            continue
        if not code:
            wording = LOOKS[space.kind].wording(space)
            return f"{wording.shape}: {wording.palette}"
        if (missing := space.length - len(code)) > 0:
            return _("{code}… ({n} more to go)").format(code=_spelled(code, space), n=missing)
    return None


def _wrong(bad: BadCode) -> str:
    return "❌ " + LOOKS[bad.space.kind].cause(bad, words.visible)


def _spelled(code: str, space: CodeSpace) -> str:
    return f"{LOOKS[space.kind].pictures(code)} {code}".strip()


def _as_typed(name: str, typed: str) -> Choice[str]:
    # Picking a remark sends what was typed, and so gets the same free refusal. Never a cut text.
    return Choice(
        name=name[:_LIMIT], value=typed if typed.strip() and len(typed) <= _LIMIT else "…"
    )
