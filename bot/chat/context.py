"""One interaction in hand: who is asking, and the ways to answer inside Discord's deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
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
from .replies import EDITS, NOTES, PRIVATE, Content, Origin, Reply, reply_for

Draw = Callable[[Board], Screen]
Sent = tuple[int, Editor]  # a message's id, and a function that edits it
T = TypeVar("T")
Send = Callable[..., Awaitable[T]]

# Seconds from when Discord made the interaction. It wants a response within 3.
START_WITHIN, DEFER_AFTER, TOO_LATE = 1.5, 2.0, 2.5


class Context:
    """One interaction: its request for the service, and the ways to answer it."""

    def __init__(
        self, interaction: Interaction, service: Service, announcer: Announcer, late_by: float
    ) -> None:
        self.interaction, self.service, self.announcer = interaction, service, announcer
        user = interaction.user
        self.request = Request(
            interaction.id,
            Person(user.id, user.display_name, interaction.permissions.manage_messages),
            _place(interaction),
            time.monotonic() + min(max(START_WITHIN - late_by, 0.25), TOO_LATE - late_by),
        )
        self.has_message = False  # once a message answers it, its token can post follow-ups
        self.defer_timer = asyncio.get_running_loop().call_later(DEFER_AFTER - late_by, self._defer)
        self._deferring: asyncio.Task[Any] | None = None
        self._token_expires = service.clock() + TOKEN_LIFE

    @property
    def follow_up(self) -> Token:
        """A way to post in this channel for a while, which needs no permission."""
        return Token(self.interaction.followup.send, self._token_expires)

    async def reply(self, screen: Screen) -> None:
        """Answer privately, in a new message."""
        await self._send(screen, reply_for(Audience.PLAYER, self._origin(), Content.NOTE))

    async def update(self, screen: Screen) -> None:
        """Answer privately, in place of the private message whose button was pressed, if any."""
        await self._send(screen, reply_for(Audience.PLAYER, self._origin(), Content.NEXT_NOTE))

    async def show(self, view: View, draw: Draw, content: Content | None = None) -> None:
        """Answer with a game: decide where the reply goes, draw it, and send it.

        `content` is for a reply that is not the game's board.
        """
        announcer, board, content = self.announcer, view.board, content or _content(view)
        reply = reply_for(view.audience, self._origin(view.message), content)
        if reply in PRIVATE:
            screen = draw(view.own_board)
            if content is Content.ENDING and view.audience is not Audience.PLAYER:
                screen = Screen(screen.headline)  # the channel gets the whole ending, right below
        else:
            with speaking(view.language or self.request.place.locale):
                screen = draw(board)
        channel_must_see = view.audience is not Audience.PLAYER and content not in NOTES
        channel_sees = channel_must_see and reply not in PRIVATE
        try:
            message, edit = await self._send(screen, reply)
        except Undelivered as failure:
            if not (channel_sees and failure.maybe_shown):
                announcer.refresh(view, unseen=channel_must_see)
            raise
        # The bot may have to post where it has no access: now, or when a clock ends the game.
        owes_post = channel_must_see and not channel_sees
        if owes_post or board.rules.minutes or view.news_at == NEXT_INTERACTION:
            announcer.outbox.keep_follow_up(view.place.channel, self.follow_up)
        if not channel_sees:
            announcer.refresh(view, unseen=channel_must_see)
        elif view.is_news or board.tracked or announcer.can_tidy():
            await announcer.mark_posted(view, message, Token(edit, self._token_expires))

    def _origin(self, live_board: int | None = None) -> Origin:
        if (message := self.interaction.message) is None:
            return Origin.COMMAND
        if message.flags.ephemeral:
            return Origin.PRIVATE_MESSAGE
        # Ids rise with time.
        return Origin.LIVE_BOARD if message.id >= (live_board or 0) else Origin.OLDER_MESSAGE

    async def publish(self, draw: Callable[[], Screen]) -> None:
        """Reply in public, in the server's language, with something that is not a board."""
        await self._send(await self.for_the_channel(draw), Reply.PUBLIC)

    async def for_the_channel(self, draw: Callable[[], T]) -> T:
        """Call `draw` in the server's language."""
        chosen = await preferences.language(self.service, self.request)
        with speaking(chosen or self.request.place.locale):
            return draw()

    async def _send(self, screen: Screen, reply: Reply) -> Sent:
        """Deliver a reply, as the interaction's response or, if it has one, after it."""
        private = reply in PRIVATE
        interaction, edit = self.interaction, self.interaction.edit_original_response
        self.defer_timer.cancel()
        if self.has_message:
            return await self._follow_up(screen, private)
        try:
            if self._deferring:
                await self._deferring
            elif reply in EDITS and interaction.message:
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
            if not (failure.maybe_shown and self.request.claimed):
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
        """Tell Discord that the answer will be late, which shows as "thinking…"."""
        if self.interaction.type is not discord.InteractionType.autocomplete:
            defer = partial(self.interaction.response.defer, ephemeral=True, thinking=True)
            self._deferring = asyncio.create_task(_deliver(defer))
            # Whoever answers next sees a failure. If nobody does, it is not worth a log line.
            self._deferring.add_done_callback(lambda task: task.cancelled() or task.exception())


def _content(view: View) -> Content:
    """Which kind of board a view has."""
    if view.is_news:
        return Content.ENDING if view.board.ending else Content.NEW_STAGE
    return Content.MOVE if view.board.played_in_public else Content.BOARD


async def _deliver(send: Send[T], screen: Screen | None = None, editing: bool = False) -> T:
    """Make one request to Discord, or raise Undelivered."""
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
