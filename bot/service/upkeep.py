"""Work that no player asks for: deadlines, and forgetting servers that removed the bot."""

import asyncio
from collections.abc import Collection, Sequence
from itertools import compress

from sqlalchemy import Connection

from bot.store import challenges, events, games, retention
from bot.store.games import Stored
from bot.store.shards import Shards

from .base import Service
from .changes import advance, chore

__all__ = ["Shards", "apply_clocks", "news_due", "sync_guilds", "tidy"]

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
_AT_A_TIME = 200


async def apply_clocks(service: Service, shards: Shards) -> list[int]:
    """Returns the games that changed without making news, whose public boards are now stale."""

    def edit(db: Connection, before: Stored, now: float) -> tuple[Stored, bool]:
        after = advance(db, before, service.settled(before.game, now), news_at=now)
        return after, after is not before and after.game.stage == before.game.stage

    overdue = await service.read(lambda db, now: games.due(db, "deadline", now, shards, _AT_A_TIME))
    stale = await asyncio.gather(*(chore(service, game, edit, settle=False) for game in overdue))
    return list(compress(overdue, stale))


async def news_due(service: Service, shards: Shards, limit: int) -> Sequence[int]:
    return await service.read(lambda db, now: games.due(db, "news_at", now, shards, limit))


async def tidy(service: Service, shards: Shards) -> bool:
    """Delete a little of what is no longer needed. True if there may be more."""

    def work(db: Connection) -> bool:
        events.prune(db)
        challenges.prune(db, service.clock())
        guild = retention.removed_before(db, service.clock() - KEPT_AFTER_REMOVAL, shards)
        if guild is not None:
            retention.delete_scope(db, guild, _AT_A_TIME)
        return guild is not None

    return await service.database.write(work)


async def sync_guilds(service: Service, shards: Shards, present: Collection[int]) -> None:
    """Note which servers have added or removed the bot, even while it was offline."""

    def work(db: Connection) -> None:
        known = retention.present_servers(db, shards)
        retention.mark_servers(db, set(present) - known, None)
        retention.mark_servers(db, known - set(present), service.clock())

    await service.database.write(work)
