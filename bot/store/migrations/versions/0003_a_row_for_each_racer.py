"""Move each racer out of their race's text into a row, and tell votes from forfeits.

It reads a few games at a time, in the one transaction of the upgrade.
"""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

AT_A_TIME = 200
COLUMNS = "seat", "status", "since", "summary", "moves"
TYPES = sa.Integer, sa.Text, sa.Double, sa.Text, sa.Text
# A player's fields after their id and name, for those that an earlier format did not have.
DEFAULTS: list[Any] = [False, False, False, None, None, None, "active", 0, False, False, []]
GAVE_UP, LEFT, PRESENCE, SINCE, VOTED, PROGRESS = 2, 3, 8, 9, 11, 12
AWAITED = {"active": "thinking", "mention_tried": "mention_tried", "warned": "warned"}

games = sa.table("games", sa.column("id"), sa.column("state"), sa.column("ended_at"))
players = sa.table("players", *map(sa.column, ("game", "player", *COLUMNS)))
to_json = json.JSONEncoder(separators=(",", ":")).encode


def upgrade() -> None:
    for name, kind in zip(COLUMNS, TYPES, strict=True):
        op.add_column("players", sa.Column(name, kind))
    db, after = op.get_bind(), -1
    wanted = sa.or_(games.c.ended_at.is_(None), games.c.state.contains('"race"'))
    some = sa.select(games.c.id, games.c.state).where(wanted).order_by(games.c.id).limit(AT_A_TIME)
    while rows := db.execute(some.where(games.c.id > after)).all():
        states, racers, after = [], [], rows[-1].id
        for game_id, text in rows:
            # A damaged game stays as it is, and is set aside when somebody asks for it.
            with suppress(ValueError, LookupError, TypeError):
                state = json.loads(text)
                racers += [r | {"game": game_id, "seat": n} for n, r in enumerate(_convert(state))]
                states.append({"game": game_id, "state": to_json(state)})
        if states:
            db.execute(games.update().where(games.c.id == sa.bindparam("game")), states)
        if racers:
            db.execute(players.delete().where(players.c.game.in_({r["game"] for r in racers})))
            db.execute(players.insert(), racers)


def _convert(state: dict[str, Any]) -> list[dict[str, Any]]:
    """Change a game in place, and return the rows of its racers."""
    people = [fields + DEFAULTS[len(fields) - 2 :] for fields in state["players"]]
    if state["mode"] == "open":
        for fields in people:
            fields[GAVE_UP], fields[VOTED] = False, fields[GAVE_UP]
        state["players"] = people
    if state["mode"] != "race":
        return []
    moves = defaultdict(list)
    for move in state["moves"]:
        moves[move[0]].append(move)
    rows = [_racer(state, fields, moves[fields[0]]) for fields in people]
    if len({row["player"] for row in rows}) != len(rows) or len(moves) != len(rows):
        raise ValueError("two players have one id, or a move has no player")
    # Format 0001 did not store this. A race was given `minutes` if they are not the usual 10.
    _tries, minutes, rounds = state["limits"]
    state.setdefault("waits_to_end", rounds == 1 and minutes != 10)
    state["players"] = state["moves"] = []
    return rows


def _racer(state: dict[str, Any], fields: list[Any], moves: list[Any]) -> dict[str, Any]:
    progress = [[0, False, 0]] * state["round"]
    for _player, code, bulls, _cows, round, seconds in moves:
        progress[round - 1] = [progress[round - 1][0] + 1, bulls == len(code), seconds]
    guesses, solved, seconds = progress[-1]
    fields[PROGRESS] = progress[: moves[-1][4]] if moves else []
    if "waits_to_end" not in state:  # format 0001: last heard from at their last guess
        fields[SINCE] = state["times"][1] + seconds
    player, done = int(fields[0]), fields[GAVE_UP] or solved or guesses >= state["limits"][0]
    if fields[LEFT] or (done and player < 0):
        status = "gone"
    elif player <= 0:
        status = "absent"
    else:
        status = "done" if done else AWAITED.get(fields[PRESENCE], "absent")
    stored = {"summary": to_json(fields), "moves": to_json(moves)}
    return {"player": player, "status": status, "since": float(fields[SINCE]), **stored}
