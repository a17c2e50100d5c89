"""Post what belongs to no game: the daily post, and a season's podium if that failed at first.

Thousands may fall due at one midnight, so they give way to every game.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.embeds.daily_post import post_screen
from bot.embeds.kit.language import speaking
from bot.embeds.records.seasons import closing_screen
from bot.service import Service, Unavailable
from bot.service.daily import post
from bot.service.records import seasons

from .connection.sharding import Pace
from .errors import NETWORK_ERRORS
from .outbox import MessageGone, Outbox

log = logging.getLogger(__name__)

Chore = Callable[[int], Awaitable[None]]  # sends or edits one post, given its scope

A_SECOND = 25
"""Posts a second. Evenly spaced, they leave games most of the processor and half the requests."""
IN_HAND = 40  # tasks: a few more than can be sent between two ticks
AT_ONCE = 8  # enough to keep up the pace, and few enough to leave the solver to players
PAUSE = 10
"""Seconds to pause after a failure, so that an outage does not use up every server's attempts."""


class Poster:
    """Sends the daily posts and season podiums that are due, each in a task, at a limited pace."""

    def __init__(self, service: Service, outbox: Outbox) -> None:
        self.tasks: dict[tuple[Chore, int], asyncio.Task[None]] = {}
        self._service, self._outbox = service, outbox
        self._turn, self._pace = asyncio.Semaphore(AT_ONCE), Pace(A_SECOND)
        self._paused_until = 0.0

    async def tick(self) -> None:
        """Start tasks for due posts, on connected shards only, where players can press Play."""
        shards = self._service.uptime.connected
        drafts, due = await post.due(self._service, shards, 2 * IN_HAND)
        closed = await seasons.unposted(self._service, shards, AT_ONCE)
        chores = {
            self._post_podium: closed,
            self._finish_draft: drafts[: IN_HAND // 2],
            self._post_daily: due,
        }
        for chore, scopes in chores.items():
            for scope in scopes:
                if len(self.tasks) < IN_HAND and (chore, scope) not in self.tasks:
                    self.tasks[chore, scope] = asyncio.create_task(self._run(chore, scope))

    async def _run(self, chore: Chore, scope: int) -> None:
        """Do one server's chore in its turn, unless a failure paused posting, and log errors."""
        try:
            async with self._turn:
                if self._service.clock() >= self._paused_until:
                    await self._pace()
                    await chore(scope)
        except Unavailable:
            pass  # the store reports that, and only once
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            self._paused_until = self._service.clock() + PAUSE
            log.warning("Could not send a post: %s", type(error).__name__)
        except Exception:
            log.exception("Could not make a post for server %d", scope)
            with suppress(Unavailable):
                await post.put_off(self._service, scope)
        finally:
            del self.tasks[chore, scope]

    async def _post_daily(self, scope: int) -> None:
        if issue := await post.claim(self._service, scope, self._outbox.is_quiet_since):
            with speaking(issue.language):
                screen = post_screen(issue)
            nonce = f"{scope:x}.{issue.number:x}"
            message = await self._outbox.post_as_bot(issue.place, screen, True, nonce)
            await post.mark_sent(self._service, issue, message)

    async def _finish_draft(self, scope: int) -> None:
        if finished := await post.finished_draft(self._service, scope):
            message, issue = finished
            with speaking(issue.language):
                screen = post_screen(issue)
            with suppress(MessageGone):
                await self._outbox.edit(issue.place, message, screen, backlog=True)
            await post.mark_finished(self._service, scope, message)

    async def _post_podium(self, scope: int) -> None:
        if unposted := await seasons.claim_unposted(self._service, scope):
            place, podium = unposted
            with speaking(place.locale):
                screen = closing_screen(podium)
            await self._outbox.post(place, screen)
            await seasons.mark_posted(self._service, scope, podium.season)
