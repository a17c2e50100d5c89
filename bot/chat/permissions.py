"""What Discord lets the bot and the caller do in an interaction's channel."""

import discord

from bot.embeds.kit.permissions import NOT_A_MEMBER

from . import Interaction

TO_PLAY_IN_A_THREAD = "create_public_threads", "send_messages_in_threads"


def missing_to_post(interaction: Interaction) -> tuple[str, ...]:
    """The permissions that the bot lacks to post unasked in this channel or thread."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    return bot_lacks(interaction, "send_messages_in_threads" if in_thread else "send_messages")


def bot_lacks(interaction: Interaction, *needed: str) -> tuple[str, ...]:
    """The permissions that the bot lacks here, of `needed` and of those that any message needs.

    They go by discord.py's names. Where the app is only a user's own, it is `NOT_A_MEMBER` alone.
    """
    if not interaction.is_guild_integration():
        return (NOT_A_MEMBER,)
    return lacks(interaction.app_permissions, "view_channel", *needed, "embed_links")


def lacks(allowed: discord.Permissions, *needed: str) -> tuple[str, ...]:
    """The `needed` permissions that are not among the `allowed`."""
    return tuple(name for name in needed if not getattr(allowed, name))
