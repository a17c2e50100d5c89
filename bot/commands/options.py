"""Options' choices and autocomplete, which is told what codes a game takes and no more."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode, RepeatedSymbol
from bot.core.game import Person
from bot.core.modes.daily import DAILY_RULES
from bot.embeds import phrases
from bot.embeds.codes import LOOKS
from bot.embeds.language import _
from bot.service import play
from bot.service.changes import NoGame
from bot.service.zones import zones_like

F = TypeVar("F")
_LIMIT = 100
PRESETS = {name: label for look in LOOKS.values() for name, label in look.presets.items()}


def choices(**options: Mapping[str, str]) -> Callable[[F], F]:
    """For each option, the label of each value."""
    return app_commands.choices(
        **{
            option: [Choice(name=label, value=value) for value, label in labels.items()]
            for option, labels in options.items()
        }
    )


def suggested(option: str, suggest: Callable[[Context, str], Awaitable[None]]) -> Callable[[F], F]:
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        await answer(interaction, suggest, typed, name="autocomplete")
        if not interaction.response.is_done():
            raise asyncio.CancelledError  # undelivered, and discord.py must not try again
        return []

    return app_commands.autocomplete(**{option: autocomplete})


def person(user: discord.User | None) -> Person | None:
    return Person(user.id, user.display_name) if user else None


async def suggest_guess(context: Context, typed: str) -> None:
    try:
        choice = reading(typed, await play.live_codes(context.service, context.request))
    except NoGame:
        choice = _as_typed(_("No game is running here. Start one with /newgame."), typed)
    await context.suggest([choice])


async def suggest_daily(context: Context, typed: str) -> None:
    await context.suggest([reading(typed, DAILY_RULES.space)])


async def suggest_timezone(context: Context, typed: str) -> None:
    await context.suggest([Choice(name=zone, value=zone) for zone in zones_like(typed)[:25]])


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
    return "❌ " + LOOKS[bad.space.kind].cause(bad, phrases.visible)


def _spelled(code: str, space: CodeSpace) -> str:
    return f"{LOOKS[space.kind].pictures(code)} {code}".strip()


def _as_typed(name: str, typed: str) -> Choice[str]:
    # Picking a remark sends what was typed, and so gets the same free refusal. Never a cut text.
    value = typed if typed.strip() and len(typed) <= _LIMIT else "…"
    return Choice(name=name[:_LIMIT], value=value)
