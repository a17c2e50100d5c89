"""Load and save games. With `lock`, a game stays locked until the transaction ends."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, text

from bot.core import play, reminders
from bot.core.game import Game
from bot.core.refusal import Refusal

from . import batch, state
from .prepared import Prepared, Row, array
from .shards import Shards, shard_key
from .tables import games, settings

log = logging.getLogger(__name__)

NEXT_INTERACTION = 1e18
"""The `news_at` of news that the bot cannot post by itself."""


class Damaged(Refusal):
    """A stored game cannot be read. It has been set aside, so it jams nothing."""


class Stored(NamedTuple):
    game: Game
    message: int | None = None
    news_at: float | None = None
    language: str | None = None  # the scope's setting


_LANGUAGE = select(settings.c.language).where(settings.c.scope == games.c.scope).scalar_subquery()
_GAME = select(
    games.c.id, games.c.channel, games.c.state, games.c.message, games.c.news_at, _LANGUAGE
)


class _Lookup:
    """One query for one game, built once."""

    def __init__(self, *where: ColumnElement[bool], newest: Any = None) -> None:
        query = _GAME.where(*where)
        if newest is not None:
            query = query.order_by(newest.desc()).limit(1)
        self._plain, self._locking = Prepared(query), Prepared(query.with_for_update())

    def __call__(self, db: Connection, lock: bool = False, **values: int) -> Stored | None:
        if (row := self._row(db, self._locking if lock else self._plain, values)) is None:
            return None
        try:
            return Stored(state.decode(row[0], row[2]), *row[3:])
        except (ValueError, LookupError, TypeError):
            # The text is kept for the host to repair. Only what makes it findable goes.
            unlisted = dict.fromkeys(("channel", "owner", "deadline", "news_at", "remind_at"))
            aside = games.update().where(games.c.id == row[0], games.c.ended_at.is_distinct_from(0))
            if db.execute(aside, unlisted | {"ended_at": 0}).rowcount:
                log.exception("Game %d is damaged, and was set aside", row[0])
            raise Damaged from None

    def _row(self, db: Connection, query: Prepared, values: dict[str, int]) -> Row | None:
        if (shared := batch.current(db)) is None:
            return query.first(db, values)
        # A row that was read ahead serves once, because whoever takes it may change the game.
        if self is live and values["channel"] in shared.live:
            return shared.live.pop(values["channel"])
        if self is by_id:
            for channel, ahead in shared.live.items():
                if ahead[0] == values["id"]:
                    return shared.live.pop(channel)
        shared.send()
        return query.first(db, values)


_here = games.c.channel == bindparam("channel")
_owned = games.c.scope == bindparam("scope"), games.c.owner == bindparam("owner")
by_id = _Lookup(games.c.id == bindparam("id"))
live = _Lookup(_here, games.c.ended_at.is_(None))
last_ended = _Lookup(_here, games.c.ended_at.is_not(None), newest=games.c.ended_at)
last_daily = _Lookup(*_owned, newest=games.c.day)


_LIVE_IN = Prepared(
    _GAME.where(
        text("games.channel = ANY(CAST(:channels AS bigint[]))"), games.c.ended_at.is_(None)
    ).with_for_update(skip_locked=True)
)


def lock_live(db: Connection, channels: Sequence[int]) -> dict[int, Row]:
    """For a batch: the rows of these channels' live games, but for those locked elsewhere."""
    return {row[1]: row for row in _LIVE_IN.all(db, {"channels": array(channels)})}


def readable(db: Connection, game_id: int, lock: bool = False) -> Stored | None:
    """For chores, which pass over a damaged game as they would a deleted one."""
    try:
        return by_id(db, lock, id=game_id)
    except Damaged:
        return None


_INSERT = Prepared(
    text(
        "INSERT INTO games "
        "(id, scope, shard_key, channel, owner, day, deadline, remind_at, news_at, state) VALUES "
        "(:id, :scope, :shard_key, :channel, :owner, :day, :deadline, :remind_at, :news_at, :state)"
        " ON CONFLICT DO NOTHING"
    )
)
_CLEAR_NEWS = Prepared(text("UPDATE games SET news_at = NULL WHERE id = :game AND news_at = :told"))
_SEAT = Prepared(text("INSERT INTO players (game, player) VALUES (:game, :player)"))


@cache
def _update(*columns: str) -> Prepared:
    changes = ", ".join(f"{column} = :{column}" for column in columns)
    return Prepared(text(f"UPDATE games SET {changes} WHERE id = :game"))


def add(db: Connection, game: Game, news_at: float | None) -> bool:
    """False if the channel has a live game, or the player has this day's board."""
    daily = game.day is not None
    row = {
        "id": game.id,
        "scope": game.place.scope,
        "shard_key": shard_key(game.place.guild),
        "channel": None if daily else game.place.channel,
        "owner": game.players[0].id if daily else None,
        "day": game.day,
        **_timers(game),
        "news_at": news_at,
        "state": state.encode(game),
    }
    if not _INSERT.change(db, row):
        return False
    _seat(db, game, 0)
    return True


def save(db: Connection, before: Stored, after: Stored) -> None:
    game = after.game
    row: dict[str, Any] = _timers(game)
    if game is not before.game:
        row["state"] = state.encode(game)
    # Naming an indexed column rewrites its indexes, even if the value is the same.
    if game.ended_at != before.game.ended_at:
        row["ended_at"] = game.ended_at
    if (after.message, after.news_at) != (before.message, before.news_at):
        row |= {"message": after.message, "news_at": after.news_at}
    batch.write(db, _update(*row), row | {"game": game.id}, game.id)
    _seat(db, game, len(before.game.players))


def _timers(game: Game) -> dict[str, float | None]:
    deadline = None if game.ending else play.changes_at(game)
    return {"deadline": deadline, "remind_at": reminders.next_at(game)}


def clear_news(db: Connection, game_id: int, news_at: float | None) -> None:
    """Newer news, which has another time, stays."""
    batch.write(db, _CLEAR_NEWS, {"game": game_id, "told": news_at})


def _seat(db: Connection, game: Game, seated: int) -> None:
    for player in game.players[seated:]:
        if player.id > 0:
            batch.write(db, _SEAT, {"game": game.id, "player": player.id})


def overdue(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    return _due(db, games.c.deadline, now, shards, limit)


def with_news(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    return _due(db, games.c.news_at, now, shards, limit)


def with_reminders(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    return _due(db, games.c.remind_at, now, shards, limit)


def _due(db: Connection, when: Any, now: float, shards: Shards, limit: int) -> Sequence[int]:
    query = select(games.c.id).where(when <= now, shards.hold(games.c.shard_key))
    return db.scalars(query.order_by(when).limit(limit)).all()


_UNTOLD = select(games.c.id).where(games.c.news_at == NEXT_INTERACTION, _here)


def untold(db: Connection, channel: int) -> Sequence[int]:
    return db.scalars(_UNTOLD, {"channel": channel}).all()


def live_dailies(db: Connection, scope: int, day: int) -> Sequence[int]:
    today = games.c.scope == scope, games.c.day == day, games.c.ended_at.is_(None)
    return db.scalars(select(games.c.id).where(*today)).all()


def count_live(db: Connection) -> int:
    return db.execute(select(func.count()).where(games.c.deadline.is_not(None))).scalar_one()
