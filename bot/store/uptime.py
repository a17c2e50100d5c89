"""When each shard was up, so that an outage breaks no streak and runs on no racer's clock."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.core.days import Outage

from .shards import shard_key
from .tables import uptime

RECENT = 2 * 24 * 3600
"""Seconds for which even a short outage is kept, which is longer than any round of a race."""
_TOO_SHORT = 12 * 3600  # an older outage that cannot hold a whole day is not worth a row


class Stretch(NamedTuple):
    """A time in which a shard, one of so many `shards`, could be played without a break."""

    shards: int
    shard: int
    since: float
    until: float


def note(db: Connection, stretch: Stretch) -> None:
    """Store a stretch, which may be a longer form of one that is stored already."""
    if not _lengthen(db, stretch):
        _join_old_stretches(db, stretch)
        db.execute(uptime.insert(), stretch._asdict())


def _join_old_stretches(db: Connection, newest: Stretch) -> None:
    """Forget a shard's short outages once they are no longer recent."""
    old = select(uptime).filter_by(shards=newest.shards, shard=newest.shard)
    old = old.where(uptime.c.until < newest.since - RECENT).order_by(uptime.c.since)
    kept = None
    for stretch in map(Stretch._make, db.execute(old).all()):
        if kept is None or stretch.since > kept.until + _TOO_SHORT:
            kept = stretch
            continue
        kept = kept._replace(until=max(kept.until, stretch.until))
        _lengthen(db, kept)
        db.execute(uptime.delete().filter_by(**_key(stretch)))


def _lengthen(db: Connection, stretch: Stretch) -> bool:
    """Store a stretch's new end, and return whether it had a row."""
    update = uptime.update().filter_by(**_key(stretch)).values(until=stretch.until)
    return bool(db.execute(update).rowcount)


def _key(stretch: Stretch) -> dict[str, float]:
    return {"shards": stretch.shards, "shard": stretch.shard, "since": stretch.since}


def stretches(db: Connection, since: float = 0) -> list[Stretch]:
    """The stored stretches that lasted until `since` or later."""
    return list(map(Stretch._make, db.execute(select(uptime).where(uptime.c.until >= since))))


def outages(known: Iterable[Stretch], guild: int | None, back_at: float) -> list[Outage]:
    """The gaps between the stretches of a server, or of DMs, which are up since `back_at`."""
    theirs = [(one.since, one.until) for one in known if shard_key(guild) % one.shards == one.shard]
    in_order = sorted([*theirs, (back_at, float("inf"))])
    found, seen_until = [], in_order[0][0]
    for since, until in in_order:
        if since > seen_until:
            found.append((seen_until, since))
        seen_until = max(seen_until, until)
    return found
