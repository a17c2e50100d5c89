"""A server's running season, and the podiums of those before it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, text

from bot.core.game import Place

from . import records
from .records import Tally
from .shards import Shards, shard_key
from .tables import members, podiums, seasons


class Champion(NamedTuple):
    season: int
    name: str


class Line(NamedTuple):
    """A player's place on one leaderboard of a season's podium."""

    board: str
    place: int
    tally: Tally


_CURRENT = select(seasons.c.number).where(seasons.c.scope == bindparam("scope"))
_ADD_LINE = text(
    "INSERT INTO podiums (scope, player, season, board, place, score, guesses, provisional) "
    "SELECT scope, player, :season, :board, :place, :score, :guesses, :provisional "
    "FROM members WHERE scope = :scope AND player = :player"
)
_NAMED = select(podiums, members.c.name).select_from(podiums.join(members))


def current(db: Connection, scope: int) -> int:
    """The running season's number."""
    return db.scalar(_CURRENT, {"scope": scope}) or 1


def close(db: Connection, where: Place, podium: Sequence[Line], now: float, post_at: float) -> None:
    """End the running season with this podium, and begin the next, in which nobody is rated yet.

    The scope must be locked.
    """
    scope, number = where.scope, current(db, where.scope)
    records.clear_skills(db, scope)
    records.drop_barred_from(db, scope, number)
    save_podium(db, scope, number, podium)
    db.execute(seasons.delete().filter_by(scope=scope))
    posting = {"channel": where.channel, "locale": where.locale, "post_at": post_at}
    begun = {"scope": scope, "shard_key": shard_key(scope), "number": number + 1, "began_at": now}
    db.execute(seasons.insert(), begun | posting)


def save_podium(db: Connection, scope: int, season: int, lines: Sequence[Line]) -> None:
    """Replace a season's podium. Anyone who has been erased meanwhile is left out."""
    db.execute(podiums.delete().filter_by(scope=scope, season=season))
    rows = [
        {"scope": scope, "season": season, "player": player, "board": board, "place": place}
        | {"score": score, "guesses": guesses, "provisional": provisional}
        for board, place, (player, _name, score, guesses, provisional) in lines
    ]
    if rows:
        db.execute(_ADD_LINE, rows)


def unposted(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    """The servers whose last podium is due to be posted."""
    come = seasons.c.post_at <= now, shards.hold(seasons.c.shard_key)
    return db.scalars(select(seasons.c.scope).where(*come).limit(limit)).all()


def claim_posting(db: Connection, scope: int, now: float, until: float) -> Place | None:
    """Claim the posting of the last podium `until` then, and return where. None if not due."""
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
    """The winners of a server's closed seasons, the latest first, without any who are barred."""
    won = podiums.c.scope == scope, podiums.c.place == 1, records.not_barred(podiums)
    rows = db.execute(_NAMED.where(*won).order_by(podiums.c.season.desc(), podiums.c.player))
    return [Champion(row.season, row.name) for row in rows]


def won_by(db: Connection, scope: int, player: int) -> int:
    """How many first places a player has on the podiums of closed seasons."""
    won = select(func.count()).select_from(podiums).filter_by(scope=scope, player=player, place=1)
    return db.execute(won).scalar_one()
