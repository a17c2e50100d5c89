"""What the commands' options share."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.context import Context, Interaction
from bot.chat.dispatcher import answer
from bot.core.game import Person
from bot.embeds.codes import LOOKS

F = TypeVar("F")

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
