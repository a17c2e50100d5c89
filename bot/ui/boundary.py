"""Every command, button and form passes through here, and none leaves unanswered."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import discord

from bot.core.refusal import Refusal
from bot.service.base import SeenBefore, Unavailable

from .admission import Lateness, RateLimit, TooFast
from .call import TOO_LATE, Call, Interaction, Undelivered
from .language import speaking
from .screens.refusals import apology, refusal_screen
from .screens.screen import Screen

log = logging.getLogger(__name__)

Action = Callable[[Call], Awaitable[None]]
Observer = Callable[[str, str, float], None]

MAX_IN_HAND = 500
# With this many in hand, an interaction that is already a second old would not make it.
CROWD, LATE_IN_A_CROWD = 100, 1.0


class Boundary:
    def __init__(
        self, clock: Callable[[], float], rate_limit: int, observe: Observer | None
    ) -> None:
        self.in_hand: set[asyncio.Task[object]] = set()
        self.rate_limit = RateLimit(rate_limit)
        self._clock, self._observe = clock, observe
        self._lateness = Lateness()
        self._arriving = 0

    def admits(self, event: Mapping[str, Any]) -> bool:
        """False if no answer could arrive in time, when a move stored unseen would cost a try."""
        late_by = self._lateness.of(int(event["id"]), self._clock())
        busy = len(self.in_hand) + self._arriving
        if late_by > (LATE_IN_A_CROWD if busy >= CROWD else TOO_LATE) or busy >= MAX_IN_HAND:
            if self._observe:
                self._observe(event.get("data", {}).get("name", "control"), "dropped", late_by)
            return False
        # The gateway reads a whole backlog before any of its tasks begins.
        if not self._arriving:
            asyncio.get_running_loop().call_soon(setattr, self, "_arriving", 0)
        self._arriving += 1
        return True

    async def run(self, interaction: Interaction, name: str, action: Action) -> None:
        began, task = time.monotonic(), asyncio.current_task()
        assert task
        late_by = self._lateness.of(interaction.id, self._clock())
        call = Call(interaction, late_by)
        self.in_hand.add(task)
        try:
            with speaking(interaction.locale.value):
                outcome = await self._answer(call, name, action)
            call.client.announcer.met(call)
        finally:
            call.finish()
            self.in_hand.discard(task)
        if self._observe:
            self._observe(name, outcome, late_by + time.monotonic() - began)

    async def _answer(self, call: Call, name: str, action: Action) -> str:
        try:
            try:
                self.rate_limit.check(call.request.person.id, time.monotonic())
                await action(call)
            except SeenBefore:
                return "repeated"
            except (Refusal, Unavailable) as refusal:
                await _refuse(call, refusal_screen(refusal))
                outcomes = {Unavailable: "unavailable", TooFast: "limited"}
                return outcomes.get(type(refusal), "refused")
        except Undelivered as why:
            log.debug("The answer to %s was not delivered: %s", name, why)
            return "undelivered"
        except Exception:
            log.exception("Could not answer %s", name)
            with suppress(Undelivered, discord.DiscordException):
                await _refuse(call, apology())
            return "error"
        return "ok"


async def _refuse(call: Call, screen: Screen) -> None:
    if call.interaction.type is discord.InteractionType.autocomplete:
        await call.suggest([])
    else:
        await call.reply(screen)
