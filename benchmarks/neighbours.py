"""What one large server, one long record or one outage costs everybody else. Parts of `load`."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import takewhile
from statistics import median

from tests.playing import query
from tests.wire import Seat

from . import filling
from .driver import Database, Run, crack, running

# Games and members. Each game has two results.
SERVERS = {
    "20,000 results, 500 members": (10_000, 500),
    "ten times the results": (100_000, 500),
    "ten times the members": (10_000, 5_000),
    "ten times both": (100_000, 5_000),
    "a hundred times the members": (100_000, 50_000),
}
BOARDS = {
    "rating": {"board": "rating"},
    "wins": {"board": "wins", "period": "all"},
    "week": {"board": "wins", "period": "week"},
}
ELSEWHERE = Seat(user=9, channel=9, guild=9)
OVERDUE = 3000


async def counted(run: Run, servers: int = 1) -> None:
    """Ask for each server's first leaderboard. A filled database has no standings until then."""
    for server in range(1, servers + 1):
        reply = await run.discord.fire(filling.member(server, 0), "leaderboard")
        await run.discord.until(lambda reply=reply: reply.text, timeout=300)


async def boards_beside(run: Run, work: Awaitable[object]) -> str:
    """Another server's /board, twenty times a second while `work` lasts and as often after it."""

    async def board() -> float:
        await asyncio.sleep(0.05)
        reply = await run.ask(ELSEWHERE, "board")
        return reply.latency if reply.original.embeds else float("inf")

    await run.ask(ELSEWHERE, "newgame")
    beside, working = [], asyncio.ensure_future(work)
    while not working.done():
        beside.append(await board())
    await working
    quiet = [await board() for _ in beside]
    figures = (
        f"{name} {1000 * of(beside):.0f} against {1000 * of(quiet):.0f} ms, "
        f"{of(beside) / of(quiet):.2f}"
        for name, of in (("median", median), ("slowest", max))
    )
    return f"{beside.count(float('inf'))} of {len(beside)} /board failed; " + "; ".join(figures)


async def large_server(database: Database) -> None:
    async def without_pause(run: Run) -> None:
        for _ in range(1000):
            await run.ask(filling.member(1, 0), "leaderboard", **BOARDS["wins"])

    async with AsyncExitStack() as stack:
        runs = {}
        for name, (games, members) in SERVERS.items():
            filling.fill_finished(url := database(), games, games, members)
            runs[name], began = await stack.enter_async_context(running(url)), time.monotonic()
            await counted(runs[name])
            print(f"{name}: first leaderboard in {time.monotonic() - began:.1f} s")
        seconds = {name: {board: [] for board in (*BOARDS, "after a win")} for name in runs}
        for number in range(100):
            seat = filling.member(1, number)
            for name, run in runs.items():
                await run.ask(seat, "newgame")
                await crack(run, seat)
                for board, options in {"after a win": BOARDS["wins"], **BOARDS}.items():
                    reply = await run.ask(seat, "leaderboard", **options)
                    seconds[name][board].append(reply.latency)
        small = {board: median(each) for board, each in next(iter(seconds.values())).items()}
        for name, boards in seconds.items():
            figures = (
                f"{board} {1000 * median(each):.1f} ms, {median(each) / small[board]:.2f}"
                for board, each in boards.items()
            )
            print(f"{name}: " + "; ".join(figures))
        run = runs["ten times both"]
        print("beside /leaderboard without pause:", await boards_beside(run, without_pause(run)))


async def long_record(database: Database) -> None:
    filling.fill_finished(url := database(), 10_000, 10_000, members=2)

    async def export(run: Run) -> None:
        began = time.monotonic()
        reply = await run.discord.fire(filling.member(1, 0), "privacy")
        await run.discord.until(lambda: reply.text, timeout=120)
        print(f"/privacy for 10,000 games took {time.monotonic() - began:.1f} s")

    async with running(url) as run:
        await counted(run)
        print("beside it:", await boards_beside(run, export(run)))


async def podium(run: Run, seat: Seat) -> float:
    """Seconds from a race's end to its podium, which waits for the sweeper's next tick."""
    await run.ask(seat, "newgame", mode="race", minutes=1, length=6)
    await run.ask(seat, "guess", code="012345")
    await asyncio.sleep(seat.channel * 0.37 % 1)  # out of step with the ticks
    shown, began = next(reversed(run.discord.messages)), time.monotonic()

    def posted() -> bool:
        newer = takewhile(lambda one: one.id > shown, reversed(run.discord.messages.values()))
        return any(one.channel_id == seat.channel_id and not one.ephemeral for one in newer)

    run.discord.advance(61)
    await run.discord.until(posted, timeout=120)
    return time.monotonic() - began


async def backlog(database: Database) -> None:
    waits = []
    for overdue in 0, OVERDUE:
        filling.fill_live(url := database(), overdue, "race")
        async with running(url, down_for=3600) as run:
            seats = (replace(ELSEWHERE, channel=n) for n in range(1, 22))
            waits.append([await podium(run, seat) for seat in seats])
            left = len(query(url, "SELECT 1 FROM games WHERE news_at IS NOT NULL"))
    print(f"{left} of {OVERDUE} overdue podiums were still to come after the last new one")
    for name, of in ("median", median), ("slowest", max):
        alone, behind = map(of, waits)
        print(f"{name} podium: {alone:.2f} s, and {behind:.2f} s beside them, {behind / alone:.2f}")
