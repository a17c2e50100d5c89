"""Remember recent interactions, so that one delivered twice is acted on once."""

from sqlalchemy import Connection, func, select, text

from .prepared import Prepared
from .tables import events

_CLAIM = Prepared(text("INSERT INTO events (id) VALUES (:id) ON CONFLICT DO NOTHING"))
# An id holds milliseconds above its low 22 bits. Older repeats are too old to be answered.
_KEPT = 15 * 60 * 1000 << 22


def claim(db: Connection, event: int) -> bool:
    """True for the first caller, in any process."""
    return bool(_CLAIM.change(db, {"id": event}))


def prune(db: Connection) -> None:
    if newest := db.scalar(select(func.max(events.c.id))):
        db.execute(events.delete().where(events.c.id < newest - _KEPT))
