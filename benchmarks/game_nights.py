"""A thousand game nights at the same minute, and the guesses beside them. A part of `load`."""

import asyncio
import gc
import time
from collections import Counter
from dataclasses import replace

from tests.playing import query
from tests.wire import MODERATOR

from .driver import Database, Run, running, seats
from .midnight import busiest, compare, guess_all_along

SERVERS = 1000
COMING = 4
HOUR = 3600
# What is still to be done, once each moment has come.
_TO_POST = {
    "call": "SELECT 1 FROM nights WHERE state = 'announced' OR post_at IS NOT NULL",
    "start": "SELECT 1 FROM nights LEFT JOIN games ON games.id = nights.game "
    "WHERE nights.state <> 'playing' OR news_at IS NOT NULL",
    "end": "SELECT 1 FROM nights WHERE state = 'playing' OR post_at IS NOT NULL",
}
_TO_EDIT = "SELECT 1 FROM nights WHERE post_at IS NOT NULL OR edit_at IS NOT NULL"


async def game_nights(database: Database) -> None:
    async with running(url := database()) as run:
        discord = run.discord
        discord.forget = lambda keep: None  # the posts are counted afterwards
        starts_at = round(discord.now + 3 * HOUR)
        await _announce(run, url, starts_at)
        gc.disable()  # a pause of the imitation would make evenly sent requests arrive together
        playing = asyncio.create_task(guess_all_along(run))
        await asyncio.sleep(60)
        quiet = run.latencies.copy()
        moments = {"call": starts_at - 600, "start": starts_at, "end": starts_at + 900}
        for name, moment in moments.items():
            run.latencies.clear()
            discord.channel_requests.clear()
            discord.set_time(moment)
            began, cpu = time.monotonic(), run.bot.cpu_seconds
            posted = await _until_none(url, _TO_POST[name]) - began
            took = await _until_none(url, _TO_EDIT) - began
            times = discord.channel_requests
            print(f"{name}: all posted after {posted:.0f} s, and edited after {took:.0f} s")
            print(f"  {len(times)} requests as the bot, at most {busiest(times)} in any second")
            print(f"  {(run.bot.cpu_seconds - cpu) / took:.0%} of a core")
            compare("guesses", run.latencies, quiet)
        if playing.done():
            playing.result()
        playing.cancel()
        gc.enable()
        starts = [m for m in discord.messages.values() if "Game night has begun" in m.text]
        mentioned = Counter(len(message.notified) for message in starts)
        channels = len({message.channel_id for message in starts})
        print(
            f"{len(starts)} starts in {channels} channels, {len(discord.threads)} of them threads"
        )
        print(f"starts by how many they mentioned: {dict(mentioned)}")


async def _announce(run: Run, url: str, starts_at: int) -> None:
    """Weekly nights with people coming. A tenth are puzzles, and a tenth find the channel taken."""
    hosts = [replace(seat, permissions=MODERATOR) for seat in seats(10_000, SERVERS)]
    for n, host in enumerate(hosts):
        mode = "race" if n % 10 else "puzzle"
        await run.ask(host, "gamenight", when=f"<t:{starts_at}>", weekly=True, mode=mode)
        if n % 10 == 1:
            await run.ask(host, "newgame")
    await _until_none(url, _TO_EDIT)
    posts = {
        message.channel_id: message
        for message in run.discord.messages.values()
        if "Coming" in message.text
    }
    for host in hosts:
        for n in range(1, COMING + 1):
            member = replace(host, user=host.user + n * SERVERS)
            await run.discord.click(member, posts[host.channel_id], "Join")
    await _until_none(url, f"{_TO_EDIT} OR (mode = 'puzzle' AND locks IS NULL)")


async def _until_none(url: str, sql: str) -> float:
    while await asyncio.to_thread(query, url, f"{sql} LIMIT 1"):
        await asyncio.sleep(0.5)
    return time.monotonic()
