"""Members' names, results and ratings. Results are read for one scope at a time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from bot.core.codes import preset_of
from bot.core.game import Game, Result

from .tables import members, results


class Skill(NamedTuple):
    mu: float
    sigma: float


class PastResult(NamedTuple):
    day: int | None
    preset: str | None
    won: bool
    solves: tuple[int, ...]


class Tally(NamedTuple):
    """A line of a leaderboard."""

    player: int
    name: str
    score: int
    guesses: int = 0


Names = Mapping[tuple[int, int], str]  # by scope and player

# UTF-8 has no half of a surrogate pair, and PostgreSQL's text has no NUL.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_RENAME = text("UPDATE members SET name = :name WHERE scope = :scope AND player = :player")
_LOCK = text(
    "INSERT INTO members (scope, player, name) VALUES (:scope, :player, :name) "
    "ON CONFLICT (scope, player) DO UPDATE SET recount_at = 0, changes = members.changes + 1"
)
_RATE = text("UPDATE members SET mu = :mu, sigma = :sigma WHERE scope = :scope AND player = :id")
_SAME_MEMBER = (members.c.scope == results.c.scope) & (members.c.player == results.c.player)
_NAMED = results.join(members, _SAME_MEMBER)


def add(db: Connection, endings: Sequence[tuple[Game, Sequence[Result]]]) -> None:
    """Put ended games on their players' records. Erased players have none."""
    rows = [
        {
            "game": game.id,
            "player": result.player,
            "scope": game.place.scope,
            # A daily board counts for the day on which it was begun.
            "at": game.ended_at if game.day is None else game.started_at,
            "day": game.day,
            "preset": preset_of(game.rules.space),
            "won": result.won,
            "guesses": sum(result.solves),
            "solves": " ".join(map(str, result.solves)),
        }
        for game, outcome in endings
        for result in outcome
        if result.player > 0
    ]
    if rows:
        lock_members(db, endings)
        db.execute(results.insert(), rows)


def lock_members(db: Connection, endings: Iterable[tuple[Game, Sequence[Result]]]) -> None:
    """Enrol any who are new, lock their ratings, and have their standings counted again."""
    names: dict[tuple[int, int], str] = {}
    for game, outcome in endings:
        counted = {result.player for result in outcome if result.player > 0}
        names |= {(game.place.scope, p.id): p.name for p in game.players if p.id in counted}
    if names:
        db.execute(_LOCK, _rows(names))


def renamed(db: Connection, names: Names) -> Names:
    """Those of `names` that belong to members who are stored under another."""
    query = select(members.c.scope, members.c.player, members.c.name)
    stored = db.execute(query.where(members.c.player.in_({player for _scope, player in names})))
    return {
        (scope, player): names[scope, player]
        for scope, player, name in stored
        if _storable(names.get((scope, player), name)) != name
    }


def rename(db: Connection, names: Names) -> None:
    db.execute(_RENAME, _rows(names))


def _rows(names: Names) -> list[dict[str, int | str]]:
    """In one order, so that two writers cannot deadlock."""
    return [{"scope": s, "player": p, "name": _storable(names[s, p])} for s, p in sorted(names)]


def _storable(name: str) -> str:
    return _UNSTORABLE.sub("", name)


def skills(db: Connection, scope: int, players: Sequence[int]) -> dict[int, Skill]:
    query = select(members.c.player, members.c.mu, members.c.sigma).where(
        members.c.scope == scope, members.c.player.in_(players), members.c.mu.is_not(None)
    )
    return {player: Skill(mu, sigma) for player, mu, sigma in db.execute(query)}


def save_skills(db: Connection, scope: int, new: Mapping[int, Skill]) -> None:
    if rows := [{"scope": scope, "id": p, **skill._asdict()} for p, skill in new.items()]:
        db.execute(_RATE, rows)


def history(db: Connection, scope: int, player: int) -> list[PastResult]:
    """Oldest first."""
    query = select(results.c.at, results.c.day, results.c.preset, results.c.won, results.c.solves)
    rows = db.execute(query.where(results.c.player == player, results.c.scope == scope))
    # Sorted here: asked to, SQLite would walk the whole server's results in time order.
    return [
        PastResult(day, preset, won, tuple(map(int, solves.split())))
        for _at, day, preset, won, solves in sorted(rows, key=lambda row: row.at)
    ]


def solved_days(db: Connection, scope: int, player: int) -> list[int]:
    """In order."""
    theirs = results.c.player == player, results.c.scope == scope, results.c.won
    # "+ 0" keeps the database from walking the whole server's days instead of this player's rows.
    return sorted(db.scalars(select(results.c.day).where(*theirs, results.c.day + 0 > 0)))


def day_scores(db: Connection, scope: int, day: int) -> list[Tally]:
    """Everyone who finished this day's code; `score` is 1 if they solved it."""
    query = select(results.c.player, members.c.name, results.c.won, results.c.guesses)
    query = query.select_from(_NAMED).where(results.c.scope == scope, results.c.day == day)
    return [Tally(*row) for row in db.execute(query.order_by(results.c.game))]
