"""A server's running season, and the podiums of those before it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from bot.core.game import Place

from . import records
from .records import Tally
from .shards import Shards, shard_key
from .tables import members, podiums, seasons


class Season(NamedTuple):
    number: int = 1
    began_at: float = 0


class Champion(NamedTuple):
    season: int
    name: str


class Line(NamedTuple):
    board: str
    place: int
    tally: Tally


_CURRENT = select(*seasons.c[Season._fields]).where(seasons.c.scope == bindparam("scope"))
_NAMED = select(podiums, members.c.name).select_from(podiums.join(members))


def current(db: Connection, scope: int) -> Season:
    return Season(*db.execute(_CURRENT, {"scope": scope}).first() or ())


def close(db: Connection, where: Place, podium: Sequence[Line], now: float, post_at: float) -> None:
    """Begin the next one, in which nobody has a rating yet. The scope must be locked."""
    scope, number = where.scope, current(db, where.scope).number
    records.clear_skills(db, scope)
    for board, place, (player, _name, score, guesses, provisional) in podium:
        line = {"board": board, "place": place, "score": score, "guesses": guesses}
        whose = {"scope": scope, "season": number, "player": player}
        db.execute(podiums.insert(), whose | line | {"provisional": provisional})
    db.execute(seasons.delete().filter_by(scope=scope))
    posting = {"channel": where.channel, "locale": where.locale, "post_at": post_at}
    begun = {"scope": scope, "shard_key": shard_key(scope), "number": number + 1, "began_at": now}
    db.execute(seasons.insert(), begun | posting)


def unposted(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    come = seasons.c.post_at <= now, shards.hold(seasons.c.shard_key)
    return db.scalars(select(seasons.c.scope).where(*come).limit(limit)).all()


def claim_posting(db: Connection, scope: int, now: float, until: float) -> Place | None:
    """Where the last podium is still to be posted. Nobody else tries `until` then."""
    due = seasons.update().where(seasons.c.scope == scope, seasons.c.post_at <= now)
    row = db.execute(due.values(post_at=until).returning(*seasons.c["channel", "locale"])).first()
    return Place(scope, scope, *row) if row else None


def mark_posted(db: Connection, scope: int, closed: int) -> None:
    db.execute(seasons.update().filter_by(scope=scope, number=closed + 1).values(post_at=None))


def podium(db: Connection, scope: int, season: int) -> list[Line]:
    query = _NAMED.where(podiums.c.scope == scope, podiums.c.season == season)
    return [
        Line(r.board, r.place, Tally(r.player, r.name, r.score, r.guesses, r.provisional))
        for r in db.execute(query.order_by(podiums.c.place, podiums.c.player))
    ]


def all_champions(db: Connection, scope: int) -> list[Champion]:
    """The latest first, without any who are barred."""
    won = podiums.c.scope == scope, podiums.c.place == 1, records.not_barred(podiums)
    rows = db.execute(_NAMED.where(*won).order_by(podiums.c.season.desc(), podiums.c.player))
    return [Champion(row.season, row.name) for row in rows]


def won_by(db: Connection, scope: int, player: int) -> int:
    won = select(func.count()).select_from(podiums).filter_by(scope=scope, player=player, place=1)
    return db.execute(won).scalar_one()
