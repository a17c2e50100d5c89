"""A server's running season, and the champions of those before it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from . import records
from .tables import champions, members, seasons


class Season(NamedTuple):
    number: int = 1
    began_at: float = 0


class Champion(NamedTuple):
    season: int
    name: str


_CURRENT = select(*seasons.c[Season._fields]).where(seasons.c.scope == bindparam("scope"))


def current(db: Connection, scope: int) -> Season:
    return Season(*db.execute(_CURRENT, {"scope": scope}).first() or ())


def close(db: Connection, scope: int, number: int, winners: Collection[int], now: float) -> None:
    """Begin the next one, in which nobody has a rating yet. The scope must be locked."""
    records.clear_skills(db, scope)
    if winners:
        rows = [{"scope": scope, "season": number, "player": player} for player in winners]
        db.execute(champions.insert(), rows)
    db.execute(seasons.delete().filter_by(scope=scope))
    db.execute(seasons.insert(), {"scope": scope, "number": number + 1, "began_at": now})


def all_champions(db: Connection, scope: int) -> list[Champion]:
    """The latest first, without any who are barred."""
    query = select(champions.c.season, members.c.name).select_from(champions.join(members))
    query = query.where(champions.c.scope == scope, records.not_barred(champions))
    return [Champion(*row) for row in db.execute(query.order_by(champions.c.season.desc()))]


def won_by(db: Connection, scope: int, player: int) -> int:
    query = select(func.count()).select_from(champions).filter_by(scope=scope, player=player)
    return db.execute(query).scalar_one()
