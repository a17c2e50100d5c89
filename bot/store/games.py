"""Load, lock and save games, any number at a time."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, or_, select

from bot.core import play, reminders
from bot.core.game import Game
from bot.core.refusal import Refusal

from . import codec
from .shards import Shards, shard_key
from .tables import games, players, settings

log = logging.getLogger(__name__)

NEXT_INTERACTION = 1e18
"""The `news_at` of news that the bot cannot post by itself: later than any real time."""
_SET_ASIDE = 0
"""The `ended_at` of a damaged game."""


@dataclass
class Damaged(Refusal):
    """A stored game cannot be read."""

    game: int


class Key(NamedTuple):
    """A game by its id, or the live game of a channel."""

    id: int | None = None
    channel: int | None = None


class Stored(NamedTuple):
    game: Game
    message: int | None = None  # its tracker
    news_at: float | None = None  # when to post what the channel has not seen yet
    language: str | None = None  # the scope's setting


class Locked(NamedTuple):
    games: dict[int, Stored]
    damaged: dict[Key, Damaged]  # these have been set aside
    busy: set[Key]  # another transaction holds these


_LANGUAGE = select(settings.c.language).where(settings.c.scope == games.c.scope).scalar_subquery()
_GAMES = select(
    *games.c["id", "channel", "ended_at", "state", "message", "news_at"], _LANGUAGE
).where(
    or_(
        games.c.id.in_(bindparam("ids", expanding=True)),
        games.c.channel.in_(bindparam("channels", expanding=True)) & games.c.ended_at.is_(None),
    )
)
_LOCKING = {wait: _GAMES.with_for_update(skip_locked=not wait) for wait in (True, False)}
_UPDATE = games.update().where(games.c.id == bindparam("game"))


def load(db: Connection, key: Key) -> Stored | None:
    """Raises Damaged."""
    row = db.execute(_GAMES, _values([key])).first()
    return _stored(row) if row else None


def lock(db: Connection, keys: Collection[Key], wait: bool = True) -> Locked:
    """Load games, and hold them until the transaction ends."""
    found, missing = Locked({}, {}, set()), set(keys)
    for row in db.execute(_LOCKING[wait], _values(keys)).all():
        missing.difference_update(_keys(row))
        try:
            found.games[row.id] = _stored(row)
        except Damaged as damaged:
            set_aside(db, damaged)
            found.damaged.update(dict.fromkeys(_keys(row), damaged))
    # PostgreSQL passes over a locked row as if it were not there. SQLite locks no single rows.
    if missing and not wait and db.dialect.name != "sqlite":
        for row in db.execute(_GAMES, _values(missing)):
            found.busy.update(_keys(row))
    return found


def lock_one(db: Connection, game_id: int) -> Stored | None:
    """None if it is deleted or damaged."""
    return lock(db, [Key(game_id)]).games.get(game_id)


def _values(keys: Collection[Key]) -> dict[str, list[int]]:
    return {
        "ids": [key.id for key in keys if key.id is not None],
        "channels": [key.channel for key in keys if key.channel is not None],
    }


def _keys(row: Any) -> list[Key]:
    return [Key(row.id), Key(channel=row.channel)] if row.ended_at is None else [Key(row.id)]


def _stored(row: Any) -> Stored:
    game_id, _channel, _ended_at, state, message, news_at, language = row
    try:
        return Stored(codec.decode(game_id, state), message, news_at, language)
    except (ValueError, LookupError, TypeError) as error:
        raise Damaged(game_id) from error


def set_aside(db: Connection, damaged: Damaged) -> None:
    """Keep its text for the host to repair. Only what finds it goes, so it jams nothing."""
    unlisted = dict.fromkeys(("channel", "owner", "deadline", "news_at", "remind_at"))
    once = _UPDATE.where(games.c.ended_at.is_distinct_from(_SET_ASIDE))
    if db.execute(once, unlisted | {"game": damaged.game, "ended_at": _SET_ASIDE}).rowcount:
        log.error("Game %d is damaged, and was set aside", damaged.game, exc_info=damaged.__cause__)


def save(db: Connection, changed: Iterable[tuple[Stored | None, Stored]]) -> None:
    """Write each game as it is now. It comes with how it was loaded, or with None if it is new."""
    updates: defaultdict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    new, seats = [], []
    for before, after in changed:
        game = after.game
        row: dict[str, Any] = {
            "deadline": None if game.ending else play.changes_at(game),
            "remind_at": reminders.next_at(game),
        }
        # Naming an indexed column rewrites its indexes, even if the value is the same.
        if not before or game is not before.game:
            row["state"] = codec.encode(game)
        if not before or game.ended_at != before.game.ended_at:
            row["ended_at"] = game.ended_at
        if not before or (after.message, after.news_at) != (before.message, before.news_at):
            row |= {"message": after.message, "news_at": after.news_at}
        if before:
            updates[tuple(row)].append(row | {"game": game.id})
        else:
            new.append(row | _address(game))
        newcomers = game.players[len(before.game.players) if before else 0 :]
        seats += [{"game": game.id, "player": p.id} for p in newcomers if p.id > 0]
    # Updates first: an ending frees its channel for a new game.
    for rows in updates.values():
        db.execute(_UPDATE, rows)
    if new:
        db.execute(games.insert(), new)
    if seats:
        db.execute(players.insert(), seats)


def _address(game: Game) -> dict[str, int | None]:
    return {
        "id": game.id,
        "scope": game.place.scope,
        "shard_key": shard_key(game.place.guild),
        "channel": None if game.owner else game.place.channel,
        "owner": game.owner,
        "day": game.day,
    }


def last_ended(db: Connection, channel: int) -> int | None:
    ended = select(games.c.id).where(games.c.channel == channel, games.c.ended_at.is_not(None))
    return db.scalars(ended.order_by(games.c.ended_at.desc()).limit(1)).first()


def last_daily(db: Connection, scope: int, owner: int) -> int | None:
    own = select(games.c.id).where(games.c.scope == scope, games.c.owner == owner)
    return db.scalars(own.order_by(games.c.day.desc()).limit(1)).first()


def live_dailies(db: Connection, scope: int, day: int) -> Sequence[int]:
    today = games.c.scope == scope, games.c.day == day, games.c.ended_at.is_(None)
    return db.scalars(select(games.c.id).where(*today)).all()


def due(db: Connection, timer: str, now: float, shards: Shards, limit: int) -> Sequence[int]:
    """Games whose `deadline`, `remind_at` or `news_at` has come, oldest first."""
    query = select(games.c.id).where(games.c[timer] <= now, shards.hold(games.c.shard_key))
    return db.scalars(query.order_by(games.c[timer]).limit(limit)).all()


def with_unposted_news(db: Connection, channel: int) -> Sequence[int]:
    waiting = games.c.news_at == NEXT_INTERACTION, games.c.channel == channel
    return db.scalars(select(games.c.id).where(*waiting)).all()


def count_live(db: Connection) -> int:
    return db.execute(select(func.count()).where(games.c.deadline.is_not(None))).scalar_one()
