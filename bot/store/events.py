"""Remember recent interactions, so that one delivered twice is acted on once."""

from sqlalchemy import Connection, func, select, text

from .tables import events

_CLAIM = text("INSERT INTO events (id) VALUES (:id) ON CONFLICT DO NOTHING")
# An id holds milliseconds above its low 22 bits. Older repeats are too old to be answered.
_KEPT = 15 * 60 * 1000 << 22


def claim(db: Connection, event: int) -> bool:
    """True for the first caller, in any process."""
    return bool(db.execute(_CLAIM, {"id": event}).rowcount)


def prune(db: Connection) -> None:
    if newest := db.scalar(select(func.max(events.c.id))):
        db.execute(events.delete().where(events.c.id < newest - _KEPT))
