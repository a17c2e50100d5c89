"""Find and delete what is stored about a person or a server."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, select, text

from .shards import Shards, shard_key
from .tables import days, games, members, players, results, servers, settings

_PRESENCE = text(
    "INSERT INTO servers (id, shard_key, removed_at) VALUES (:id, :shard_key, :removed_at) "
    "ON CONFLICT (id) DO UPDATE SET removed_at = excluded.removed_at"
)


def games_of(db: Connection, player: int) -> Sequence[int]:
    query = select(players.c.game).where(players.c.player == player)
    return db.scalars(query.order_by(players.c.game)).all()


def records_of(db: Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    mine = {
        "results": select(results).where(results.c.player == player),
        "ratings": select(members).where(members.c.player == player),
        "settings": select(settings).where(settings.c.scope == player),
    }
    return {key: [dict(row) for row in db.execute(query).mappings()] for key, query in mine.items()}


def delete_game(db: Connection, game: int) -> None:
    db.execute(games.delete().where(games.c.id == game))


def unseat(db: Connection, game: int, player: int) -> None:
    for table in (players, results):
        db.execute(table.delete().where(table.c.game == game, table.c.player == player))


def delete_member(db: Connection, player: int) -> None:
    db.execute(members.delete().where(members.c.player == player))


def delete_scope(db: Connection, scope: int, limit: int) -> bool:
    """Delete up to `limit` games, so that the lock is brief. True once nothing is left."""
    some = select(games.c.id).where(games.c.scope == scope).limit(limit)
    if db.execute(games.delete().where(games.c.id.in_(some))).rowcount == limit:
        return False
    for table in (members, settings, days):
        db.execute(table.delete().where(table.c.scope == scope))
    db.execute(servers.delete().where(servers.c.id == scope))
    return True


def mark_servers(db: Connection, guilds: Collection[int], removed_at: float | None) -> None:
    rows = [{"id": g, "shard_key": shard_key(g), "removed_at": removed_at} for g in sorted(guilds)]
    if rows:
        db.execute(_PRESENCE, rows)


def present_servers(db: Connection, shards: Shards) -> set[int]:
    mine = servers.c.removed_at.is_(None), shards.hold(servers.c.shard_key)
    return set(db.scalars(select(servers.c.id).where(*mine)))


def removed_before(db: Connection, moment: float, shards: Shards) -> int | None:
    due = servers.c.removed_at <= moment, shards.hold(servers.c.shard_key)
    guild: int | None = db.scalar(select(servers.c.id).where(*due).limit(1))
    return guild
