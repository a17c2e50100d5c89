"""Find and delete what is stored about a person or a server."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, func, select, text

from bot.core.ladder import OPPONENTS_TO_SETTLE

from . import records
from .events import made_at
from .server import nights as game_nights
from .shards import Shards, shard_key
from .tables import (
    bars,
    days,
    erased_attempts,
    erased_days,
    games,
    members,
    nights,
    notes,
    players,
    podiums,
    posts,
    reminded,
    results,
    seasons,
    servers,
    settings,
    side_games,
    sign_ups,
    used_codes,
)

_PRESENCE = text(
    "INSERT INTO servers (id, shard_key, removed_at) VALUES (:id, :shard_key, :removed_at) "
    "ON CONFLICT (id) DO UPDATE SET removed_at = excluded.removed_at"
)


def games_of(db: Connection, player: int, limit: int | None = None) -> Sequence[int]:
    """The ids of a player's games, in no order, so that a few are found without reading all."""
    return db.scalars(select(players.c.game).where(players.c.player == player).limit(limit)).all()


def results_of(db: Connection, player: int, among: Collection[int]) -> list[dict[str, Any]]:
    query = select(results).where(results.c.game.in_(among), results.c.player + 0 == player)
    return [dict(row) for row in db.execute(query.order_by(results.c.game)).mappings()]


def records_of(db: Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    """A player's rows outside games and results, by subject, for the export of their data."""
    rating = members.c["scope", "player", "name", "mu", "sigma"]
    hosted = nights.c["id", "scope", "channel", "host_name", "starts_at", "mode", "preset", "state"]
    dm_reminder = posts.c["channel", "locale", "asked_at", "day", "played", "due_at", "refused"]
    mine = {
        "ratings": select(*rating).where(members.c.player == player),
        "settings": select(settings).where(settings.c.scope == player),
        "season_podiums": select(podiums).join(members).where(members.c.player == player),
        "daily_reminders": select(reminded).filter_by(player=player),
        "dm_reminder": select(*dm_reminder).where(posts.c.scope == player),
        "side_games": select(side_games).filter_by(player=player),
        "bars": select(bars).filter_by(player=player),
        "game_nights_joined": select(sign_ups).filter_by(player=player).order_by(sign_ups.c.night),
        "game_nights_hosted": select(*hosted).filter_by(host=player).order_by(nights.c.id),
        "notes": select(notes).filter_by(player=player).order_by(notes.c.game),
    }
    return {key: [dict(row) for row in db.execute(query).mappings()] for key, query in mine.items()}


def delete_game(db: Connection, game: int) -> None:
    records.remove(db, game)
    db.execute(games.delete().where(games.c.id == game))


def unseat(db: Connection, game: int, player: int) -> None:
    """Delete a player's seat and result in a game.

    Those who were rated in a small game have then met one person fewer, so they are counted again.
    """
    for table in (players, results):
        db.execute(table.delete().where(table.c.game == game, table.c.player == player))
    small = results.c.game == game, results.c.opponents < OPPONENTS_TO_SETTLE
    if met := db.execute(select(results.c.scope, results.c.player).where(*small)).all():
        records.count_again(db, met[0].scope, [row.player for row in met])


def delete_member(db: Connection, player: int) -> None:
    """Delete a player's memberships, reminders, side games, notes and sign-ups, in every scope.

    Their bars stay, or erasing would be a way back in.
    """
    game_nights.forget_person(db, player)
    for table in (members, reminded, side_games, notes):
        db.execute(table.delete().where(table.c.player == player))


def delete_scope(db: Connection, scope: int, limit: int) -> bool:
    """Delete a scope's data, and return whether all of it is gone.

    One call deletes at most `limit` members and as many games, so that the lock is brief.
    """
    # Members first, so that a server which comes back half-way has no standing without its games.
    for key in members.c.player, games.c.id:
        here = key.table.c.scope == scope
        some = select(key).where(here).limit(limit).correlate(None)
        if db.execute(key.table.delete().where(here, key.in_(some))).rowcount == limit:
            return False
    of_its_days = days, used_codes, erased_days, erased_attempts
    for table in (settings, *of_its_days, posts, reminded, seasons, bars, side_games, nights):
        db.execute(table.delete().where(table.c.scope == scope))
    db.execute(servers.delete().where(servers.c.id == scope))
    return True


def mark_servers(db: Connection, guilds: Collection[int], removed_at: float | None) -> None:
    """Record when the bot was removed from these servers or, with None, that it is in them."""
    rows = [{"id": g, "shard_key": shard_key(g), "removed_at": removed_at} for g in sorted(guilds)]
    if rows:
        db.execute(_PRESENCE, rows)


def is_removed(db: Connection, guild: int) -> bool:
    """Whether the bot has been removed from this server."""
    return db.scalar(select(servers.c.removed_at).where(servers.c.id == guild)) is not None


def present_servers(db: Connection, shards: Shards) -> set[int]:
    """The servers on these shards that the bot is recorded as being in."""
    mine = servers.c.removed_at.is_(None), shards.hold(servers.c.shard_key)
    return set(db.scalars(select(servers.c.id).where(*mine)))


def last_begun(db: Connection, scope: int) -> float:
    """When the scope's newest game began, which is in its id. 0 if it has none."""
    # "+ 0" keeps PostgreSQL from walking back through every server's games.
    newest: int | None = db.scalar(select(func.max(games.c.id + 0)).where(games.c.scope == scope))
    return made_at(newest) if newest else 0


def has_live_game(db: Connection, scope: int, now: float) -> bool:
    live = select(games.c.id).where(games.c.deadline > now, games.c.scope + 0 == scope)
    return db.scalar(live.limit(1)) is not None


def removed_before(db: Connection, moment: float, shards: Shards) -> int | None:
    """One server on these shards that the bot was removed from by that moment, if any."""
    due = servers.c.removed_at <= moment, shards.hold(servers.c.shard_key)
    guild: int | None = db.scalar(select(servers.c.id).where(*due).limit(1))
    return guild
