"""Run whole transactions off the event loop, and answer only once they are on disk."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError

from bot.core.refusal import Refusal

from .opening import begin_writing, reason

log = logging.getLogger(__name__)
T = TypeVar("T")

PATIENCE = 1.5
"""Seconds that a job may wait for its turn and its locks."""
MAX_WAITING = 1000


class Unavailable(Refusal):
    """The database is locked, full, down or overrun. Nothing was half written."""


@dataclass(slots=True)
class _Job:
    work: Callable[[Connection], Any]
    expires: float
    done: asyncio.Future[Any]
    value: Any = None
    error: Exception | None = None


class _Lane:
    """A bounded queue of jobs, and the threads that take them a batch at a time."""

    def __init__(self, run: Callable[[list[_Job]], None], threads: int, batch: int) -> None:
        self.jobs: deque[_Job] = deque()
        self.pool = ThreadPoolExecutor(threads, "database")
        self._run, self._idle, self._batch = run, threads, batch

    async def submit(self, work: Callable[[Connection], T], expires: float | None) -> T:
        if len(self.jobs) >= MAX_WAITING:
            raise Unavailable
        loop = asyncio.get_running_loop()
        job = _Job(work, expires or time.monotonic() + PATIENCE, loop.create_future())
        self.jobs.append(job)
        self._start(loop)
        value: T = await job.done
        return value

    def _start(self, loop: asyncio.AbstractEventLoop) -> None:
        now = time.monotonic()
        while self.jobs and self.jobs[0].expires < now:
            _answer(self.jobs.popleft(), Unavailable())
        if not self._idle or not self.jobs:
            return
        self._idle -= 1
        batch = [self.jobs.popleft() for _ in range(min(self._batch, len(self.jobs)))]

        def finish(ran: asyncio.Future[None]) -> None:
            self._idle += 1
            self._start(loop)
            for job in batch:
                _answer(job, ran.exception() or job.error)

        loop.run_in_executor(self.pool, self._run, batch).add_done_callback(finish)


def _answer(job: _Job, error: BaseException | None) -> None:
    if job.done.cancelled():
        return
    if error:
        job.done.set_exception(error)
    else:
        job.done.set_result(job.value)


class Database:
    """A job is a function of a connection, and may be run again if its transaction fails.

    A job that raises a Refusal keeps what it wrote, so it must only ever write whole games.
    Any other error undoes the job.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._complained_at = -float("inf")
        # SQLite has one writer, so jobs that wait together share one commit. PostgreSQL
        # groups commits itself, and batches there could deadlock with another process's.
        threads, batch = (1, 64) if engine.name == "sqlite" else (4, 1)
        self._writes = _Lane(lambda jobs: self._run(jobs, writing=True), threads, batch)
        self._reads = _Lane(lambda jobs: self._run(jobs, writing=False), 2, 1)

    @property
    def waiting(self) -> int:
        return len(self._writes.jobs) + len(self._reads.jobs)

    async def read(self, work: Callable[[Connection], T], expires: float | None = None) -> T:
        return await self._reads.submit(work, expires)

    async def write(self, work: Callable[[Connection], T], expires: float | None = None) -> T:
        """`expires` is a monotonic time after which the job is refused unrun."""
        return await self._writes.submit(work, expires)

    def close(self) -> None:
        self._writes.pool.shutdown()
        self._reads.pool.shutdown()
        self._engine.dispose()

    def _run(self, jobs: list[_Job], writing: bool, reconnect: bool = True) -> None:
        committing = False
        try:
            with self._engine.connect() as connection:
                if writing:
                    begin_writing(connection)
                for job in jobs:
                    try:
                        if time.monotonic() > job.expires:
                            raise Unavailable
                        job.value, job.error = job.work(connection), None
                    except Refusal as refusal:
                        job.error = refusal
                committing = True
                connection.commit()
        except (OperationalError, InterfaceError, InternalError) as error:
            if error.connection_invalidated and reconnect and not committing:
                # The server restarted while this connection sat in the pool.
                self._run(jobs, writing, reconnect=False)
                return
            self._complain(error)
            for job in jobs:
                job.error = Unavailable()
        except Exception as error:
            if len(jobs) == 1:
                jobs[0].error = _without_data(error)
                return
            # One job's fault must not cost the others their moves.
            for job in jobs:
                self._run([job], writing)

    def _complain(self, error: DBAPIError) -> None:
        if time.monotonic() - self._complained_at > 30:
            self._complained_at = time.monotonic()
            log.warning("The database is unavailable: %s", reason(error))


def _without_data(error: Exception) -> Exception:
    if isinstance(error, DBAPIError):
        return RuntimeError(f"{reason(error)} in: {error.statement}")
    return error
