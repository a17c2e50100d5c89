"""What tests that play through the real process share."""

import json
from collections.abc import Iterator
from itertools import permutations, product

from sqlalchemy import Engine, create_engine, make_url, text
from sqlalchemy.pool import NullPool

from tests.wire import PATIENCE, Seat

_engines: dict[str, Engine] = {}  # the latest only


def _engine(database_url: str) -> Engine:
    """Tests poll, and signing in to PostgreSQL costs far more than a query."""
    if database_url not in _engines:
        if _engines:
            _engines.popitem()[1].dispose()
        url = make_url(database_url)
        if url.get_backend_name() == "sqlite":  # a test may move or damage the file
            how = {"timeout": PATIENCE}
            _engines[database_url] = create_engine(url, poolclass=NullPool, connect_args=how)
        else:
            url, how = url.set(drivername="postgresql+psycopg"), {"prepare_threshold": None}
            _engines[database_url] = create_engine(url, pool_pre_ping=True, connect_args=how)
    return _engines[database_url]


def query(database_url: str, sql: str, **values) -> list:
    with _engine(database_url).begin() as connection:
        result = connection.execute(text(sql), values)
        return result.all() if result.returns_rows else []


def stored_games(database_url: str, which: str = "", **values) -> dict[int, dict]:
    """Each game's JSON by its id, with a race's players and moves put into it as others have."""
    rows = query(database_url, f"SELECT id, state FROM games {which}", **values)
    games = {row.id: json.loads(row.state) for row in rows}
    if any(not game["players"] for game in games.values()):
        chosen = f"summary IS NOT NULL AND game IN (SELECT id FROM games {which})"
        for row in query(
            database_url, f"SELECT * FROM players WHERE {chosen} ORDER BY seat", **values
        ):
            games[row.game]["players"].append(json.loads(row.summary))
            games[row.game]["moves"] += json.loads(row.moves or "[]")
    return games


def stored_game(database_url: str, seat: Seat, daily: bool = False) -> dict:
    """The newest game of the seat's channel, or the seat's newest daily board."""
    newest = _newest(database_url, seat, daily).id
    return stored_games(database_url, "WHERE id = :game", game=newest)[newest]


def _newest(database_url: str, seat: Seat, daily: bool = False):
    column, key = ("owner", seat.user_id) if daily else ("channel", seat.channel_id)
    sql = f"SELECT id, state FROM games WHERE {column} = :key ORDER BY id DESC LIMIT 1"
    return query(database_url, sql, key=key)[0]


def secret(database_url: str, seat: Seat, daily: bool = False) -> str:
    """The current round's secret, read from the database as no player can."""
    game = json.loads(_newest(database_url, seat, daily).state)
    return game["secrets"][game["round"] - 1]


def set_secrets(database_url: str, seat: Seat, *secrets: str, daily: bool = False) -> None:
    """Swap the live game's random secrets for known ones."""
    game = _newest(database_url, seat, daily)
    state = json.dumps(json.loads(game.state) | {"secrets": secrets})
    sql = "UPDATE games SET state = :state WHERE id = :game AND ended_at IS NULL"
    query(database_url, sql, state=state, game=game.id)


def wrong_codes(secret: str, symbols: str = "0123456789", repeats: bool = False) -> Iterator[str]:
    length = len(secret)
    codes = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return (code for code in map("".join, codes) if code != secret)
