"""Options' choices and autocomplete, which is told a game's codes and the caller's notes."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, locale_str

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.space import BadCode, RepeatedSymbol
from bot.core.codes.words import may_repeat
from bot.core.game import Person
from bot.embeds.codes import LOOKS
from bot.embeds.games.notes import ICON, as_suggestions
from bot.embeds.kit import phrases
from bot.embeds.kit.language import _
from bot.embeds.kit.screen import LONGEST_TEXT
from bot.service.daily import boards
from bot.service.games import finding
from bot.service.games.locked import NoGame
from bot.service.games.orders import Order
from bot.service.zones.lookup import zones_like

F = TypeVar("F")
Text = Range[str, None, LONGEST_TEXT]
"""The type of every option that takes free text."""
_LIMIT = 100
# Discord writes a picked suggestion into the box, where the player goes on typing. So a remark
# stands before this mark, and what was typed stands after it.
_MARK = "▸"


def numbered(text: str, **numbers: object) -> locale_str:
    """A command's text with numbers in it, which the translator puts into each language."""
    return locale_str(text.format(**numbers), template=text, numbers=numbers)


def _preset_label(name: str, space: CodeSpace) -> locale_str:
    label, symbols = LOOKS[space.kind].presets[name], space.symbols
    return numbered(
        label, length=space.length, symbols=len(symbols), first=symbols[0], last=symbols[-1]
    )


PRESET_CHOICES = {name: _preset_label(name, space) for name, space in PRESETS.items()}


def choices(**options: Mapping[str, str | locale_str]) -> Callable[[F], F]:
    """Give a command's options their choices: for each option, the label of each value."""
    return app_commands.choices(
        **{
            option: [Choice(name=label, value=value) for value, label in labels.items()]
            for option, labels in options.items()
        }
    )


def suggested(option: str, suggest: Callable[[Context, str], Awaitable[None]]) -> Callable[[F], F]:
    """Give a command's option autocomplete, which `suggest` answers."""

    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        await answer(interaction, suggest, typed, name="autocomplete")
        if not interaction.response.is_done():
            raise asyncio.CancelledError  # undelivered, and discord.py must not try again
        return []

    return app_commands.autocomplete(**{option: autocomplete})


def person(user: discord.User | None) -> Person | None:
    return Person(user.id, user.display_name) if user else None


async def suggest_guess(context: Context, typed: str) -> None:
    typed = without_remark(typed)
    try:
        prompt = await finding.prompt(context.service, context.request, typed)
    except NoGame:
        no_game = _("No game is running here. Start one with /newgame.")
        await context.suggest(remarked(no_game, typed) if may_repeat(typed) else [])
    else:
        await context.suggest(reading(typed, prompt.codes) + _showing_notes(prompt.notes))


async def suggest_daily(context: Context, typed: str) -> None:
    prompt = await boards.prompt(context.service, context.request)
    await context.suggest(
        reading(without_remark(typed), prompt.codes) + _showing_notes(prompt.notes)
    )


async def suggest_timezone(context: Context, typed: str) -> None:
    await context.suggest([Choice(name=zone, value=zone) for zone in zones_like(typed)[:25]])


def typed_guess(interaction: Interaction, entered: str) -> Order:
    """The order for a guess that was typed into a command's option."""
    return Order("guess", without_remark(entered), language=interaction.locale.value)


def without_remark(entered: str) -> str:
    """What the player typed, less any remark of ours that Discord has written before it."""
    return entered.rpartition(_MARK)[2].lstrip()


def reading(typed: str, space: CodeSpace) -> list[Choice[str]]:
    """The suggestion that shows how `typed` is being read, or what is wrong with it."""
    try:
        code = space.read(typed)
    except BadCode as bad:
        if not may_repeat(typed):
            return []  # a suggestion has to hold what was typed
        return remarked(_so_far(typed, space) or _wrong(bad), typed)
    pictures = LOOKS[space.kind].pictures(code)
    return remarked(pictures, code) if pictures else [Choice(name=code, value=code)]


def _showing_notes(notes: str) -> list[Choice[str]]:
    """Suggestions that show a player's notes, and are never a valid guess.

    Others can read the options of a command that is answered in public, and a refusal is private.
    """
    return [Choice(name=line, value=ICON) for line in as_suggestions(notes.replace(_MARK, ">"))]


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
            to_go = _("{n} more to go").format(n=missing)
            return f"{LOOKS[space.kind].pictures(code)} {to_go}".lstrip()
    return None


def _wrong(bad: BadCode) -> str:
    return "❌ " + LOOKS[bad.space.kind].cause(bad, phrases.visible)


def remarked(remark: str, typed: str) -> list[Choice[str]]:
    """A suggestion that shows a remark and sends what was typed. Only the remark is cut to fit."""
    end = f" {_MARK} {typed}".rstrip()
    if (room := _LIMIT - len(end)) < 1:
        return []
    return [Choice(name=remark[:room] + end, value=typed if typed.strip() else _MARK)]
