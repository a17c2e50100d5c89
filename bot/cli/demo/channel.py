"""The demo from start to stop: the real bot, one channel, three players."""

import asyncio
import threading
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord
from simcord import SetupError

from bot import dictionary
from bot.cli.demo.imitation import LivePage, RealTimeDiscord
from bot.cli.failure import Failure
from bot.client import Client
from bot.service import Service
from bot.service.clock import Reading
from bot.settings import Settings
from bot.solver.worker.jobs import Solver
from bot.store.engine.database import Database
from bot.store.engine.opening import open_engine

TICK = 0.25

WELCOME = """\
**Crack the secret code.** This is the real bot in an imitation of Discord.
1. Type `/newgame` below and press Enter twice.
2. Press **Guess**, or type `/guess 1234`.
3. To race or duel, switch player at the top. Alex is a moderator.

`/help` explains the clues. The demo shows no threads, and keeps nothing when it ends."""


async def play(folder: Path, port: int, open_browser: bool, stop: asyncio.Event) -> None:
    """Run the bot in an imitation of Discord, and serve its page until `stop` is set."""
    await asyncio.to_thread(dictionary.load)
    async with AsyncExitStack() as stack:
        database, solver = Database(open_engine(f"sqlite:///{folder / 'demo.db'}")), Solver()
        stack.callback(database.close)
        stack.push_async_callback(solver.close)
        service = Service(database, solver)
        client = Client(service, Settings(rate_limit=0, shard_count=1), observe=None)
        world = RealTimeDiscord(client, name="Bulls and Cows")
        await world.start()
        stack.push_async_callback(world.shutdown)
        stack.push_async_callback(client.drain)
        page = _furnish(world, port)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise Failure(f"Cannot listen on port {port}. Try without --port.") from None
            raise Failure(str(error)) from None

        print(f"The demo is at {page.url}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        while not stop.is_set():
            host = Reading.now()  # the imitation's time is the host's
            service.clock.told(host.wall, host)
            await client.sweep()
            page.show_changes()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), TICK)


def _furnish(world: RealTimeDiscord, port: int) -> LivePage:
    """Create the demo's server, channel, players and welcome, and return the page for them."""
    guild = world.create_guild("Game night")
    channel = guild.create_text_channel("games")
    powers = discord.Permissions(manage_messages=True, manage_guild=True)
    moderator = guild.create_role("Moderator", permissions=powers)
    players = [
        guild.add_member(world.create_user(name.lower(), global_name=name), roles=roles)
        for name, roles in (("Alex", [moderator]), ("Kim", []), ("Sam", []))
    ]
    world.backend.create_message(channel.id, world.backend.bot_user.id, WELCOME)
    return LivePage(world, channel, players, port)
