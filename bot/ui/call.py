"""One interaction in hand: who is asking, and the ways to answer inside Discord's deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeVar

import aiohttp
import discord

from bot.core.game import Person, Place
from bot.service.base import Request, Unavailable

from .screens.screen import Form, Screen

if TYPE_CHECKING:
    from .client import Client

    Interaction = discord.Interaction[Client]
else:
    Interaction = discord.Interaction

T = TypeVar("T")

# Seconds from when Discord made the interaction. It wants a response within 3.
START_WITHIN, DEFER_AFTER, TOO_LATE = 1.5, 2.0, 2.5
NETWORK_ERRORS = (OSError, aiohttp.ClientError)
MALFORMED = 50035
_ALREADY_ANSWERED = 40060


class Undelivered(Exception):
    """Discord did not take the answer. Whatever was stored stays stored."""

    def __init__(self, why: str, maybe_shown: bool = False) -> None:
        super().__init__(why)
        self.maybe_shown = maybe_shown


class Call:
    def __init__(self, interaction: Interaction, late_by: float = 0.0) -> None:
        self.interaction = interaction
        self.client = interaction.client
        self.service = self.client.service
        user = interaction.user
        self.request = Request(
            interaction.id,
            Person(user.id, user.display_name, interaction.permissions.manage_messages),
            _place(interaction),
            asyncio.Event(),
            time.monotonic() + min(max(START_WITHIN - late_by, 0.25), TOO_LATE - late_by),
        )
        self.has_message = False
        """Whether a message answers it, so that its token can post follow-ups."""
        self._deferring: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - late_by, self._defer)

    @property
    def from_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def reply(self, screen: Screen) -> None:
        """Answer privately."""
        await self._send(screen, private=True)

    async def update(self, screen: Screen) -> None:
        """Answer privately, in place of the private message whose control was used, if any."""
        await self._send(screen, private=True, in_place=self.from_private_message)

    async def publish(
        self, screen: Screen, in_place: bool = False
    ) -> tuple[int, Callable[..., Awaitable[Any]]]:
        """Answer the whole channel. Returns the message's id, and a function that edits it."""
        return await self._send(screen, private=False, in_place=in_place)

    async def open_form(self, form: Form) -> None:
        if await self._deferred():
            raise Unavailable  # a form can only be the first response
        await _deliver(lambda: self.interaction.response.send_modal(form.modal()))

    async def suggest(self, choices: list[discord.app_commands.Choice[str]]) -> None:
        await _deliver(lambda: self.interaction.response.autocomplete(choices))

    def finish(self) -> None:
        self._timer.cancel()

    async def _send(
        self, screen: Screen, private: bool, in_place: bool = False
    ) -> tuple[int, Callable[..., Awaitable[Any]]]:
        if self.has_message:
            return await self._follow_up(screen, private)
        try:
            if not await self._deferred():
                return await self._respond(screen, private, in_place)
        except Undelivered as failure:
            # Another process on this shard may have deferred, or said "try again". The one that
            # stored the move knows better.
            if not (failure.maybe_shown and self.request.claimed.is_set()):
                raise
        edit = self.interaction.edit_original_response
        filled = await _deliver(lambda: edit(**screen.message(editing=True)))
        self.has_message = True
        if private:
            return filled.id, edit
        # A deferral is private for good, so a public answer has to follow it.
        public = await self._follow_up(screen, private)
        await asyncio.gather(self.interaction.delete_original_response(), return_exceptions=True)
        return public

    async def _respond(
        self, screen: Screen, private: bool, in_place: bool
    ) -> tuple[int, Callable[..., Awaitable[Any]]]:
        interaction = self.interaction
        if in_place and interaction.message:
            await _deliver(lambda: interaction.response.edit_message(**screen.message(True)))
            message_id = interaction.message.id
        else:
            send = interaction.response.send_message
            sent = await _deliver(lambda: send(**screen.message(), ephemeral=private))
            message_id = sent.message_id or 0
        self.has_message = True
        return message_id, interaction.edit_original_response

    async def _follow_up(
        self, screen: Screen, private: bool
    ) -> tuple[int, Callable[..., Awaitable[Any]]]:
        send = self.interaction.followup.send
        message = await _deliver(lambda: send(**screen.message(), ephemeral=private, wait=True))
        return message.id, message.edit

    def _defer(self) -> None:
        if self.interaction.type is not discord.InteractionType.autocomplete:
            defer = self.interaction.response.defer
            self._deferring = asyncio.create_task(
                _deliver(lambda: defer(ephemeral=True, thinking=True))
            )
            # Whoever answers next sees a failure. If nobody does, it is not worth a log line.
            self._deferring.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def _deferred(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return self._deferring is not None


async def _deliver(send: Callable[[], Awaitable[T]], retry: bool = True) -> T:
    try:
        return await send()
    except NETWORK_ERRORS as error:
        # discord.py does not retry a connection that was reset while it lay idle.
        if retry:
            return await _deliver(send, retry=False)
        raise Undelivered(type(error).__name__) from None
    except discord.HTTPException as error:
        if error.code == MALFORMED:
            raise  # a malformed message is our fault
        why = f"HTTP {error.status}, code {error.code}"
        raise Undelivered(why, maybe_shown=error.code == _ALREADY_ANSWERED) from None


def _place(interaction: Interaction) -> Place:
    guild, channel = interaction.guild_id, interaction.channel_id or 0
    if guild is None:
        own = not interaction.context.private_channel
        scope = interaction.user.id if own else channel
        return Place(scope, None, channel, interaction.locale.value, reachable=own)
    may = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    reachable = (
        interaction.is_guild_integration()
        and may.view_channel
        and may.embed_links
        and (may.send_messages_in_threads if in_thread else may.send_messages)
    )
    locale = interaction.guild_locale or interaction.locale
    return Place(guild, guild, channel, locale.value, reachable)
