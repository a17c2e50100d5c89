"""The daily post, bars, seasons and side games, and what decides whether a result counts.

Old results learn that from their games, a few at a time, and leaderboards are counted again.
"""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, Text

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(Integer, "sqlite")
AT_A_TIME = 200
ASSISTED, RATING_CHANGE, PROGRESS = 4, 6, 12  # among a player's fields

games = sa.table("games", *map(sa.column, ("id", "state")))
players = sa.table("players", *map(sa.column, ("game", "summary")))
results = sa.table("results", *map(sa.column, ("game", "player", "alone", "hinted", "opponents")))


def upgrade() -> None:
    for table, flag in ("results", "alone"), ("results", "hinted"), ("standings", "provisional"):
        op.add_column(table, Column(flag, Boolean, nullable=False, server_default=sa.false()))
    op.add_column("results", Column("opponents", Integer))
    op.add_column("settings", Column("max_minutes", Integer))
    _partial("open_daily_boards", "games", ["scope", "day"], "day IS NOT NULL AND ended_at IS NULL")
    _create_tables()
    _describe_results(op.get_bind())
    op.execute("DELETE FROM standings")
    op.execute("UPDATE members SET recount_at = 0")


def _partial(name: str, table: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=condition, postgresql_where=condition)


def _key(name: str) -> Column[int]:
    return Column(name, Id, primary_key=True, autoincrement=False)


def _needed(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _create_tables() -> None:
    of_a_member = sa.ForeignKeyConstraint(
        ["scope", "player"], ["members.scope", "members.player"], ondelete="CASCADE"
    )
    op.create_table(
        "podiums",
        _key("scope"),
        _key("player"),
        Column("season", Integer, primary_key=True),
        _needed("board", Text),
        *(_needed(name, Integer) for name in ("place", "score", "guesses")),
        _needed("provisional", Boolean),
        of_a_member,
    )
    op.create_table(
        "seasons",
        _key("scope"),
        _needed("number", Integer),
        _needed("began_at", Double),
        _needed("channel", Id),
        _needed("locale", Text),
        _needed("shard_key", Id),
        Column("post_at", Double),
    )
    _partial("seasons_to_post", "seasons", ["post_at"], "post_at IS NOT NULL")
    by_member = {
        "bars": [],
        "reminded": [_needed("day", Integer)],
        "side_games": [_needed("game", Id), _needed("at", Double)],
    }
    for name, columns in by_member.items():
        op.create_table(name, _key("scope"), _key("player"), *columns)
        op.create_index(f"{name}_by_player", name, ["player"])
    op.create_table("rated_pairs", _key("pair"), _needed("games", Integer), _needed("at", Double))
    op.create_index("rated_pairs_by_time", "rated_pairs", ["at"])
    op.create_table(
        "posts",
        _key("scope"),
        _needed("shard_key", Id),
        Column("channel", Id),
        _needed("locale", Text),
        Column("role", Id),
        _needed("role_is_open", Boolean),
        _needed("day", Integer),
        _needed("played", Integer),
        Column("due_at", Double),
        Column("tried_at", Double),
        _needed("refused", Boolean),
        Column("draft", Id),
        Column("draft_channel", Id),
        Column("draft_day", Integer),
    )
    _partial("posts_due", "posts", ["due_at"], "due_at IS NOT NULL")
    _partial("posts_with_drafts", "posts", ["draft"], "draft IS NOT NULL")


def _describe_results(db: sa.Connection) -> None:
    some = sa.select(games.c.id, games.c.state).order_by(games.c.id).limit(AT_A_TIME)
    this = results.c.game == sa.bindparam("of"), results.c.player == sa.bindparam("who")
    after = -1
    while batch := db.execute(some.where(games.c.id > after)).all():
        racers, rows = defaultdict[int, list[str]](list), []
        in_batch = players.c.game.between(batch[0].id, after := batch[-1].id)
        for game, summary in db.execute(sa.select(players).where(in_batch)):
            racers[game] += [summary] if summary else []
        for game, text in batch:
            # A damaged game's results stay as those of an unrated game in company.
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                facts = _facts(json.loads(text), [json.loads(one) for one in racers[game]])
                rows += [row | {"of": game} for row in facts]
        if rows:
            db.execute(results.update().where(*this), rows)


def _facts(state: dict[str, Any], racers: list[list[Any]]) -> list[dict[str, Any]]:
    """A race's players are in rows of their own."""
    everyone = racers or state["players"]
    people = {int(fields[0]): fields for fields in everyone if fields[0]}
    if state["mode"] == "race":
        people = {id: fields for id, fields in people.items() if fields[PROGRESS]}
    elif state["mode"] != "duel":
        people = {move[0]: people[move[0]] for move in state["moves"]}
    alone = len(people) == 1
    # Who asked for an open game's hint was not stored, so it is known only of someone alone.
    hinted = alone and bool(state.get("extra", state).get("hinted"))
    rated = [id for id, fields in people.items() if fields[RATING_CHANGE] is not None]
    return [
        {"who": id, "alone": alone, "hinted": hinted or bool(fields[ASSISTED])}
        | {"opponents": max(1, len(rated) - 1) if fields[RATING_CHANGE] is not None else None}
        for id, fields in people.items()
    ]
