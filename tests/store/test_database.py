import asyncio
import threading
import time
from functools import partial

import pytest

from bot.core.refusal import Refusal
from bot.store import events
from bot.store.engine import database as limits
from bot.store.engine import opening
from bot.store.engine.database import Database, Unavailable
from bot.store.engine.opening import begin_writing, open_engine
from tests.playing import query


@pytest.fixture
def database(database_url, patient_database):
    database = Database(open_engine(database_url))
    yield database
    database.close()


@pytest.fixture
def patient_locks(monkeypatch):
    monkeypatch.setattr(opening, "LOCK_WAIT_MS", 30_000)


def in_turn(db, works):
    outcomes = []
    for work in works:
        try:
            outcomes.append(work(db))
        except Refusal as refusal:
            outcomes.append(refusal)
    return outcomes


@pytest.fixture(params=["alone", "grouped"])
def write(request, database):
    def grouped(work, expires=None):
        return database.submit(in_turn, work, expires)

    return database.write if request.param == "alone" else grouped


def claim(db, event):
    return bool(events.claim(db, [event]))


def stored(database_url):
    return [row.id for row in query(database_url, "SELECT id FROM events ORDER BY id")]


async def test_a_faulty_job_is_undone_and_costs_its_neighbours_nothing(write, database_url):
    def job(n, db):
        claim(db, n)
        if n == 3:
            raise KeyError(n)
        if n == 4:
            raise Refusal
        return n

    jobs = (write(partial(job, n), time.monotonic() + 60) for n in range(1, 7))
    answers = await asyncio.gather(*jobs, return_exceptions=True)
    assert [type(answer) for answer in answers] == [int, int, KeyError, Refusal, int, int]
    assert stored(database_url) == [1, 2, 4, 5, 6]


async def test_work_that_waited_too_long_is_not_stored(write, database_url):
    with pytest.raises(Unavailable):
        await write(lambda db: claim(db, 1), expires=time.monotonic() - 1)
    assert stored(database_url) == []


async def test_the_queue_is_bounded_and_then_recovers(database, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING", 5)
    gate, later = threading.Event(), time.monotonic() + 60
    jobs = [asyncio.create_task(database.write(lambda db: gate.wait(), later)) for _ in range(20)]
    await asyncio.sleep(0)
    waiting = database.waiting
    gate.set()
    answers = await asyncio.gather(*jobs, return_exceptions=True)
    assert waiting == 5 and answers[0] is True and isinstance(answers[-1], Unavailable)
    assert await database.write(lambda db: claim(db, 1))


async def test_a_failed_statement_does_not_quote_its_values(write):
    def twice(db):
        for _ in range(2):
            db.execute(events.events.insert(), {"id": 424242})

    with pytest.raises(RuntimeError, match="INSERT INTO events") as failure:
        await write(twice)
    assert "424242" not in str(failure.value) and failure.value.__context__ is None


async def test_old_events_are_forgotten(database, database_url):
    minute = 60_000 << 22
    for event in (minute, 19 * minute, 20 * minute):
        await database.write(partial(claim, event=event))
    await database.write(events.prune)
    assert stored(database_url) == [19 * minute, 20 * minute]


@pytest.mark.parametrize("database_kind", ["postgresql"])
async def test_a_hung_database_gets_try_again_and_stores_nothing_late(
    write, database_url, monkeypatch
):
    monkeypatch.setattr(limits, "QUEUE_PATIENCE", 1.5)
    monkeypatch.setattr(limits, "STALLED_AFTER", 0)
    thaw = threading.Event()

    def hang(n, db):
        claim(db, n)
        thaw.wait(30)

    jobs = (write(partial(hang, n)) for n in range(1, 9))
    answers = await asyncio.gather(*jobs, return_exceptions=True)
    thaw.set()
    assert [type(answer) for answer in answers] == [Unavailable] * 8
    assert await write(lambda db: claim(db, 1), time.monotonic() + 30)
    assert stored(database_url) == [1]


@pytest.mark.parametrize("database_kind", ["sqlite"])
async def test_a_write_waits_out_a_lock_without_holding_up_the_event_loop(
    patient_locks, database, database_url
):
    await database.write(lambda db: claim(db, 1))
    engine = open_engine(database_url, migrate=False)
    with engine.connect() as other:
        begin_writing(other)
        waiting = asyncio.create_task(database.write(lambda db: claim(db, 2)))
        await asyncio.sleep(0.05)
        assert not waiting.done()
    engine.dispose()
    assert await waiting and stored(database_url) == [1, 2]


async def test_a_read_sees_one_moment(database, database_url):
    def twice(db):
        first = db.execute(events.events.select()).all()
        query(database_url, "INSERT INTO events VALUES (2)")
        return first, db.execute(events.events.select()).all()

    await database.write(partial(claim, event=1))
    assert await database.read(twice) == ([(1,)], [(1,)])


async def test_no_job_runs_on_the_event_loop(database, write):
    for run in (database.read, write):
        assert await run(lambda db: threading.current_thread()) is not threading.current_thread()
