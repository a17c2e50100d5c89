"""What can go wrong between the bot and Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.proxy import Proxy

from .network import diagnose, wants_password

NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.GatewayNotFound)
# Discord's error codes.
MALFORMED, ALREADY_ANSWERED = 50035, 40060
CLOSE_CODES = {
    4010: "Discord refused the shard. Give every process the same SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or unset it.",
    4012: "Discord no longer accepts this gateway version. Upgrade the bot.",
}


class Undelivered(Exception):
    """Discord did not take the answer. Whatever was stored stays stored."""

    def __init__(self, why: str, maybe_shown: bool = False) -> None:
        super().__init__(why)
        self.maybe_shown = maybe_shown


class DiscordProblem(Exception):
    """A failure to connect, in plain words for the host. `lasting` if retrying cannot help."""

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
def plain_errors(proxy: Proxy | None = None) -> Iterator[None]:
    """Turn sign-in, gateway, HTTP and network errors inside the block into a DiscordProblem."""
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
        message = f"Discord answered with HTTP {error.status}{detail}. Try again later."
        raise DiscordProblem(message) from None
    except NETWORK_ERRORS as error:
        raise DiscordProblem(diagnose(error, proxy), lasting=wants_password(error)) from None
