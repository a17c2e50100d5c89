"""Fill a database with games that the real rules played, faster than Discord could."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from sqlalchemy import Table

from bot.core.game import Game, Person, Place
from bot.core.modes import MODES, make_rules
from bot.core.modes.daily import daily_rules
from bot.core.rules import Options
from bot.core.steps import with_players
from bot.store import codec, racers, tables
from bot.store.daily.posts import Post
from bot.store.engine.opening import begin_writing, open_engine
from bot.store.shards import shard_key
from tests.core import acting
from tests.core.acting import guess, settle
from tests.wire import Seat

GAMES_A_SERVER = 1000
MEMBERS_A_SERVER = 50
FIRST_IDLE_SEAT = 10_000


def member(server: int, number: int) -> Seat:
    return Seat(user=server * MEMBERS_A_SERVER + number, channel=server, guild=server)


def fill_live(url: str, count: int, mode: str = "open") -> None:
    """Games of three guesses, each in a server of its own."""
    game = _played(mode, ["4567", "8901", "2345"])
    with _Rows(url) as rows:
        for n in range(count):
            seat = Seat(*[FIRST_IDLE_SEAT + n] * 3)
            rows.add_game(game, n + 1, seat, [seat, Seat()][: len(game.players)])


def fill_finished(
    url: str, count: int, games_a_server: int = GAMES_A_SERVER, members: int = MEMBERS_A_SERVER
) -> None:
    """Two-player races over the last 60 days, with servers taking turns as they would."""
    game, random = _played("race", ["4567", "8901", "2345", "1032", "0123"]), Random(1)
    game, servers, now = settle(game, game.deadline), count // games_a_server, time.time()
    with _Rows(url) as rows:
        for n in range(count):
            server, at = n % servers + 1, now - 60 * 86400 * (1 - n / count)
            pair = [member(server, m) for m in random.sample(range(members), 2)]
            rows.add_game(replace(game, ended_at=at), n + 1, pair[0], pair)
            for seat in pair:
                result = {"preset": "classic", "won": seat is pair[0], "guesses": 5, "solves": "5"}
                who = {"game": n + 1, "player": seat.user_id, "scope": seat.guild_id, "at": at}
                rows.add(tables.results, who | result | {"opponents": 1})
        for server in range(1, servers + 1):
            for seat in (member(server, m) for m in range(members)):
                who = {"scope": seat.guild_id, "player": seat.user_id, "name": seat.name}
                rows.add(tables.members, who | {"mu": random.gauss(25, 4), "sigma": 3.0})


def fill_yesterday(url: str, servers: int, midnight: float) -> None:
    """Servers with a daily post. In each, five solved the code and one's board ends at midnight."""
    random, today = Random(1), datetime.fromtimestamp(midnight - 1, UTC).date()
    with _Rows(url) as rows:
        for n in range(servers):
            home, code = Seat(*[FIRST_IDLE_SEAT + n] * 3), daily_rules(None).space.draw(random)
            scope, day = {"scope": home.guild_id}, {"day": 1}
            known = {"number": 1, "date": today, "ends_at": midnight, "secret": code}
            rows.add(tables.settings, scope | {"daily_hour": 0})
            rows.add(tables.days, scope | known)
            post = Post(home.channel_id, day=1, played=1, due_at=midnight)
            rows.add(tables.posts, scope | {"shard_key": shard_key(home.guild_id)} | post._asdict())
            for m in range(6):
                who, id = Person(1, f"Player {m}"), 6 * n + m + 1
                game = acting.start(id, Place(0, 0, 0), daily_rules(None), (code,), (who,), 0)
                game = guess(
                    replace(game, **day, deadline=midnight), who, code if m else code[::-1], 1
                )
                rows.add_game(game, id, home, [seat := replace(home, user=home.user * 6 + m)])
                them = scope | {"player": seat.user_id}
                rows.add(tables.members, them | {"name": who.name, "recount_at": None})
                rows.add(tables.reminded, them | day)
                if m:
                    solved = {"preset": "classic", "won": True, "guesses": m, "solves": str(m)}
                    rows.add(tables.results, them | day | solved | {"game": id, "at": midnight - 1})


def _played(mode: str, guesses: list[str]) -> Game:
    people = tuple(Person(n, f"Player {n}") for n in ((1, 2) if mode == "race" else (1,)))
    now = time.time()
    game = acting.start(1, Place(0, 0, 0), make_rules(Options(mode)), ("0123",), people, now)
    if mode == "race":  # in which both happen to have drawn the same code
        game = with_players(MODES[mode].dealt(game, Random(1)), [1, 2], secrets=game.secrets)
    for code in guesses:
        for person in people:
            game = guess(game, person, code, now)
    return game


class _Rows:
    def __init__(self, url: str) -> None:
        self._engine = open_engine(url)
        self._waiting: dict[Table, list[dict]] = {t: [] for t in tables.metadata.sorted_tables}

    def __enter__(self) -> "_Rows":
        return self

    def __exit__(self, *_: object) -> None:
        self._flush()
        if self._engine.name == "postgresql":
            with self._engine.begin() as db:
                db.exec_driver_sql("SET lock_timeout = 0")  # autovacuum may be at work
                db.exec_driver_sql("ANALYZE")  # as autovacuum would have, while it grew
        self._engine.dispose()

    def add_game(self, game: Game, game_id: int, seat: Seat, people: list[Seat]) -> None:
        ids = {n: person.user_id for n, person in enumerate(people, 1)}
        game = replace(
            game,
            place=Place(seat.guild_id, seat.guild_id, seat.channel_id, reachable=True),
            players=tuple(player._replace(id=ids[player.id]) for player in game.players),
            moves=tuple(move._replace(player=ids[move.player]) for move in game.moves),
        )
        where = {"scope": seat.guild_id, "owner": game.owner, "day": game.day}
        where["channel"] = None if game.owner else seat.channel_id
        when = {"deadline": None if game.ending else game.deadline, "ended_at": game.ended_at}
        row = {"id": game_id, "shard_key": shard_key(seat.guild_id), "state": codec.encode(game)}
        self.add(tables.games, row | where | when)
        seats = [racers.seat_only(game_id, player) for player in ids.values()]
        for one in racers.changed_rows(None, game) if game.rules.mode == "race" else seats:
            self.add(tables.players, one | {"game": game_id})

    def add(self, table: Table, row: dict) -> None:
        self._waiting[table].append(row)
        if len(self._waiting[table]) >= 50_000:
            self._flush()

    def _flush(self) -> None:
        with self._engine.begin() as db:
            begin_writing(db)
            for table, rows in self._waiting.items():
                if rows:
                    db.execute(table.insert(), rows)
                    rows.clear()
