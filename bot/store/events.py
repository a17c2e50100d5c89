"""Remember recent interactions, so that one delivered twice is acted on once."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects import postgresql, sqlite

from .tables import events

_CLAIM = {
    "sqlite": sqlite.insert(events).on_conflict_do_nothing().returning(events),
    "postgresql": postgresql.insert(events).on_conflict_do_nothing().returning(events),
}
# 15 minutes in ids, which hold milliseconds above their low 22 bits. Later, none can be answered.
_KEPT = 15 * 60 * 1000 << 22
_DISCORD_EPOCH = 1_420_070_400


def made_at(discord_id: int) -> float:
    """The time by Discord's clock that is in one of its ids."""
    return (discord_id >> 22) / 1000 + _DISCORD_EPOCH


def id_at(moment: float, low_bits: int) -> int:
    """An id that holds this time, as Discord's do."""
    return round((moment - _DISCORD_EPOCH) * 1000) << 22 | low_bits


def claim(db: Connection, wanted: Collection[int]) -> set[int]:
    """Record these interaction ids, and return those that no process has claimed before.

    They are inserted in order, so that two processes cannot deadlock.
    """
    rows = [{"id": event} for event in sorted(wanted)]
    return set(db.scalars(_CLAIM[db.dialect.name], rows)) if rows else set()


def prune(db: Connection) -> None:
    """Forget the interactions that are over 15 minutes older than the newest."""
    if newest := db.scalar(select(func.max(events.c.id))):
        db.execute(events.delete().where(events.c.id < newest - _KEPT))
