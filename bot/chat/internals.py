"""Every use of a name that discord.py does not document. Check each before raising its cap."""

import asyncio
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import Any

import discord
from discord.http import HTTPClient, Route
from yarl import URL

from bot.proxy import Proxy

Event = Mapping[str, Any]
Parse = Callable[[Event], None]

# It would otherwise warn every host at start that voice, which no game uses, is not installed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def intercept(client: discord.Client, name: str, take: Callable[[Parse, Event], None]) -> None:
    """Hand each raw event of this name to `take(parse, event)`, which may leave it unparsed.

    Under overload, building an Interaction only to drop it leaves no time to answer any. And the
    public guild events come from a cache, which can keep a server that left between sessions.
    """
    parsers = client._connection.parsers
    parsers[name] = partial(take, parsers[name])


def use_proxy(client: discord.Client, proxy: Proxy) -> None:
    """discord.py has one proxy for all, but NO_PROXY may exempt only the API or the gateway."""

    async def connect(url: str, **options: Any) -> Any:
        http = copy(client.http)
        http.proxy = proxy.to(url)
        return await HTTPClient.ws_connect(http, url, **options)

    client.http.proxy = proxy.to(Route.BASE)
    client.http.ws_connect = connect  # type: ignore[method-assign]


async def knock_at_gateway(client: discord.Client) -> None:
    """Open the gateway and close it again, which starts no session."""
    _shards, url, _limits = await client.http.get_bot_gateway()
    await (await client.http.ws_connect(url)).close()


async def shards_and_sessions(client: discord.Client) -> tuple[int, int]:
    """The recommended shards, which no public call gives before connecting, and sessions left."""
    shards, _url, limits = await client.http.get_bot_gateway()
    return shards, limits["remaining"]


class ShardedClient(discord.AutoShardedClient):
    """It asks when to launch each shard. The public hook comes only once the socket is open."""

    _launching = False

    async def wait_for_turn(self, shard_id: int) -> list[int]:
        """Return when this shard may connect, with all those that are to connect beside it."""
        raise NotImplementedError

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        # discord.py retries by calling this again, which a long outage would turn into a
        # RecursionError. That call returns here, and the loop retries instead.
        if self._launching:
            return
        self._launching = True
        while self.get_shard(shard_id) is None:
            shards = await self.wait_for_turn(shard_id)
            async with asyncio.TaskGroup() as together:
                for shard in shards:
                    together.create_task(super().launch_shard(gateway, shard))
        self._launching = False
