"""Reads that grow with a record never keep a game waiting, nor one person another."""

import asyncio
import json
import threading
from dataclasses import replace
from types import SimpleNamespace

from bot.core.game import Place
from bot.service.base import SLOW_TURNS_A_SCOPE, SLOW_TURNS_EACH, StillLooking
from bot.service.games import finding, play
from bot.service.records import leaderboards
from bot.service.records.stats import Stats, stats_of
from bot.service.server import privacy

from .table import on_sqlite, request

pytestmark = on_sqlite


async def test_play_goes_on_while_every_slow_read_waits(table):
    service, go_on = table.service, threading.Event()
    await table.start(1)
    slow = [
        asyncio.create_task(work)
        for person in range(1, 11)
        for work in (
            service.database.read_slowly(lambda db: go_on.wait(30)),
            stats_of(service, request(0, 1, person), person),
            leaderboards.leaders(service, request(0, 1, person), "wins", "all", 0),
            privacy.export(service, request(0, 1, 100 + person)),
        )
    ]
    try:
        await table.guess(1)
        assert (await finding.look(service, request(0, 1))).view.board.rows_of(1)
        assert not any(task.done() for task in slow)
    finally:
        go_on.set()
    await asyncio.gather(*slow)


async def test_one_person_cannot_fill_the_queue(table):
    asked = [privacy.export(table.service, request(0, 1, person)) for person in [1] * 100 + [2]]
    *greedy, other = await asyncio.gather(*asked, return_exceptions=True)
    assert sum(not isinstance(answer, StillLooking) for answer in greedy) == SLOW_TURNS_EACH
    assert json.loads(other)["user_id"] == "2"
    assert await privacy.export(table.service, request(0, 1)) == greedy[0]


async def test_one_server_cannot_fill_the_queue(table):
    crowd = [request(0, 1, person) for person in range(1, SLOW_TURNS_A_SCOPE + 50)]
    elsewhere = replace(request(0, 2, 9999), place=Place(2, 2, 2))
    asked = (stats_of(table.service, each, 1) for each in (*crowd, elsewhere))
    *answers, other = await asyncio.gather(*asked, return_exceptions=True)
    assert sum(isinstance(answer, Stats) for answer in answers) == SLOW_TURNS_A_SCOPE
    assert other.games == 0


async def test_a_long_record_is_exported_whole_and_off_the_event_loop(table, monkeypatch):
    threads, dumps = set(), json.dumps

    def spy(*args, **options):
        threads.add(threading.current_thread())
        return dumps(*args, **options)

    monkeypatch.setattr(privacy, "_AT_A_TIME", 3)
    await table.start(*range(1, 8))
    for channel in range(1, 8):
        await table.guess(channel)
        await play.act(table.service, request(5000 + channel, channel), play.Order("give_up"))
    monkeypatch.setattr(privacy, "json", SimpleNamespace(dumps=spy))
    data = json.loads(await privacy.export(table.service, request(0, 1)))
    assert threads and threading.current_thread() not in threads
    ids = [str(n) for n in range(1, 8)]
    assert [game["id"] for game in data["games"]] == [row["game"] for row in data["results"]] == ids
