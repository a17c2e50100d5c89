"""Every command, button and form passes through here, and none leaves unanswered."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.core.refusal import Refusal
from bot.service.base import SeenBefore, Unavailable

from .admission import Lateness, RateLimit, TooFast
from .call import Call, Interaction, Undelivered
from .language import speaking
from .screens.refusals import apology, refusal_screen
from .screens.screen import Screen

log = logging.getLogger(__name__)

Action = Callable[[Call], Awaitable[None]]
Observer = Callable[[str, str, float], None]

TOO_LATE = 2.5
MAX_IN_HAND = 1000


class Boundary:
    def __init__(self, rate_limit: int, observe: Observer | None) -> None:
        self.in_hand: set[asyncio.Task[object]] = set()
        self.rate_limit = RateLimit(rate_limit)
        self._lateness = Lateness()
        self._observe = observe

    async def run(self, interaction: Interaction, name: str, action: Action) -> None:
        began, task = time.monotonic(), asyncio.current_task()
        late_by = self._lateness.of(interaction.id, interaction.client.service.clock())
        if late_by > TOO_LATE or len(self.in_hand) >= MAX_IN_HAND:
            # No answer could arrive in time, and a move stored unseen would cost a try.
            outcome = "dropped"
        else:
            assert task
            self.in_hand.add(task)
            call = Call(interaction, late_by)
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
            except Refusal as refusal:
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
