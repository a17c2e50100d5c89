"""Connecting to Discord, inside the limits that all of a bot's processes share."""

import asyncio
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import aiohttp
import discord
import yarl

from bot.service import Service
from bot.ui.client import Client, invite_link

log = logging.getLogger(__name__)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

REQUESTS_PER_SECOND = 45  # of Discord's 50; the rest is for signing in
IDENTIFY_GAP = 5.0
TURN = 6.0  # the gap, the window below, and half a second for clocks that disagree
TURN_WINDOW = 0.5
HEAD_START = 3.0  # to open the socket before a turn
LONGEST_HOLD = 45.0  # discord.py abandons a reconnection after 60 seconds
SPARE_SESSIONS = 5  # other processes may be spending theirs at this moment
PATIENCE = 90.0

NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.GatewayNotFound)
CLOSE_CODES = {
    4010: "Discord refused the shard. Give every process the same SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or unset it.",
    4012: "Discord no longer accepts this gateway version. Upgrade the bot.",
}


class DiscordProblem(Exception):
    """One plain message. It is `lasting` if trying again cannot help."""

    def __init__(self, message: str, *, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting


class TokenRejected(DiscordProblem):
    def __init__(self) -> None:
        super().__init__(
            "Discord rejected the token. Press Reset Token on your application's Bot page at "
            "https://discord.com/developers/applications and set DISCORD_TOKEN to the new one, "
            "in the environment or in .env. With neither set, the bot asks for it.",
            lasting=True,
        )


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
    except discord.ConnectionClosed as closed:
        if closed.code == 4004:
            raise TokenRejected from None
        message = CLOSE_CODES.get(closed.code, f"Discord closed the gateway ({closed.code}).")
        raise DiscordProblem(message, lasting=closed.code in CLOSE_CODES) from None
    except discord.HTTPException as error:
        # A proxy's refusal is a whole web page, which has no error code.
        detail = f": {' '.join(error.text.split())}" if error.code else ""
        raise DiscordProblem(
            f"Discord answered with HTTP {error.status}{detail}. Try again later."
        ) from None
    except NETWORK_ERRORS as error:
        raise DiscordProblem(
            f"Cannot reach Discord: {str(error).rstrip('.') or 'it did not answer in time'}. "
            "Check the network connection and try again."
        ) from None


class Account(NamedTuple):
    """What Discord knows about a token."""

    name: str
    application_id: int
    has_endpoint_url: bool
    recommended_shards: int
    sessions_left: int
    in_guild: bool


async def look_up(token: str, guild_id: int | None = None) -> Account:
    """Ask about a token without starting a session or changing anything."""
    with _plain_errors():
        async with asyncio.timeout(PATIENCE), discord.Client(intents=discord.Intents(1)) as client:
            await client.login(token)
            assert client.application
            shards, _, limits = await client.http.get_bot_gateway()
            in_guild = True
            if guild_id:
                try:
                    await client.http.get_guild_commands(client.application.id, guild_id)
                except (discord.Forbidden, discord.NotFound):
                    in_guild = False
            return Account(
                name=str(client.user),
                application_id=client.application.id,
                has_endpoint_url=bool(client.application.interactions_endpoint_url),
                recommended_shards=shards,
                sessions_left=limits["remaining"],
                in_guild=in_guild,
            )


def not_in_guild(application_id: int) -> str:
    return (
        "The bot is not in the server that DISCORD_GUILD_ID names. Correct or unset it, "
        f"or invite the bot there first: {invite_link(application_id)}"
    )


def until_turn(now: float, shard_id: int, shard_count: int, concurrency: int) -> float:
    """Seconds until the wall clock gives a shard its turn to identify.

    Discord takes `concurrency` consecutive shards every five seconds. Processes that agree
    on the time take turns without talking to each other.
    """
    turns = math.ceil(shard_count / concurrency)
    since = (now - shard_id // concurrency * TURN) % (turns * TURN)
    return 0.0 if turns == 1 or since < TURN_WINDOW else turns * TURN - since


class Pace:
    """Awaiting a call returns at most `rate` times a second, first come first served."""

    def __init__(self, rate: float) -> None:
        self._gap = 1 / rate
        self._next = 0.0
        self._queue = asyncio.Lock()

    async def __call__(self) -> None:
        async with self._queue:
            await asyncio.sleep(self._next - time.monotonic())
            self._next = time.monotonic() + self._gap


class PacedClient(Client):
    """The game's client, keeping to its share of identifies and requests."""

    def __init__(self, service: Service, **options: Any) -> None:
        super().__init__(service, **options)
        self._one_guild = options.get("guild_id") is not None
        self._share = len(self.shard_ids) / self.shard_count if self.shard_ids else 1.0
        self.outbox.pace = Pace(REQUESTS_PER_SECOND * self._share)
        self._concurrency = 1
        self._next_identify: dict[int, float] = {}
        self._launching = False

    @property
    def connected(self) -> bool:
        """Whether every shard of this process has its gateway connection."""
        wanted = len(self.shard_ids or ()) or self.shard_count
        return sum(not shard.is_closed() for shard in self.shards.values()) == wanted

    async def sign_in(self, token: str) -> None:
        """Log in and register the commands, or raise DiscordProblem."""
        with _plain_errors():
            try:
                async with asyncio.timeout(PATIENCE):
                    await self.login(token)
            except (discord.Forbidden, discord.NotFound):
                if self._one_guild and self.application_id:
                    raise DiscordProblem(not_in_guild(self.application_id), lasting=True) from None
                raise

    async def stay_connected(self) -> None:
        """Connect and reconnect until closed, or raise DiscordProblem."""
        with _plain_errors():
            await self.connect()

    async def _until_sessions(self) -> float:
        """Seconds until a session may start. One too many in a day resets the token."""
        with suppress(*NETWORK_ERRORS):
            limits = await self.fetch_session_start_limits()
            self._concurrency = limits.max_concurrency
            if limits.remaining <= SPARE_SESSIONS:
                return limits.reset_after / 1000 + 1
        return 0.0

    def _until_turn(self, shard_id: int, at_least: float = 0.0) -> float:
        bucket = shard_id % self._concurrency
        wait = max(at_least, self._next_identify.get(bucket, 0.0) - time.monotonic())
        if self._share < 1:
            wait += until_turn(time.time() + wait, shard_id, self.shard_count, self._concurrency)
        return wait

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        # discord.py retries by calling this again, which a long outage would turn into a
        # RecursionError. That call returns here, and the loop retries instead.
        if self._launching:
            return
        self._launching = True
        while self.get_shard(shard_id) is None:
            while wait := await self._until_sessions():
                log.warning("Discord's daily session starts are used up; waiting %d s", wait)
                await asyncio.sleep(wait)
            if (wait := self._until_turn(shard_id, at_least=HEAD_START)) > TURN:
                log.info("Shard %d takes its turn to connect in %d s", shard_id, wait)
                await asyncio.sleep(wait - HEAD_START)
            # Shards that share a turn connect together, or all but the first would miss it.
            async with asyncio.TaskGroup() as together:
                for other in self.shard_ids or range(self.shard_count):
                    same_turn = other // self._concurrency == shard_id // self._concurrency
                    if same_turn and self.get_shard(other) is None:
                        together.create_task(super().launch_shard(gateway, other))
        self._launching = False

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        shard_id = shard_id or 0
        if self.get_shard(shard_id) and await self._until_sessions():
            raise DiscordProblem(
                "Discord's daily session starts are used up, and more would reset the token. "
                "Start the bot again: it waits until they are renewed."
            )
        wait = self._until_turn(shard_id)
        # A reconnecting shard cannot wait out a long round. It takes an earlier turn, and
        # tries again if Discord refuses it.
        await asyncio.sleep(wait if wait <= LONGEST_HOLD else TURN + wait % TURN)
        self._next_identify[shard_id % self._concurrency] = time.monotonic() + IDENTIFY_GAP
