"""Stored leaderboards say what the results say, and a page costs the same in any server."""

import asyncio
import itertools
from collections import Counter
from random import Random

from sqlalchemy import event

from bot.core.rules import Options
from bot.service.daily import boards as daily
from bot.service.games import play, starting
from bot.service.games.orders import Order
from bot.service.records import counting, leaderboards
from bot.service.records.leaderboards import LINES_A_PAGE, leaders
from bot.service.server import privacy
from bot.store import standings, tables
from bot.store.backups.copying import back_up, restore
from tests.playing import query, stored_games

from .table import on_postgresql, on_sqlite, request, table_on

DAY = 24 * 3600
events = itertools.count(1)


def newest_secret(table):
    (game,) = stored_games(table.url, "ORDER BY id DESC LIMIT 1").values()
    return game["secrets"][0]


async def win(table, person, on_the_daily=False, misses=0):
    def asked():
        return request(next(events), 1, person)

    if not on_the_daily:
        await starting.new_game(table.service, asked(), starting.Wish(Options()))
        await play.act(table.service, asked(), Order("guess", newest_secret(table)))
    elif not (await daily.play(table.service, asked(), None))[0].board.ending:
        code = newest_secret(table)
        for guess in [code[::-1]] * misses + [code]:
            await daily.play(table.service, asked(), Order("guess", guess))


async def whole_board(table, kind, period, person=1):
    pages = [await leaders(table.service, request(0, 1, person), kind, period, 0)]
    for page in range(1, pages[0].pages):
        pages.append(await leaders(table.service, request(0, 1, person), kind, period, page))
    rows = [ranked for page in pages for ranked in page.shown]
    assert pages[0].own == next((row for row in rows if row.tally.player == person), None)
    return [(place, tally.player, tally.score, tally.guesses) for place, tally in rows]


def from_results(table, kind, period):
    since = (table.now // DAY + 1 - {"week": 7, "month": 30, "all": 10_000}[period]) * DAY
    wins, guesses = Counter(), Counter()
    for row in query(table.url, "SELECT * FROM results WHERE won AND at >= :since", since=since):
        if (row.day is not None) == (kind == "daily"):
            wins[row.player] += 1
            guesses[row.player] += row.guesses if kind == "daily" else 0
    merit = {player: (-wins[player], guesses[player]) for player in wins}
    return [
        (1 + sum(other < merit[p] for other in merit.values()), p, wins[p], guesses[p])
        for p in sorted(merit, key=lambda p: (merit[p], p))
    ]


async def test_boards_follow_wins_time_and_erasing(table, monkeypatch):
    monkeypatch.setattr(leaderboards, "LINES_A_PAGE", 3)  # so that ties span pages
    monkeypatch.setattr(counting, "_AT_A_TIME", 2)
    monkeypatch.setattr(counting, "_UNASKED", 2)
    random = Random(5)
    for turn in range(8):
        for person in random.sample(range(1, 9), 4):
            await win(table, person, random.random() < 0.5, misses=random.randrange(2))
        table.now += random.choice([1.1, 6.5, 12]) * DAY
        if turn == 4:
            await privacy.erase(table.service, request(next(events), 1, 2))
        if turn % 2:
            await counting.recount(table.service)
        for board in itertools.product(("wins", "daily"), ("week", "month", "all")):
            assert await whole_board(table, *board) == from_results(table, *board)
    assert len(from_results(table, "wins", "all")) > len(from_results(table, "wins", "week"))


async def test_a_restore_counts_the_standings_again(table, tmp_path):
    await win(table, 1)
    await counting.recount(table.service)
    query(table.url, "UPDATE standings SET score = 99")
    back_up(table.url, tmp_path / "copy.db", lambda *_: None)
    restore(url := f"sqlite:///{tmp_path / 'new.db'}", tmp_path / "copy.db", lambda *_: None)
    with table_on(url) as restored:
        assert await whole_board(restored, "wins", "week") == [(1, 1, 1, 0)]


async def test_a_count_that_missed_an_ending_is_not_saved(table):
    database = table.service.database
    await win(table, 1)
    counts = await database.read(lambda db: counting._count_some(db, table.now, 1, 10))
    await win(table, 1)
    assert await database.write(lambda db: standings.save(db, counts)) == 0
    assert await whole_board(table, "wins", "all") == [(1, 1, 2, 0)]


@on_postgresql
async def test_a_board_waits_a_moment_for_a_member_who_is_locked(table, monkeypatch):
    await win(table, 1)
    with table.engine.connect() as other:
        other.exec_driver_sql("SELECT 1 FROM members FOR UPDATE")
        monkeypatch.setattr(asyncio, "sleep", lambda _: asyncio.to_thread(other.rollback))
        assert await whole_board(table, "wins", "all") == [(1, 1, 1, 0)]


async def fill(table, members, wins_each):
    """More members, each rated lower than the last."""
    first = len(query(table.url, "SELECT 1 FROM members")) + 1
    people = range(first, first + members)
    won = [(player * 1000 + n, player) for player in people for n in range(wins_each)]
    result = {
        "scope": 1,
        "at": table.now,
        "won": True,
        "preset": "classic",
        "guesses": 5,
        "solves": "5",
    }
    with table.engine.begin() as db:
        db.exec_driver_sql("BEGIN") if table.engine.name == "sqlite" else None
        rated = [{"scope": 1, "player": p, "name": "P", "mu": 50 - p / 40} for p in people]
        db.execute(tables.members.insert(), rated)
        games = [{"id": game, "scope": 1, "shard_key": 0, "state": ""} for game, _player in won]
        db.execute(tables.games.insert(), games)
        db.execute(tables.results.insert(), [result | {"game": g, "player": p} for g, p in won])
    await counting.recount(table.service, 1)


async def test_places_past_the_last_are_neither_listed_nor_counted(table, monkeypatch):
    monkeypatch.setattr(leaderboards, "PLACES", 2 * LINES_A_PAGE)
    await fill(table, 50, 1)
    last_page = await leaders(table.service, request(0, 1, 50), "rating", "all", 99)
    assert (last_page.page, last_page.pages, last_page.shown[-1].place) == (1, 2, 20)
    assert (last_page.own.place, last_page.own.tally.score) == (21, 1950)


@on_sqlite
async def test_a_page_is_no_more_work_in_a_larger_server(table, monkeypatch):
    monkeypatch.setattr(leaderboards, "PLACES", 50)
    steps = []

    @event.listens_for(table.engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    work = []
    for members, wins_each in (100, 2), (900, 20):
        await fill(table, members, wins_each)
        steps.clear()
        for board in ("rating", "all"), ("wins", "week"), ("daily", "all"):
            await leaders(table.service, request(0, 1, 100), *board, 2)
        work.append(len(steps))
    assert 0 < work[1] < 1.2 * work[0]
