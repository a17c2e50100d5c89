"""Ask Discord for the time, which is in the `Date` header of its answers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

from bot.service.clock import Clock, Reading

from .errors import NETWORK_ERRORS

_QUESTION = "/applications/@me"  # the path of `application_info`, which signing in calls too
_SWEEP_WAITS, _LONGEST_WAIT, _PAUSE_AFTER_FAILURE = 1, 10, 5


def reading_dates(tell: Callable[[float, Reading], object]) -> aiohttp.TraceConfig:
    """An `http_trace` that passes on the date of each `application_info`, and when it was asked."""

    async def on_question(
        _: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        request.asked = Reading.now() if start.url.path.endswith(_QUESTION) else None

    async def on_answer(
        _: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        # An error page may come from a proxy, with the proxy's own time.
        if request.asked and end.response.ok:
            with suppress(ValueError):
                date = parsedate_to_datetime(end.response.headers.get("Date", ""))
                tell(date.timestamp(), request.asked)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(on_question)
    trace.on_request_end.append(on_answer)
    return trace


class Timekeeper:
    """Puts the question whenever the clock wants it, one at a time."""

    def __init__(self, clock: Clock, ask: Callable[[], Awaitable[object]]) -> None:
        self._clock, self._ask = clock, ask
        self._asking: asyncio.Task[None] | None = None

    async def check(self) -> None:
        """Wait a moment for the answer. Without it, the clock runs on as it was."""
        if self._clock.should_ask and (self._asking is None or self._asking.done()):
            self._asking = asyncio.create_task(self._ask_once())
            await asyncio.wait([self._asking], timeout=_SWEEP_WAITS)

    def stop(self) -> None:
        if self._asking:
            self._asking.cancel()

    async def _ask_once(self) -> None:
        try:
            async with asyncio.timeout(_LONGEST_WAIT):
                await self._ask()
        except (discord.HTTPException, *NETWORK_ERRORS):
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
