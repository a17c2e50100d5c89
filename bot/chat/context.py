"""One interaction in hand: who is asking, and the ways to answer inside Discord's deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.core.board import Board
from bot.core.game import Person, Place
from bot.core.modes import Audience
from bot.embeds.kit.language import speaking
from bot.embeds.kit.screen import Form, Screen
from bot.service import Request, Service, Unavailable, View
from bot.service.games.news import NEXT_INTERACTION
from bot.service.server import preferences

from . import Interaction
from .announcer import Announcer
from .errors import ALREADY_ANSWERED, MALFORMED, NETWORK_ERRORS, Undelivered
from .outbox import TOKEN_LIFE, Editor, Token
from .permissions import missing_to_post

Draw = Callable[[Board], Screen]
Sent = tuple[int, Editor]  # a message's id, and a function that edits it
T = TypeVar("T")
Send = Callable[..., Awaitable[T]]

# Seconds from when Discord made the interaction. It wants a response within 3.
START_WITHIN, DEFER_AFTER, TOO_LATE = 1.5, 2.0, 2.5


class Context:
    def __init__(
        self, interaction: Interaction, service: Service, announcer: Announcer, late_by: float
    ) -> None:
        self.interaction, self.service, self.announcer = interaction, service, announcer
        user, message = interaction.user, interaction.message
        self.request = Request(
            interaction.id,
            Person(user.id, user.display_name, interaction.permissions.manage_messages),
            _place(interaction),
            asyncio.Event(),
            time.monotonic() + min(max(START_WITHIN - late_by, 0.25), TOO_LATE - late_by),
            from_private_message=message is not None and message.flags.ephemeral,
        )
        self.has_message = False  # once a message answers it, its token can post follow-ups
        self.defer_timer = asyncio.get_running_loop().call_later(DEFER_AFTER - late_by, self._defer)
        self._deferring: asyncio.Task[Any] | None = None
        self._token_expires = service.clock() + TOKEN_LIFE

    @property
    def follow_up(self) -> Token:
        return Token(self.interaction.followup.send, self._token_expires)

    async def reply(self, screen: Screen) -> None:
        """Answer privately."""
        await self._send(screen, private=True)

    async def update(self, screen: Screen) -> None:
        """Answer privately, in place of the private message whose button was pressed, if any."""
        await self._send(screen, private=True, in_place=self.request.from_private_message)

    async def show(self, view: View, draw: Draw) -> None:
        """Answer the view's audience with its board. A private answer is an `update`."""
        announcer, board = self.announcer, view.board
        private, screen = view.audience is Audience.PLAYER, self._drawn(view, draw)
        if private:
            in_place = self.request.from_private_message
        elif view.audience is Audience.IN_PLACE:
            in_place = not screen.mentions
        else:
            in_place = board.played_in_public and not view.is_news and self._is_lowest(view)
        try:
            message, edit = await self._send(screen, private=private, in_place=in_place)
        except Undelivered as failure:
            if private or not failure.maybe_shown:
                announcer.refresh(view, unseen=not private)
            raise
        # A game on a clock may end when the bot has lost access to the channel.
        if board.rules.minutes or view.news_at == NEXT_INTERACTION:
            announcer.outbox.keep_follow_up(view.place.channel, self.follow_up)
        if private:
            announcer.refresh(view)
        elif view.is_news or board.tracked or announcer.can_tidy():
            await announcer.mark_posted(view, message, Token(edit, self._token_expires))

    async def show_aside(self, view: View, draw: Draw) -> None:
        """Answer a public move on the private message that it came from, and update the channel."""
        try:
            await self.update(draw(replace(view.board, viewer=view.person)))
            self.announcer.outbox.keep_follow_up(view.place.channel, self.follow_up)
        finally:
            self.announcer.refresh(view, unseen=True)

    async def tell(self, view: View, draw: Draw, replacing: bool) -> None:
        """Answer the view's audience with something other than its board.

        If `replacing`, it takes the place of the button's message, if that has the same audience.
        """
        private = view.audience is Audience.PLAYER
        in_place = replacing and private == self.request.from_private_message
        try:
            await self._send(self._drawn(view, draw), private=private, in_place=in_place)
        finally:
            self.announcer.refresh(view)

    def _drawn(self, view: View, draw: Draw) -> Screen:
        if view.audience is Audience.PLAYER:
            return draw(view.board)
        with speaking(view.language or self.request.place.locale):
            return draw(view.board)

    def _is_lowest(self, view: View) -> bool:
        """Whether the button was on the live board, or on a public message below it."""
        message, private = self.interaction.message, self.request.from_private_message
        return message is not None and not private and message.id >= (view.message or 0)

    async def publish(self, draw: Callable[[], Screen]) -> None:
        """Reply in public, in the server's language, with something that is not a board."""
        await self._send(await self.for_the_channel(draw), private=False)

    async def for_the_channel(self, draw: Callable[[], T]) -> T:
        chosen = await preferences.language(self.service, self.request)
        with speaking(chosen or self.request.place.locale):
            return draw()

    async def _send(self, screen: Screen, *, private: bool, in_place: bool = False) -> Sent:
        interaction, edit = self.interaction, self.interaction.edit_original_response
        self.defer_timer.cancel()
        if self.has_message:
            return await self._follow_up(screen, private)
        try:
            if self._deferring:
                await self._deferring
            elif in_place and interaction.message:
                await _deliver(interaction.response.edit_message, screen, editing=True)
                self.has_message = True
                return interaction.message.id, edit
            else:
                send = partial(interaction.response.send_message, ephemeral=private)
                sent = await _deliver(send, screen)
                self.has_message = True
                return sent.message_id or 0, edit
        except Undelivered as failure:
            # Another process on this shard may have deferred, or said "try again". The one that
            # stored the move knows better.
            if not (failure.maybe_shown and self.request.claimed.is_set()):
                raise
        filled = await _deliver(edit, screen, editing=True)
        self.has_message = True
        if private:
            return filled.id, edit
        # A deferral is private for good, so a public answer has to follow it.
        public = await self._follow_up(screen, private)
        await asyncio.gather(interaction.delete_original_response(), return_exceptions=True)
        return public

    async def open_form(self, form: Form) -> None:
        self.defer_timer.cancel()
        if self._deferring:
            await self._deferring
            raise Unavailable  # a form can only be the first response
        await _deliver(partial(self.interaction.response.send_modal, form.modal()))

    async def suggest(self, choices: list[discord.app_commands.Choice[str]]) -> None:
        await _deliver(partial(self.interaction.response.autocomplete, choices))

    async def _follow_up(self, screen: Screen, private: bool) -> Sent:
        send: Editor = partial(self.interaction.followup.send, ephemeral=private, wait=True)
        message = await _deliver(send, screen)
        return message.id, message.edit

    def _defer(self) -> None:
        if self.interaction.type is not discord.InteractionType.autocomplete:
            defer = partial(self.interaction.response.defer, ephemeral=True, thinking=True)
            self._deferring = asyncio.create_task(_deliver(defer))
            # Whoever answers next sees a failure. If nobody does, it is not worth a log line.
            self._deferring.add_done_callback(lambda task: task.cancelled() or task.exception())


async def _deliver(send: Send[T], screen: Screen | None = None, editing: bool = False) -> T:
    try:
        # discord.py does not retry a connection that was reset while it lay idle.
        with suppress(*NETWORK_ERRORS):
            return await send(**screen.message(editing) if screen else {})
        return await send(**screen.message(editing) if screen else {})
    except NETWORK_ERRORS as error:
        raise Undelivered(type(error).__name__) from None
    except discord.HTTPException as error:
        if error.code == MALFORMED:
            raise  # a malformed message is our fault
        why = f"HTTP {error.status}, code {error.code}"
        raise Undelivered(why, maybe_shown=error.code == ALREADY_ANSWERED) from None


def _place(interaction: Interaction) -> Place:
    guild, channel = interaction.guild_id, interaction.channel_id or 0
    if guild is None:
        own = not interaction.context.private_channel
        scope = interaction.user.id if own else channel
        return Place(scope, None, channel, interaction.locale.value, reachable=own)
    locale = interaction.guild_locale or interaction.locale
    return Place(guild, guild, channel, locale.value, not missing_to_post(interaction))
