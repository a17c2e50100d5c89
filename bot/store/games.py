"""Load, lock and save games, any number at a time."""

import json
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, union_all

from bot.core.game import Game, Player
from bot.core.modes import MODES
from bot.core.modes.racing.state import RaceGame
from bot.core.refusal import Refusal

from . import codec, messages, notes, racers, records
from .bars import Member
from .messages import Posted
from .shards import Shards, shard_key
from .tables import bars, games, players, results, settings

log = logging.getLogger(__name__)

NEXT_INTERACTION = 1e18
"""The `news_at` of news that the bot cannot post by itself: later than any real time."""
_SET_ASIDE = 0  # the `ended_at` of a damaged game


class Damaged(Refusal):
    """A stored game cannot be read."""

    game: int


class Key(NamedTuple):
    """A game by its id, or the live game of a channel."""

    id: int | None = None
    channel: int | None = None


class Stored(NamedTuple):
    """A game, with what the bot has told its channel."""

    game: Game
    messages: tuple[Posted, ...] = ()  # the public ones that have not been shrunk
    news_at: float | None = None  # when to post what the channel has not seen yet
    language: str | None = None  # the scope's setting


class Found(NamedTuple):
    """What `fetch` found."""

    games: dict[int, Stored]
    live_in: dict[int | None, int]  # each channel's game, if it had not ended
    damaged: dict[Key, Damaged]  # if they were locked, these have been set aside
    busy: set[Key]  # another transaction holds these
    without_bars: set[int]  # those of the games' scopes that have barred nobody


_LANGUAGE = select(settings.c.language).where(settings.c.scope == games.c.scope).scalar_subquery()
_HAS_BARS = select(bars.c.scope).where(bars.c.scope == games.c.scope).limit(1).scalar_subquery()
_OF_THE_SCOPE = _LANGUAGE.label("language"), _HAS_BARS.label("has_bars")
_COLUMNS = games.c["id", "scope", "channel", "ended_at", "state", "messages", "news_at"]
_BY_ID = games.c.id.in_(bindparam("ids", expanding=True))
_LIVE = games.c.ended_at.is_(None)
_BY_CHANNEL = games.c.channel.in_(bindparam("channels", expanding=True)) & _LIVE
_GAMES = select(*_COLUMNS, *_OF_THE_SCOPE).where(_BY_ID | _BY_CHANNEL)
Locking = Literal["or wait", "or skip"] | None
_LOCKED = {"or wait": _GAMES.with_for_update(), "or skip": _GAMES.with_for_update(skip_locked=True)}
_UPDATE = games.update().where(games.c.id == bindparam("game"))
_OWN = games.c.scope == bindparam("scope"), games.c.owner == bindparam("owner")
_LAST_DAILY = select(games.c.id).where(*_OWN).order_by(games.c.day.desc()).limit(1)
_DAILIES = select(*games.c["scope", "owner", "day", "id"]).where(
    games.c.owner.in_(bindparam("owners", expanding=True))
)
# As two halves, so that each reads only its own few entries of `daily_boards_by_owner`.
_DAILIES_IN_PLAY = union_all(
    _DAILIES.where(_LIVE), _DAILIES.where(games.c.ended_at > bindparam("since"))
)
_LIVE_DAILIES = select(games.c.id).where(_OWN[0], games.c.day == bindparam("day"), _LIVE)


def fetch(
    db: Connection, keys: Collection[Key], people: Collection[int], everyone: bool, lock: Locking
) -> Found:
    """Load the games with these keys, in one statement, and lock them if asked to.

    A race comes with the moves of `people`, and without other racers unless `everyone`.
    A lock holds the games until the transaction ends.
    """
    found, missing = Found({}, {}, {}, set(), set()), set(keys)
    wanted = {
        "ids": [key.id for key in keys if key.id is not None],
        "channels": [key.channel for key in keys if key.channel is not None],
    }
    for row in db.execute(_LOCKED[lock] if lock else _GAMES, wanted).all():
        names = [Key(row.id), Key(channel=row.channel)] if row.ended_at is None else [Key(row.id)]
        missing.difference_update(names)
        if row.ended_at is None and row.channel is not None:
            found.live_in[row.channel] = row.id
        if row.has_bars is None:
            found.without_bars.add(row.scope)
        try:
            state, others = json.loads(row.state), None
            if issubclass(MODES[state["mode"]].game_type, RaceGame):
                state["players"], state["moves"], others = racers.load(db, row.id, people, everyone)
            game, posted = codec.decode(row.id, state, others), messages.decode(row.messages)
            found.games[row.id] = Stored(game, posted, row.news_at, row.language)
        except codec.DAMAGE as error:
            damaged = Damaged(row.id)
            damaged.__cause__ = error
            found.damaged.update(dict.fromkeys(names, damaged))
            if lock:
                set_aside(db, damaged)
    # PostgreSQL passes over a locked row as if it were not there. SQLite locks no single rows.
    if missing and lock == "or skip" and db.dialect.name != "sqlite":
        for row in db.execute(_GAMES, wanted):
            live_in = [Key(channel=row.channel)] if row.ended_at is None else []
            found.busy.update(missing.intersection([Key(row.id), *live_in]))
    return found


def load(db: Connection, key: Key, *people: int, everyone: bool = True) -> Stored | None:
    """Load one game without locking it, as `fetch` does. Raises Damaged."""
    found = fetch(db, [key], people, everyone, lock=None)
    if found.damaged:
        raise found.damaged[key]
    return next(iter(found.games.values()), None)


def leaders(db: Connection, game_id: int, skip: int, limit: int) -> list[Player]:
    """Some of those who have joined a race, as they stand. Raises Damaged."""
    try:
        return racers.as_they_stand(db, game_id, skip, limit)
    except codec.DAMAGE as error:
        raise Damaged(game_id) from error


def set_aside(db: Connection, damaged: Damaged) -> None:
    """Take a damaged game off its channel and its timers. Its text stays, to be repaired."""
    notes.delete_all(db, damaged.game)
    unlisted = dict.fromkeys(("channel", "owner", "deadline", "news_at", "remind_at"))
    once = _UPDATE.where(games.c.ended_at.is_distinct_from(_SET_ASIDE))
    if db.execute(once, unlisted | {"game": damaged.game, "ended_at": _SET_ASIDE}).rowcount:
        log.error("Game %d is damaged, and was set aside", damaged.game, exc_info=damaged.__cause__)


def save(db: Connection, changed: Iterable[tuple[Stored | None, Stored]]) -> None:
    """Write each game, and the results of any that has just ended. Notes go with their round.

    Each comes as it was loaded, or as None if it is new, and as it is now.
    """
    updates: defaultdict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    seats: list[dict[str, Any]] = []
    new, endings, last_rounds = [], [], {}
    for before, after in changed:
        game, mode = after.game, MODES[after.game.rules.mode]
        deadline, remind_at = (None, None) if game.ending else mode.timers(game)
        row: dict[str, Any] = {"deadline": deadline, "remind_at": remind_at}
        # Naming an indexed column rewrites its indexes, even if the value is the same.
        if not before or game is not before.game:
            row["state"] = codec.encode(game)
        if not before or game.ended_at != before.game.ended_at:
            row["ended_at"] = game.ended_at
        if not before or (after.messages, after.news_at) != (before.messages, before.news_at):
            row |= {"messages": messages.encode(after.messages), "news_at": after.news_at}
        if before:
            updates[tuple(row)].append(row | {"game": game.id})
        else:
            new.append(row | _address(game))
        if isinstance(game, RaceGame):
            seats += racers.changed_rows(before.game if before else None, game)
        else:
            known = {player.id for player in before.game.players} if before else set()
            newcomers = [p.id for p in game.players if p.id > 0 and p.id not in known]
            seats += [racers.seat_only(game.id, newcomer) for newcomer in newcomers]
        if game.ending and not (before and before.game.ending):
            endings.append((game, mode.results(game)))
            last_rounds[game.id] = game.round
        elif before and game.round != before.game.round:
            last_rounds[game.id] = game.round - 1
        named = (before.game.ended_by, before.game.voided_by) if before else (None, None)
        for by, was in zip((game.ended_by, game.voided_by), named, strict=True):
            if by and not was and by.id > 0 and not game.player(by.id):
                seats.append(racers.seat_only(game.id, by.id))
    # Updates first: an ending frees its channel for a new game.
    for rows in updates.values():
        db.execute(_UPDATE, rows)
    if new:
        db.execute(games.insert(), new)
    if seats:
        db.execute(racers.SAVE, seats)
    if endings:
        records.add(db, endings)
    if last_rounds:
        notes.delete_past(db, last_rounds)


def _address(game: Game) -> dict[str, int | None]:
    """The columns by which a game is found, which never change."""
    place, owner = game.place, game.owner
    whose = {"channel": None if owner else place.channel, "owner": owner, "day": game.day}
    return {"id": game.id, "scope": place.scope, "shard_key": shard_key(place.guild), **whose}


def last_ended(db: Connection, channel: int) -> int | None:
    ended = select(games.c.id).where(games.c.channel == channel, games.c.ended_at.is_not(None))
    return db.scalars(ended.order_by(games.c.ended_at.desc()).limit(1)).first()


def last_recorded(db: Connection, channel: int, limit: int) -> Sequence[int]:
    """The channel's latest games that are on somebody's record."""
    recorded = select(results.c.game).where(results.c.game == games.c.id).exists()
    here = games.c.channel == channel, games.c.ended_at.is_not(None), recorded
    latest = select(games.c.id).where(*here).order_by(games.c.ended_at.desc())
    return db.scalars(latest.limit(limit)).all()


def live_with(db: Connection, scope: int, player: int) -> Sequence[int]:
    """The live games in this scope's channels that have this player."""
    theirs = players.c.player == player, games.c.scope + 0 == scope, games.c.owner.is_(None), _LIVE
    return sorted(db.scalars(select(games.c.id).join(players).where(*theirs)))


def last_daily(db: Connection, scope: int, owner: int) -> int | None:
    return db.scalars(_LAST_DAILY, {"scope": scope, "owner": owner}).first()


def played_dailies(db: Connection, scope: int, owner: int, before: int) -> list[tuple[int, int]]:
    """The ids and days of a member's last two daily boards with a result, before a day."""
    theirs = results.c.player == owner, results.c.scope == scope, results.c.day < before
    latest = select(results.c.game, results.c.day).where(*theirs).order_by(results.c.day.desc())
    return [(game, day) for game, day in db.execute(latest.limit(2))]


def dailies_in_play(db: Connection, members: Collection[Member], since: float) -> dict[Member, int]:
    """Each member's latest daily board, among those that are live or have ended after `since`."""
    wanted = {"owners": [owner for _scope, owner in members], "since": since}
    rows = sorted(db.execute(_DAILIES_IN_PLAY, wanted)) if members else []
    return {(scope, owner): id for scope, owner, _day, id in rows if (scope, owner) in members}


def live_dailies(db: Connection, scope: int, day: int) -> Sequence[int]:
    return db.scalars(_LIVE_DAILIES, {"scope": scope, "day": day}).all()


def due(db: Connection, timer: str, now: float, shards: Shards, limit: int) -> dict[int, float]:
    """Games whose `deadline`, `remind_at` or `news_at` has come, and when it did.

    The latest come first: somebody is waiting for those, and nobody for an outage's backlog.
    """
    come = games.c[timer] <= now, shards.hold(games.c.shard_key)
    query = select(games.c.id, games.c[timer]).where(*come).order_by(games.c[timer].desc())
    return {row.id: row[1] for row in db.execute(query.limit(limit))}


def put_off(db: Connection, game_id: int, now: float, until: float) -> None:
    """Move those of a game's timers that are due to `until`."""
    for timer in games.c["deadline", "remind_at", "news_at"]:
        db.execute(games.update().where(games.c.id == game_id, timer <= now).values({timer: until}))


def with_unposted_news(db: Connection, channel: int) -> Sequence[int]:
    waiting = games.c.news_at == NEXT_INTERACTION, games.c.channel == channel
    return db.scalars(select(games.c.id).where(*waiting)).all()


def count_live(db: Connection) -> int:
    return db.execute(select(func.count()).where(games.c.deadline.is_not(None))).scalar_one()
