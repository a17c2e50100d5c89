"""When each shard was up, so that a day on which nobody could play breaks no streak."""

from sqlalchemy import Connection, select

from bot.core.days import Outage

from .shards import shard_key
from .tables import uptime

_TOO_SHORT = 12 * 3600  # an outage that cannot hold a whole day is not worth a row


def note(db: Connection, shards: int, shard: int, since: float, now: float) -> None:
    """Store that a shard has been up from `since` until now."""
    latest = uptime.update().filter_by(shards=shards, shard=shard)
    latest = latest.where(uptime.c.until >= since - _TOO_SHORT)
    if not db.execute(latest.values(until=now)).rowcount:
        db.execute(uptime.insert().values(shards=shards, shard=shard, since=since, until=now))


def outages(db: Connection, guild: int | None, back_at: float) -> list[Outage]:
    """The known outages of a server, or of DMs, which have been up again since `back_at`."""
    stretches = [(back_at, float("inf"))] + [
        (row.since, row.until)
        for row in db.execute(select(uptime))
        if shard_key(guild) % row.shards == row.shard
    ]
    found, seen_until = [], min(stretches)[0]
    for since, until in sorted(stretches):
        if since > seen_until:
            found.append((seen_until, since))
        seen_until = max(seen_until, until)
    return found
