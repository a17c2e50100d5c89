"""All of a mode's own state is under "extra" in a game's JSON, and nothing else is.

A player's JSON gains `used_at`, and daily boards are indexed by their owner.
"""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

AT_A_TIME = 200
DAMAGE = ValueError, LookupError, TypeError, AttributeError  # such a game stays as it is
OWN_KEYS = {
    "open": ("hinted",),
    "daily": ("date", "posted", "answers"),
    "race": ("last_call", "interrupted"),
    "puzzle": ("last_call", "interrupted", "riddles"),
    "duel": ("quiet",),
    "teams": ("seats",),
}
MOVED = "hinted", "last_call", "interrupted", "riddles", "quiet"  # from the top level

games = sa.table("games", sa.column("id"), sa.column("state"))


def upgrade() -> None:
    owned = sa.text("owner IS NOT NULL")
    where: dict[str, Any] = {"sqlite_where": owned, "postgresql_where": owned}
    op.create_index("daily_boards_by_owner", "games", ["owner", "ended_at"], **where)
    db, after = op.get_bind(), -1
    some = sa.select(games).order_by(games.c.id).limit(AT_A_TIME)
    while batch := db.execute(some.where(games.c.id > after)).all():
        rows, after = [], batch[-1].id
        for game, text in batch:
            with suppress(*DAMAGE):
                state = json.loads(text)
                # Most games have nothing to move, and a key that is left behind is never read.
                if (extra := _own_state(state)) != state.get("extra", {}):
                    state = {key: state[key] for key in state if key not in MOVED}
                    text = json.dumps(state | {"extra": extra}, separators=(",", ":"))
                    rows.append({"game": game, "state": text})
        if rows:
            db.execute(games.update().where(games.c.id == sa.bindparam("game")), rows)


def _own_state(state: dict[str, Any]) -> dict[str, Any]:
    known = {key: state[key] for key in MOVED if state.get(key)} | state.get("extra", {})
    if meant := known.get("meant"):
        # An answer had no time. It came after the start of both games, and an id holds the other's.
        known["answers"] = [
            [int(game), said == "channel", max(state["times"][0], _made_at(int(game))) + 1]
            for game, said in meant.items()
        ]
    return {key: known[key] for key in OWN_KEYS[state["mode"]] if key in known}


def _made_at(discord_id: int) -> float:
    return (discord_id >> 22) / 1000 + 1_420_070_400
