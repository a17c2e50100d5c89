"""The welcome of a server that has added the bot: when it is due, and that it goes out once.

A join is known by its time, which Discord repeats at every login. The database cannot prove that
it has had no welcome: an attempt may have worked unseen, and a database may have been restored or
lost. So one is sent only while Discord would recognise a repeat, or into a channel that has had no
message since the join.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from sqlalchemy import Connection

from bot.core.game import Place
from bot.core.refusal import Refusal
from bot.store import retention, scopes
from bot.store.server import welcomes
from bot.store.server.welcomes import Join
from bot.store.shards import Shards

from ..base import Service
from ..daily.post import TRY_AGAIN_AFTER, TRY_FOR
from ..games.changes import PUT_OFF

__all__ = ["Join"]

# Seconds after a join. Discord's own notice of it comes within the first, and the welcome only
# after the second, so that the time of a channel's last message tells the two apart.
NOTICE_WITHIN, WELCOME_AFTER = 4, 6


class PostIsForManagers(Refusal):
    """Somebody who does not manage the server pressed the welcome's button for the daily post."""


def is_recent(service: Service, joined_at: float) -> bool:
    """Whether a join at that time may still be welcomed."""
    return joined_at > service.clock() - welcomes.RECENT


async def note(service: Service, joins: Iterable[Join]) -> None:
    """Store these joins, and make a welcome due for each that is new and has a channel for it."""

    def work(db: Connection) -> None:
        for join in sorted(joins):  # so that two processes lock them in one order
            welcomes.add(db, join, join.joined_at + WELCOME_AFTER if join.channel else None)

    await service.database.write(work)


async def due(service: Service, shards: Shards, limit: int) -> Sequence[int]:
    return await service.read(lambda db, now: welcomes.due(db, now, shards, limit))


async def claim(
    service: Service, scope: int, is_quiet_since: Callable[[Place, float], Awaitable[bool]]
) -> tuple[Join, Place] | None:
    """Record an attempt at a server's welcome, and return its join and where to send it at once.

    None if it is not due, or is not to go any more.
    """

    def take(db: Connection) -> tuple[Join, Place] | None:
        now = service.clock()
        if (join := welcomes.take(db, scope, now, now + TRY_AGAIN_AFTER)) is None:
            return None
        if join.channel is None or retention.is_removed(db, scope):
            welcomes.close(db, join)
            return None
        language = scopes.load_settings(db, scope).language or join.locale
        return join, Place(scope, scope, join.channel, language)

    if (taken := await service.database.write(take)) is None:
        return None
    join, place = taken
    repeat_is_recognised = service.clock() - join.joined_at <= TRY_FOR
    if repeat_is_recognised or await is_quiet_since(place, join.joined_at + NOTICE_WITHIN):
        return taken
    await close(service, join)
    return None


async def close(service: Service, join: Join) -> None:
    """Record that a join's welcome was sent, refused or given up."""
    await service.database.write(lambda db: welcomes.close(db, join))


async def put_off(service: Service, scope: int) -> None:
    """Delay a welcome after a fault."""
    await service.database.write(lambda db: welcomes.put_off(db, scope, service.clock() + PUT_OFF))
