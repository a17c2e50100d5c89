"""A game's `message` becomes the first of its `messages`, which say what each one shows.

A game's `unrated` may also be "not_mentioned".
"""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

AT_A_TIME = 200
DAMAGE = ValueError, LookupError, TypeError, AttributeError  # such a game has no board to keep up
SOME_EARLIER_STAGE = 0, "playing", 0

games = sa.table("games", *map(sa.column, ("id", "state", "news_at", "message", "messages")))


def upgrade() -> None:
    op.add_column("games", sa.Column("messages", sa.Text))
    db, after = op.get_bind(), -1
    followed = sa.select(games).where(games.c.message.is_not(None))
    some = followed.order_by(games.c.id).limit(AT_A_TIME)
    while batch := db.execute(some.where(games.c.id > after)).all():
        rows, after = [], batch[-1].id
        for game in batch:
            with suppress(*DAMAGE):
                board = _board(game.message, json.loads(game.state), game.news_at is not None)
                text = json.dumps([board], separators=(",", ":"))
                rows.append({"game": game.id, "messages": text})
        if rows:
            db.execute(games.update().where(games.c.id == sa.bindparam("game")), rows)
    op.drop_column("games", "message")


def _board(message: int, state: dict[str, Any], has_news: bool) -> list[Any]:
    guesses = len(state["moves"])
    takes_turns = state["mode"] in ("duel", "teams") and not state["rival"]
    turn = guesses + 1 if takes_turns and state["phase"] == "playing" else 0
    stage = SOME_EARLIER_STAGE if has_news else (state["round"], state["phase"], turn)
    return [message, "board", stage, guesses, 0]
