"""Post the mentions that are due. Each gets one attempt, and no game waits for it."""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from bot.embeds.language import speaking
from bot.embeds.modes import EMBEDS
from bot.embeds.modes.base import MOST_MENTIONS
from bot.service import Service, reminders
from bot.service.base import Unavailable
from bot.service.upkeep import Shards

from .announcer import Announcer
from .errors import NETWORK_ERRORS

log = logging.getLogger(__name__)

# About a second of the bot's requests, so that a claimed reminder does not go stale in a queue.
MAX_IN_HAND = 45


class Reminders:
    def __init__(self, service: Service, announcer: Announcer) -> None:
        self.tasks: dict[int, asyncio.Task[None]] = {}  # by game
        self._service, self._announcer = service, announcer

    async def send_due(self, shards: Shards) -> None:
        if (room := MAX_IN_HAND - len(self.tasks)) > 0:
            for game in await reminders.due(self._service, shards, room):
                if game not in self.tasks:
                    self.tasks[game] = asyncio.create_task(self._run(game))

    async def _run(self, game: int) -> None:
        try:
            with suppress(Unavailable):  # the store reports that, and only once
                await self._remind(game)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            log.warning("Could not remind game %d's players: %s", game, type(error).__name__)
        except Exception:
            log.exception("Could not remind game %d's players", game)
        finally:
            del self.tasks[game]

    async def _remind(self, game: int) -> None:
        if (reminder := await reminders.claim(self._service, game, MOST_MENTIONS)) is None:
            return
        (view, players, at), began = reminder, time.monotonic()
        with speaking(view.language or view.place.locale):
            screen = EMBEDS[view.board.rules.mode].reminder(view.board, players, at)
        # Never with an interaction's token: Discord may show that to its owner alone.
        if await self._announcer.outbox.post_as_bot(view.place, screen):
            await reminders.delivered(self._service, reminder, time.monotonic() - began)
            if view.board.tracked:
                self._announcer.wake(game)
