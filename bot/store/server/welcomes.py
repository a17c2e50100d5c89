"""Each server's latest join for as long as it is recent, and whether its welcome is still owed."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from ..shards import Shards, shard_key
from ..tables import welcomes

RECENT = 24 * 3600
"""Seconds for which a join is kept, and may be welcomed."""
EVERY_SERVER = 0
"""The scope of a row that stands for all joins until its time, which an upgrade leaves."""


class Join(NamedTuple):
    """A server's adding of the bot."""

    scope: int
    joined_at: float
    channel: int | None  # its system channel, if the bot may post there
    locale: str


_ADD = text(
    "INSERT INTO welcomes (scope, shard_key, joined_at, channel, locale, due_at) "
    "VALUES (:scope, :shard_key, :joined_at, :channel, :locale, :due_at) "
    "ON CONFLICT (scope) DO UPDATE SET joined_at = excluded.joined_at, "
    "channel = excluded.channel, locale = excluded.locale, due_at = excluded.due_at "
    "WHERE welcomes.joined_at < excluded.joined_at"
)


def add(db: Connection, join: Join, due_at: float | None) -> None:
    """Store a join, with when to welcome it if at all, unless it or a later one is known."""
    upgraded_at = db.scalar(select(welcomes.c.joined_at).filter_by(scope=EVERY_SERVER))
    if join.joined_at > (upgraded_at or 0):
        db.execute(_ADD, join._asdict() | {"shard_key": shard_key(join.scope), "due_at": due_at})


def due(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    """The servers whose welcome is due, the longest due first."""
    owed = welcomes.c.due_at <= now, welcomes.c.joined_at > now - RECENT
    query = select(welcomes.c.scope).where(*owed, shards.hold(welcomes.c.shard_key))
    return db.scalars(query.order_by(welcomes.c.due_at).limit(limit)).all()


def take(db: Connection, scope: int, now: float, until: float) -> Join | None:
    """Return a server's join if its welcome is due, and make that due again only at `until`."""
    owed = welcomes.c.scope == scope, welcomes.c.due_at <= now
    if not db.execute(welcomes.update().where(*owed).values(due_at=until)).rowcount:
        return None
    return Join(*db.execute(select(*welcomes.c[Join._fields]).filter_by(scope=scope)).one())


def put_off(db: Connection, scope: int, until: float) -> None:
    owed = welcomes.c.scope == scope, welcomes.c.due_at.is_not(None)
    db.execute(welcomes.update().where(*owed).values(due_at=until))


def close(db: Connection, join: Join) -> None:
    """Record that this join is owed nothing more. A later one of the same server still is."""
    this_one = welcomes.update().filter_by(scope=join.scope, joined_at=join.joined_at)
    db.execute(this_one.values(due_at=None))


def prune(db: Connection, now: float) -> None:
    """Forget the joins that are too old to be welcomed."""
    db.execute(welcomes.delete().where(welcomes.c.joined_at <= now - RECENT))
