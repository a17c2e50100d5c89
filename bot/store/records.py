"""Results and ratings, and the tables made from them. Every query stays inside one scope."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select, text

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
    score: float
    guesses: int = 0


_NAME = text(
    "INSERT INTO members (scope, player, name) VALUES (:scope, :player, :name) "
    "ON CONFLICT (scope, player) DO UPDATE SET name = excluded.name"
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
    """Note their names and lock their ratings, in one order so that endings cannot deadlock."""
    names: dict[tuple[int, int], str] = {}
    for game, outcome in endings:
        counted = {result.player for result in outcome if result.player > 0}
        names |= {(game.place.scope, p.id): p.name for p in game.players if p.id in counted}
    if rows := [{"scope": s, "player": p, "name": names[s, p]} for s, p in sorted(names)]:
        db.execute(_NAME, rows)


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


def day_scores(db: Connection, scope: int, day: int) -> list[Tally]:
    """Everyone who finished this day's code; `score` is 1 if they solved it."""
    query = select(results.c.player, members.c.name, results.c.won, results.c.guesses)
    query = query.select_from(_NAMED).where(results.c.scope == scope, results.c.day == day)
    return [Tally(*row) for row in db.execute(query.order_by(results.c.game))]


def by_skill(db: Connection, scope: int) -> list[Tally]:
    query = select(members.c.player, members.c.name, members.c.mu)
    rows = db.execute(query.where(members.c.scope == scope, members.c.mu.is_not(None)))
    return [Tally(*row) for row in rows]


def by_wins(db: Connection, scope: int, since: float, daily: bool) -> list[Tally]:
    """Wins in channel games, or solved daily codes."""
    kind = results.c.day.is_not(None) if daily else results.c.day.is_(None)
    query = (
        select(results.c.player, members.c.name, func.count(), func.sum(results.c.guesses))
        .select_from(_NAMED)
        .where(results.c.scope == scope, results.c.at >= since, results.c.won, kind)
        .group_by(results.c.player, members.c.name)
    )
    return [Tally(*row) for row in db.execute(query)]
