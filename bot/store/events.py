"""Remember recent interactions, so that one delivered twice is acted on once."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select, text

from . import batch
from .prepared import Prepared, array
from .tables import events

_CLAIM = Prepared(text("INSERT INTO events (id) VALUES (:id) ON CONFLICT DO NOTHING"))
_CLAIM_ALL = Prepared(
    text(
        "INSERT INTO events (id) SELECT unnest(CAST(:ids AS bigint[])) "
        "ON CONFLICT DO NOTHING RETURNING id"
    )
)
# An id holds milliseconds above its low 22 bits. Older repeats are too old to be answered.
_KEPT = 15 * 60 * 1000 << 22


def claim(db: Connection, event: int) -> bool:
    """True for the first caller, in any process."""
    if (shared := batch.current(db)) and event in shared.claimed:
        shared.claimed.remove(event)
        return True
    return bool(_CLAIM.change(db, {"id": event}))


def claim_all(db: Connection, wanted: Sequence[int]) -> set[int]:
    """For a batch: those that were free. In order, so that two processes cannot deadlock."""
    return {row[0] for row in _CLAIM_ALL.all(db, {"ids": array(sorted(wanted))})}


def prune(db: Connection) -> None:
    if newest := db.scalar(select(func.max(events.c.id))):
        db.execute(events.delete().where(events.c.id < newest - _KEPT))
