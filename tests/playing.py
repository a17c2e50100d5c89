"""What tests that play through the real process share."""

import json
from collections.abc import Iterator
from itertools import permutations, product

from sqlalchemy import create_engine, make_url, text
from sqlalchemy.pool import NullPool

from tests.wire import Seat


def query(database_url: str, sql: str, **values) -> list:
    url = make_url(database_url)
    if url.get_backend_name() != "sqlite":
        url = url.set(drivername="postgresql+psycopg")
    with create_engine(url, poolclass=NullPool).begin() as connection:
        result = connection.execute(text(sql), values)
        return result.all() if result.returns_rows else []


def stored_game(database_url: str, seat: Seat, daily: bool = False) -> dict:
    """The newest game of the seat's channel, or the seat's newest daily board."""
    column, key = ("owner", seat.user_id) if daily else ("channel", seat.channel_id)
    sql = f"SELECT state FROM games WHERE {column} = :key ORDER BY id DESC LIMIT 1"
    return json.loads(query(database_url, sql, key=key)[0].state)


def secret(database_url: str, seat: Seat, daily: bool = False) -> str:
    """The current round's secret, read from the database as no player can."""
    game = stored_game(database_url, seat, daily)
    return game["secrets"][game["round"] - 1]


def set_secrets(database_url: str, seat: Seat, *secrets: str) -> None:
    """Swap the live game's random secrets for known ones."""
    state = json.dumps(stored_game(database_url, seat) | {"secrets": secrets})
    sql = "UPDATE games SET state = :state WHERE channel = :here AND ended_at IS NULL"
    query(database_url, sql, state=state, here=seat.channel_id)


def wrong_codes(secret: str, symbols: str = "0123456789", repeats: bool = False) -> Iterator[str]:
    length = len(secret)
    codes = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return (code for code in map("".join, codes) if code != secret)
