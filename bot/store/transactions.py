"""The three ways in which a lane turns its jobs into transactions."""

import asyncio
import time
from dataclasses import dataclass

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

from . import events, games
from .batch import batching
from .lane import Job, Lane, Unavailable
from .opening import LOCK_WAIT_MS, begin_writing, reason

BATCH = 64
BATCH_LOCK_WAIT_MS = 100
SLOW_BATCH = 0.75
"""Seconds after which no more jobs wait behind a batch: half their patience."""
_LOCK_TIMEOUT, _DEADLOCK = "55P03", "40P01"


class Alone(Lane):
    """Each job has a transaction of its own, in a thread."""

    async def _transact(self, jobs: list[Job]) -> None:
        await self._in_thread(self._run, *jobs)

    def _run(self, job: Job) -> None:
        with self._engine.connect() as db:
            job.run(db)
            _commit(db, [job])


class SQLiteBatches(Lane):
    """SQLite has one writer, so jobs that wait together share one commit."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, batch=BATCH)
        self._db: Connection | None = None

    def close(self) -> None:
        super().close()
        if self._db:
            self._db.close()

    async def _transact(self, jobs: list[Job]) -> None:
        # Only the commit waits, for the disk. The statements before it take microseconds, and
        # from a thread each would cost more than that in taking back the GIL.
        db = self._db = self._db or await self._in_thread(self._connect)
        try:
            await self._lock(db)
            for job in jobs:
                job.run(db)
            await asyncio.shield(self._in_thread(db.commit))
        except Exception:
            await self._in_thread(self._undo, db)
            raise

    def _connect(self) -> Connection:
        db = self._engine.connect()
        db.detach()  # the pool's connections wait for locks, and this one must not
        db.exec_driver_sql("PRAGMA busy_timeout = 0")
        return db

    async def _lock(self, db: Connection) -> None:
        give_up = time.monotonic() + LOCK_WAIT_MS / 1000
        while True:
            try:
                return begin_writing(db)
            except OperationalError as error:
                if "locked" not in reason(error) or time.monotonic() > give_up:
                    raise
            await asyncio.sleep(0.005)

    def _undo(self, db: Connection) -> None:
        db.rollback()
        db.connection.rollback()  # which SQLAlchemy leaves out after a failed commit


@dataclass
class _Locked(Exception):
    """The game in this channel is locked by another transaction."""

    channel: int | None


class PostgreSQLBatches(Lane):
    """Jobs that wait together share one commit and most of their round trips.

    A batch that waits holds up every game. So jobs that meet a lock, a fault or a stalled batch
    go to `fallback`, where each has a transaction of its own.
    """

    def __init__(self, engine: Engine, fallback: Lane) -> None:
        super().__init__(engine, batch=BATCH)
        self._fallback = fallback

    async def _transact(self, jobs: list[Job]) -> None:
        running = self._in_thread(self._run, jobs)
        await asyncio.wait([running], timeout=SLOW_BATCH)
        while not running.done():
            while self.jobs:
                self._fallback.take(self.jobs.popleft())
            await asyncio.wait([running], timeout=0.02)
        running.result()

    async def _separate(self, jobs: list[Job], error: Exception) -> None:
        locked = error.channel if isinstance(error, _Locked) else None
        others = []
        for job in jobs:
            if job.done.done():
                continue
            if locked in (None, job.ahead.channel):
                self._fallback.take(job)
            else:
                others.append(job)
        if others:
            await self._attempt(others)

    def _run(self, jobs: list[Job]) -> None:
        channel = None
        try:
            with self._engine.connect() as db:
                db.exec_driver_sql(f"SET LOCAL lock_timeout = {BATCH_LOCK_WAIT_MS}")
                with batching(db) as batch:
                    if claims := [job.ahead.event for job in jobs if job.ahead.event]:
                        batch.claimed = events.claim_all(db, claims)
                    if channels := [job.ahead.channel for job in jobs if job.ahead.channel]:
                        batch.live = games.lock_live(db, channels)
                    for job in jobs:
                        channel = job.ahead.channel
                        job.run(db)
                    channel = None
                _commit(db, jobs)
        except OperationalError as error:
            if getattr(error.orig, "sqlstate", None) in (_LOCK_TIMEOUT, _DEADLOCK):
                raise _Locked(channel) from None
            raise


def _commit(db: Connection, jobs: list[Job]) -> None:
    if any(job.done.done() for job in jobs):
        raise Unavailable  # one was told "try again", so its move must not be stored
    db.commit()
