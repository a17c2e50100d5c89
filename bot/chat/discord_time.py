"""Discord's time, as the `Date` of its answers tells it. That is rounded down to the second."""

from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp


def first_date(tell: Callable[[float], object]) -> aiohttp.TraceConfig:
    """An `http_trace` that passes on the first date to come, which is before any game is read."""
    told = False

    async def on_answer(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        nonlocal told
        if not told:
            with suppress(ValueError):
                tell(parsedate_to_datetime(end.response.headers.get("Date", "")).timestamp())
                told = True

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_answer)
    return trace
