"""Open a thread for a side game or a game night, or say what stands in the way."""

import asyncio
from contextlib import suppress
from typing import Literal

import discord

from bot.core.game import Person
from bot.core.modes.duel import OpponentGone
from bot.embeds.games.side_games import NoThread, Obstacle, thread_name

from . import Interaction
from .connection.sharding import PacedClient
from .context import Context
from .errors import NETWORK_ERRORS
from .permissions import TO_PLAY_IN_A_THREAD, bot_lacks, lacks

PATIENCE = 10
"""Seconds to wait for Discord. discord.py would sleep through a rate limit of minutes."""


def obstacle(interaction: Interaction) -> NoThread | None:
    """Why no thread can be opened here for a side game, or None if one can."""
    if not isinstance(interaction.channel, discord.TextChannel):
        in_thread = isinstance(interaction.channel, discord.Thread)
        return NoThread(Obstacle.IN_A_THREAD if in_thread else Obstacle.NO_THREADS_HERE)
    if missing := bot_lacks(interaction, *TO_PLAY_IN_A_THREAD):
        return NoThread(Obstacle.BOT_LACKS, missing)
    if missing := lacks(interaction.permissions, *TO_PLAY_IN_A_THREAD):
        return NoThread(Obstacle.MEMBER_LACKS, missing)
    return None


async def open_thread(context: Context, for_days: bool) -> int:
    """Create a public thread named after the caller and return its id, or raise NoThread."""
    channel = context.interaction.channel
    assert isinstance(channel, discord.TextChannel)
    name = await context.for_the_channel(lambda: thread_name(context.request.person.name))
    await context.announcer.outbox.pace()
    try:
        return await _create(channel, name, for_days)
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise NoThread(Obstacle.REFUSED) from None


async def open_unasked(client: PacedClient, channel_id: int, name: str) -> int | None:
    """Create a public thread with no interaction in hand, and return its id, or None."""
    with suppress(discord.HTTPException, discord.InvalidData, *NETWORK_ERRORS):
        await client.pace()
        async with asyncio.timeout(PATIENCE):
            channel = await client.fetch_channel(channel_id)
        if isinstance(channel, discord.TextChannel):
            await client.pace()
            async with asyncio.timeout(PATIENCE):
                return await _create(channel, name, for_days=False)
    return None


async def _create(channel: discord.TextChannel, name: str, for_days: bool) -> int:
    types = discord.ChannelType
    kind = types.news_thread if channel.is_news() else types.public_thread
    # An archived thread takes no commands, and the offer of a rematch may wait for days.
    idle: Literal[1440, 10080] = 10080 if for_days else 1440  # minutes
    return (await channel.create_thread(name=name, type=kind, auto_archive_duration=idle)).id


async def is_gone(context: Context, thread: int) -> bool:
    """Whether a thread is deleted, hidden or locked, so that its game can no longer be played."""
    await context.announcer.outbox.pace()
    try:
        found = await context.interaction.client.fetch_channel(thread)
    except (discord.NotFound, discord.Forbidden):
        return True
    return isinstance(found, discord.Thread) and found.locked


async def member(context: Context, id: int) -> Person:
    """Fetch an opponent from Discord, since a button has room for their id but not their name."""
    assert context.interaction.guild
    await context.announcer.outbox.pace()
    try:
        found = await context.interaction.guild.fetch_member(id)
    except discord.NotFound:
        raise OpponentGone from None
    return Person(found.id, found.display_name)
