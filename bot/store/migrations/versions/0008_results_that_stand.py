"""What keeps results true through erasing, bars, seasons and outages.

Results learn their season, their rating change and whether they were past a pair's limit, and
leaderboards are counted again. A player's JSON gains `taken_out`.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, Text

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(Integer, "sqlite")
AT_A_TIME = 200
RATING_CHANGE = 6  # among a player's fields
DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
)  # such a game's results stay as they are

games = sa.table("games", *map(sa.column, ("id", "scope", "state")))
players = sa.table("players", *map(sa.column, ("game", "summary")))
_RESULT = "game", "player", "day", "preset", "opponents", "rating_change", "past_pair_limit"
results = sa.table("results", *map(sa.column, _RESULT))
USE_CODE = sa.text("INSERT INTO used_codes VALUES (:scope, :preset, :code) ON CONFLICT DO NOTHING")


def upgrade() -> None:
    op.add_column("results", Column("rating_change", Integer))
    limit = Column("past_pair_limit", Boolean, nullable=False, server_default=sa.false())
    op.add_column("results", limit)
    op.add_column("results", Column("season", Integer, nullable=False, server_default="1"))
    _create_tables()
    db = op.get_bind()
    _stamp_seasons()
    _copy_rating_changes(db)
    past_limit = games.c.id == results.c.game, games.c.state.contains('"unrated":"same_pair"')
    db.execute(results.update().where(sa.exists().where(*past_limit)).values(past_pair_limit=True))
    _note_used_codes(db)
    op.execute("UPDATE members SET recount_at = 0")


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _create_tables() -> None:
    by_scope = {
        "used_codes": [_key("preset", Text), _key("code", Text)],
        "erased_days": [_key("day", Integer), Column("solved", Boolean, nullable=False)],
        "erased_attempts": [_key("day", Integer), _key("who", Id)],
    }
    for name, columns in by_scope.items():
        op.create_table(name, _key("scope", Id), *columns)
    keys = _key("shards", Integer), _key("shard", Integer), _key("since", Double)
    op.create_table("uptime", *keys, Column("until", Double, nullable=False))


def _stamp_seasons() -> None:
    """Give each result its season. Several closed ones cannot be told apart, and get 0."""
    op.execute(
        "UPDATE results SET season = ("
        "SELECT CASE WHEN games.ended_at >= began_at OR results.at >= began_at THEN number "
        "WHEN number = 2 THEN 1 ELSE 0 END "
        "FROM seasons, games WHERE seasons.scope = results.scope AND games.id = results.game"
        ") WHERE scope IN (SELECT scope FROM seasons)"
    )
    # Whoever is barred and on no podium was most likely barred when that season closed.
    op.execute(
        "UPDATE results SET season = 0 WHERE (scope, player) IN (SELECT scope, player FROM bars) "
        "AND (scope, player) NOT IN (SELECT scope, player FROM podiums) "
        "AND season < (SELECT number FROM seasons WHERE seasons.scope = results.scope)"
    )


def _batches(db: sa.Connection, *which: Any) -> Iterator[Sequence[Any]]:
    """The games that have such a result, a few at a time."""
    some = sa.select(games).where(sa.exists().where(results.c.game == games.c.id, *which))
    some, after = some.order_by(games.c.id).limit(AT_A_TIME), -1
    while batch := db.execute(some.where(games.c.id > after)).all():
        yield batch
        after = batch[-1].id


def _copy_rating_changes(db: sa.Connection) -> None:
    this = results.c.game == sa.bindparam("of"), results.c.player == sa.bindparam("who")
    for batch in _batches(db, results.c.opponents.is_not(None)):
        racers, rows = defaultdict[int, list[str]](list), []
        in_batch = players.c.game.in_([game.id for game in batch])
        for game, summary in db.execute(sa.select(players).where(in_batch)):
            racers[game] += [summary] if summary else []
        for game, _scope, text in batch:
            with suppress(*DAMAGE):
                everyone = [json.loads(one) for one in racers[game]] or json.loads(text)["players"]
                rows += [
                    {"of": game, "who": int(fields[0]), "rating_change": int(fields[RATING_CHANGE])}
                    for fields in everyone
                    if fields[RATING_CHANGE] is not None
                ]
        if rows:
            db.execute(results.update().where(*this), rows)


def _note_used_codes(db: sa.Connection) -> None:
    """Each scope's latest code, and all its daily words, which people remember."""
    op.execute("INSERT INTO used_codes SELECT scope, COALESCE(preset, 'classic'), secret FROM days")
    for batch in _batches(db, results.c.day.is_not(None), results.c.preset == "words"):
        for _game, scope, text in batch:
            with suppress(*DAMAGE):
                word = str(json.loads(text)["secrets"][0])
                db.execute(USE_CODE, {"scope": scope, "preset": "words", "code": word})
