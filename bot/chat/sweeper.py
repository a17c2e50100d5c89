"""Everything that runs on time rather than on a command. The database says what is due."""

import logging
import time

from bot.service import Service, upkeep
from bot.service.base import Unavailable
from bot.service.upkeep import Shards

from .admission import RateLimit
from .announcer import Announcer
from .guilds import Guilds
from .reminders import Reminders

log = logging.getLogger(__name__)

TIDY_EVERY = 60
MAX_ANNOUNCING = 200


class Sweeper:
    def __init__(self, service: Service, announcer: Announcer, rate_limit: RateLimit) -> None:
        self.guilds, self.reminders = Guilds(), Reminders(service, announcer)
        self._service, self._announcer, self._rate_limit = service, announcer, rate_limit
        self._tidied_at = -float("inf")

    async def sweep(self, shards: Shards) -> None:
        """One tick. Never raises."""
        for chore in (self._sync_guilds, self._run_clocks, self._announce, self._tidy):
            try:
                await chore(shards)
            except Unavailable:
                self._service.uptime.sweep_failed()
                return  # already logged, and the next tick tries again
            except Exception:
                log.exception("The sweeper failed")

    async def _sync_guilds(self, _shards: Shards) -> None:
        await self.guilds.save(self._service)

    async def _run_clocks(self, _shards: Shards) -> None:
        """Only where players can answer: a shard that is cut off keeps its games as they are."""
        uptime = self._service.uptime
        for game in await upkeep.apply_clocks(self._service, uptime.connected):
            self._announcer.wake(game)
        await self.reminders.send_due(uptime.connected)
        uptime.swept(self._service.clock())

    async def _announce(self, shards: Shards) -> None:
        if (room := MAX_ANNOUNCING - self._announcer.waiting) > 0:
            for game in await upkeep.news_due(self._service, shards, room):
                self._announcer.wake(game)

    async def _tidy(self, _shards: Shards) -> None:
        if abs(self._service.clock() - self._tidied_at) < TIDY_EVERY:
            return
        self._announcer.outbox.forget_expired()
        self._rate_limit.forget_rested(time.monotonic())
        # A server may have added the bot back while it was offline, so wait until that is known.
        synced = self.guilds.synced
        if not await upkeep.tidy(self._service, synced) and synced.ids:
            self._tidied_at = self._service.clock()
