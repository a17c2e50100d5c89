"""Ten thousand daily posts that fall due together, and the games beside them. A part of `load`."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from statistics import median, quantiles

from tests.playing import query

from . import filling
from .driver import CODES, Database, Run, running
from .neighbours import ELSEWHERE, podium

SERVERS = 10_000
DAY = 24 * 3600
PODIUMS = 21
_MEASURES = {"median": median, "p99": lambda all: quantiles(all, n=100)[-1], "slowest": max}


async def midnight(database: Database) -> None:
    turn = (time.time() // DAY + 2) * DAY
    filling.fill_yesterday(url := database(), SERVERS, turn)
    async with running(url, down_for=turn - DAY / 2 - time.time()) as run:  # from that day's noon
        discord = run.discord
        discord.forget = lambda keep: None  # the posts are counted afterwards
        playing = asyncio.create_task(guess_all_along(run))
        await asyncio.sleep(150)
        quiet = await _podiums(run, first=100, gap=0), run.latencies.copy()

        run.latencies.clear()
        discord.set_time(turn)
        began, cpu = time.monotonic(), run.bot.cpu_seconds
        beside = await _podiums(run, first=200, gap=17), run.latencies
        waiting = "SELECT 1 FROM posts WHERE day = 1 OR tried_at IS NOT NULL LIMIT 1"
        while await asyncio.to_thread(query, url, waiting):
            await asyncio.sleep(1)
        took, cpu = time.monotonic() - began, run.bot.cpu_seconds - cpu
        if playing.done():
            playing.result()
        playing.cancel()

        posts = [m for m in discord.messages.values() if "Today brings code" in m.text]
        channels, whole = {m.channel_id for m in posts}, sum("Computer" in m.text for m in posts)
        print(f"{len(posts)} posts, {whole} whole, in {len(channels)} channels")
        print(f"took {took:.0f} s, at {cpu / took:.0%} of a core")
        print(f"most requests as the bot in any second: {busiest(discord.channel_requests)}")
    compare("podiums", beside[0], quiet[0], ("median", "slowest"))
    compare("guesses", beside[1], quiet[1])


def busiest(times: list[float]) -> int:
    """The most of these moments that lie within one second."""
    return max(bisect_left(times, at + 1) - n for n, at in enumerate(times))


def compare(
    what: str, among: list[float], alone: list[float], measures: Iterable[str] = _MEASURES
) -> None:
    """Print the waits `among` the posts against those without them."""
    for name in measures:
        of = _MEASURES[name]
        figures = f"{1000 * of(among):.0f} against {1000 * of(alone):.0f} ms"
        print(f"{name} of {len(among)} {what}: {figures}, {of(among) / of(alone):.2f}")


async def _podiums(run: Run, first: int, gap: float) -> list[float]:
    waits = []
    for channel in range(first, first + PODIUMS):
        await asyncio.sleep(gap)
        waits.append(await podium(run, replace(ELSEWHERE, channel=channel)))
    return waits


async def guess_all_along(run: Run) -> None:
    """Up to twenty a second. One that gets no clue ends the benchmark."""
    while True:
        await run.ask(ELSEWHERE, "newgame", length=6)
        for code in [code for code in CODES if not {"8", "9"} & set(code)][:100]:
            await asyncio.sleep(0.05)
            if (await run.guess(ELSEWHERE, f"{code}89"))[0] == "6A0B":
                break
