"""What tests that play through the real process share."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

from discord.utils import snowflake_time
from sqlalchemy import Engine, create_engine, make_url, text
from sqlalchemy.pool import NullPool

from bot.core.codes import CodeSpace, space_of
from bot.core.modes.racing.seats import codes_of_seat
from bot.store.codec import PLAYER, to_json
from tests.wire import PATIENCE, Message, Seat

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


def secret(database_url: str, seat: Seat, daily: bool = False, round: int = 0) -> str:
    """The secret that the seat is after, read from the database as no player can.

    For somebody who is not in a race yet, it is the one that they get by joining next.
    """
    row = _newest(database_url, seat, daily)
    game = json.loads(row.state)
    codes = _own_codes(database_url, seat, row.id, game) if _seed(game) else game["secrets"]
    return codes[(round or game["round"]) - 1]


def _seed(game: dict) -> str:
    return game.get("extra", {}).get("seed", "")


def _stored_codes(database_url: str, seat: Seat, game_id: int) -> list[str] | None:
    sql = "SELECT summary FROM players WHERE game = :game AND player = :who AND summary IS NOT NULL"
    rows = query(database_url, sql, game=game_id, who=seat.user_id)
    return json.loads(rows[0].summary)[PLAYER.index("secrets")] if rows else None


def _next_seat(database_url: str, game_id: int) -> int:
    sql = "SELECT count(summary) FROM players WHERE game = :game"
    return query(database_url, sql, game=game_id)[0][0]


def _own_codes(database_url: str, seat: Seat, game_id: int, game: dict) -> Sequence[str]:
    return _stored_codes(database_url, seat, game_id) or codes_of_seat(
        _seed(game), _next_seat(database_url, game_id), space_of(*game["space"]), game["limits"][2]
    )


def deal(database_url: str, seat: Seat, *secrets: str) -> None:
    """Swap a racer's own codes for known ones.

    Somebody who has not joined gets the first of them by joining next, and the rest by another
    call after that. It does nothing to a game without own codes.
    """
    row = _newest(database_url, seat)
    game = json.loads(row.state)
    if game["ending"] or not _seed(game):
        return
    if stored := _stored_codes(database_url, seat, row.id):
        sql = "UPDATE players SET summary = replace(summary, :old, :new) "
        sql += "WHERE game = :game AND player = :who"
        old, new = to_json(stored), to_json([*secrets, *stored[len(secrets) :]])
    else:
        sql = "UPDATE games SET state = replace(state, :old, :new) WHERE id = :game"
        space, round = space_of(*game["space"]), min(game["round"], len(secrets))
        old = _seed(game)
        new = _seed_that_gives(secrets[round - 1], _next_seat(database_url, row.id), space, round)
    if old != new:
        query(database_url, sql, old=old, new=new, game=row.id, who=seat.user_id)


@cache
def _seed_that_gives(code: str, seat: int, space: CodeSpace, round: int) -> str:
    seeds = (f"known-{n}-" for n in range(100 * space.size))
    return next(seed for seed in seeds if codes_of_seat(seed, seat, space, round)[-1] == code)


def set_secrets(database_url: str, seat: Seat, *secrets: str, daily: bool = False) -> None:
    """Swap the live game's random secrets for known ones. Racers' own codes need `deal`."""
    game = _newest(database_url, seat, daily)
    state = json.dumps(json.loads(game.state) | {"secrets": secrets})
    sql = "UPDATE games SET state = :state WHERE id = :game AND ended_at IS NULL"
    query(database_url, sql, state=state, game=game.id)


def wrong_codes(secret: str, symbols: str = "0123456789", repeats: bool = False) -> Iterator[str]:
    length = len(secret)
    codes = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return (code for code in map("".join, codes) if code != secret)


def countdowns(message: Message) -> list[int]:
    """The running times in a message that were still to come when it was posted."""
    posted_at = snowflake_time(message.id).timestamp()
    moments = map(int, re.findall(r"<t:(\d+):R>", message.text))
    return [moment for moment in moments if moment > posted_at + 1]
