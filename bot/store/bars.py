"""Who may not play in a server."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, select

from . import records
from .tables import bars

Member = tuple[int, int]  # a scope and a player

_OF_PEOPLE = select(bars).where(bars.c.player.in_(bindparam("people", expanding=True)))


def among(db: Connection, members: Collection[Member]) -> set[Member]:
    """Those of these members who are barred."""
    if not members:
        return set()
    found = db.execute(_OF_PEOPLE, {"people": [player for _scope, player in members]})
    return {(scope, player) for scope, player in found}.intersection(members)


def listed(db: Connection, scope: int, limit: int) -> Sequence[int]:
    """Up to `limit` of the players who are barred in a scope."""
    return db.scalars(select(bars.c.player).where(bars.c.scope == scope).limit(limit)).all()


def save(db: Connection, scope: int, player: int, barred: bool) -> bool:
    """Bar a player or lift their bar, and return whether that changed. The scope must be locked."""
    was = bool(db.execute(bars.delete().filter_by(scope=scope, player=player)).rowcount)
    if barred:
        db.execute(bars.insert(), {"scope": scope, "player": player})
    records.count_again(db, scope, [player])
    return was != barred
