"""Racers' rows gain a `sort_key`, which is filled in for races and puzzles that are live.

A race's JSON gains the seed of its racers' codes, and a racer's gains those codes and their latest
clue. A race that has no seed keeps its one code, and the order that its places had.
"""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

AT_A_TIME = 200
DAMAGE = ValueError, LookupError, TypeError, AttributeError  # such a racer stays as they are
FORFEITED, LEFT, ASSISTED, PRESENCE, PROGRESS = 2, 3, 4, 8, 12  # among a player's fields

games = sa.table("games", sa.column("id"), sa.column("state"), sa.column("ended_at"))
players = sa.table("players", *map(sa.column, ("game", "player", "summary", "sort_key")))


def upgrade() -> None:
    op.add_column("players", sa.Column("sort_key", sa.Text))
    db, after = op.get_bind(), -1
    live = sa.select(games.c.id, games.c.state).where(games.c.ended_at.is_(None))
    some = live.order_by(games.c.id).limit(AT_A_TIME)
    racers = sa.select(*players.c["game", "player", "summary"]).where(
        players.c.summary.is_not(None)
    )
    one = players.c.game == sa.bindparam("race"), players.c.player == sa.bindparam("racer")
    while batch := db.execute(some.where(games.c.id > after)).all():
        states, rows, after = {game.id: game.state for game in batch}, [], batch[-1].id
        for game, player, summary in db.execute(racers.where(players.c.game.in_(states))).all():
            with suppress(*DAMAGE):
                key = _sort_key(json.loads(states[game]), json.loads(summary))
                rows.append({"race": game, "racer": player, "sort_key": key})
        if rows:
            db.execute(players.update().where(*one), rows)


def _sort_key(state: dict[str, Any], racer: list[Any]) -> str | None:
    if racer[PRESENCE] == "hosting":
        return None
    tries, minutes, _rounds = state["limits"]
    played = (racer[PROGRESS] + [[0, False, 0]] * state["round"])[: state["round"]]
    if any(solved for _guesses, solved, _seconds in played) and not racer[LEFT]:
        total = sum(guesses if solved else tries + 1 for guesses, solved, _seconds in played)
        time = sum(seconds if solved else 60 * minutes for _guesses, solved, seconds in played)
        counted = round(1000 * time) if state["mode"] == "puzzle" else 0
        return f"0{racer[ASSISTED]:d}{total:03}{counted:09}"
    guesses, solved, _seconds = played[-1]
    stage = 2 if solved or racer[FORFEITED] or guesses >= tries else 0 if guesses else 1
    return f"1{racer[LEFT]:d}{stage}99{guesses:09}"
