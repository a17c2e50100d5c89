"""The Discord client: it registers the commands, routes events, and sweeps deadlines."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.service import Service, upkeep
from bot.service.base import Unavailable
from bot.service.upkeep import Shards

from . import routes
from .announcer import Announcer
from .boundary import Boundary, Observer
from .call import Interaction
from .commands import COMMANDS
from .language import catalogue
from .outbox import Outbox
from .reminders import Reminders
from .roll_call import RollCall
from .screens.screen import command_ids

log = logging.getLogger(__name__)

# Replies need no permission. These let the bot remind players, and announce timed endings.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
TIDY_EVERY = 60
MAX_ANNOUNCING = 200
DRAIN_PATIENCE = 8


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        service: Service,
        *,
        guild_id: int | None,
        rate_limit: int,
        observe: Observer | None,
        **options: Any,
    ) -> None:
        super().__init__(
            # Only to learn which servers have removed the bot.
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.service = service
        self.boundary = Boundary(service.clock, rate_limit, observe)
        self.outbox = Outbox(self, service.clock)
        self.announcer = Announcer(service, self.outbox)
        self.reminders = Reminders(service, self.outbox, self.announcer)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self._only_guild = discord.Object(guild_id) if guild_id else None
        self._tidied_at = -float("inf")
        self._roll_call = RollCall()
        # Under overload, building an Interaction for each event only to drop it would leave no
        # time to answer any.
        self._intercept("INTERACTION_CREATE", self.boundary.admits)
        self._intercept("READY", self._roll_call.ready)
        self._intercept("GUILD_CREATE", self._roll_call.joined)
        self._intercept("GUILD_DELETE", self._roll_call.left)

    def _intercept(self, name: str, look: Callable[[Mapping[str, Any]], bool | None]) -> None:
        """See a raw event first, and drop it by returning False. discord.py has no such hook."""
        parsers = self._connection.parsers
        parse = parsers[name]
        parsers[name] = lambda event: None if look(event) is False else parse(event)

    @property
    def in_hand(self) -> int:
        return len(self.boundary.in_hand)

    async def setup_hook(self) -> None:
        for command in COMMANDS:
            self.tree.add_command(command, guild=self._only_guild)
        await self.tree.set_translator(_Translator())
        registered = []
        # Registering is rate limited, so processes that start together leave it to shard 0's.
        if self.shard_ids and 0 not in self.shard_ids:
            registered = await self.tree.fetch_commands(guild=self._only_guild)
        if {command.name for command in registered} != {command.name for command in COMMANDS}:
            registered = await self._register()
        command_ids.update({command.name: command.id for command in registered})

    async def _register(self) -> list[app_commands.AppCommand]:
        try:
            return await self.tree.sync(guild=self._only_guild)
        except app_commands.CommandSyncFailure:
            # Discord allows user installs on a command only if the application has them.
            log.warning("Discord refused the commands. Trying again without user installs.")
            self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            return await self.tree.sync(guild=self._only_guild)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # A listener for "interaction" itself would cost every slash command a task.
        kind = discord.InteractionType
        if event == "interaction" and args[0].type in (kind.component, kind.modal_submit):
            event = "control"
        super().dispatch(event, *args, **kwargs)

    async def on_control(self, interaction: Interaction) -> None:
        await routes.route(interaction)

    async def on_shard_connect(self, shard: int) -> None:
        self.service.uptime.connect(shard, self.shard_count, self.service.clock())

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.service.uptime.disconnect(shard)

    async def sweep(self) -> None:
        """One tick of everything that runs on time rather than on a command. Never raises."""
        if self.shard_count is None:
            return
        shards = Shards(self.shard_count, list(self.shard_ids or range(self.shard_count)))
        for chore in (self._call_roll, self._run_clocks, self._announce, self._tidy):
            try:
                await chore(shards)
            except Unavailable:
                self.service.uptime.sweep_failed()
                return  # already logged, and the next tick tries again
            except Exception:
                log.exception("The sweeper failed")

    async def drain(self) -> None:
        """Take no more work, and finish what is in hand."""
        await asyncio.sleep(0.1)  # for events that have arrived but are not read yet
        # Leaving the gateway, rather than refusing, lets a process that takes over answer.
        await asyncio.gather(
            *(s.disconnect() for s in self.shards.values()), return_exceptions=True
        )
        give_up = time.monotonic() + DRAIN_PATIENCE
        while (busy := self._unfinished()) and time.monotonic() < give_up:
            await asyncio.wait(busy, timeout=give_up - time.monotonic())

    def _unfinished(self) -> set[asyncio.Task[Any]]:
        return {*self.boundary.in_hand, *self.announcer.tasks, *self.reminders.tasks.values()}

    async def _run_clocks(self, _shards: Shards) -> None:
        """Only where players can answer: a shard that is cut off keeps its games as they are."""
        uptime = self.service.uptime
        for game in await upkeep.apply_clocks(self.service, uptime.connected):
            self.announcer.wake(game)
        await self.reminders.send_due(uptime.connected)
        uptime.swept(self.service.clock())

    async def _announce(self, shards: Shards) -> None:
        if (room := MAX_ANNOUNCING - self.announcer.waiting) > 0:
            for game in await upkeep.news_due(self.service, shards, room):
                self.announcer.wake(game)

    async def _call_roll(self, _shards: Shards) -> None:
        await self._roll_call.save(self.service)

    async def _tidy(self, _shards: Shards) -> None:
        if abs(self.service.clock() - self._tidied_at) < TIDY_EVERY:
            return
        self.outbox.forget_expired()
        self.boundary.rate_limit.forget_rested(time.monotonic())
        # A server may have added the bot back while it was offline, so wait for the roll call.
        counted = self._roll_call.counted
        if not await upkeep.tidy(self.service, counted) and counted.ids:
            self._tidied_at = self.service.clock()


class _Tree(app_commands.CommandTree[Client]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Reached only before the boundary, as when Discord still lists an old command."""
        log.warning("Could not read a command: %s", type(error).__name__)
        await self.client.boundary.run(interaction, "unknown", routes.unknown)


class _Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in (Where.command_name, Where.parameter_name):
            return None
        translated = catalogue(locale.value).gettext(string.message)
        return translated if translated != string.message else None
