"""Run whole transactions without stalling the event loop, and answer once they are on disk."""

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
STALLED_AFTER = 5.0
"""Seconds past its patience at which a job that has begun is given up on."""
MAX_WAITING = 1000


class Unavailable(Refusal):
    """The database is locked, full, down or overrun. Nothing was half written."""


@dataclass(slots=True, eq=False)
class _Job:
    work: Callable[[Connection], Any]
    expires: float
    done: asyncio.Future[Any]
    value: Any = None
    error: BaseException | None = None

    def run(self, connection: Connection) -> None:
        try:
            if time.monotonic() > self.expires:
                raise Unavailable
            self.value, self.error = self.work(connection), None
        except Refusal as refusal:
            self.error = refusal

    def answer(self, error: BaseException | None = None) -> None:
        if self.done.done():
            return
        if error := error or self.error:
            self.done.set_exception(error)
        else:
            self.done.set_result(self.value)


class Database:
    """A job is a function of a connection, and may be run again if its transaction fails.

    A job that raises a Refusal keeps what it wrote, so it must only ever write whole games.
    Any other error undoes the job.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reads = _Lane(engine, writing=False, width=2)
        # SQLite has one writer, so jobs that wait together share one commit. PostgreSQL
        # groups commits itself, and batches there could deadlock with another process's.
        if engine.name == "sqlite":
            self._writes = _Lane(engine, writing=True, width=1, batch=64)
        else:
            self._writes = _Lane(engine, writing=True, width=4)

    @property
    def waiting(self) -> int:
        return len(self._writes.jobs) + len(self._reads.jobs)

    async def read(self, work: Callable[[Connection], T], expires: float | None = None) -> T:
        return await self._reads.submit(work, expires)

    async def write(self, work: Callable[[Connection], T], expires: float | None = None) -> T:
        """`expires` is a monotonic time after which the job is refused unrun."""
        return await self._writes.submit(work, expires)

    def close(self) -> None:
        self._writes.threads.shutdown()
        self._reads.threads.shutdown()
        self._engine.dispose()


class _Lane:
    """A bounded queue of jobs, served by up to `width` transactions at a time."""

    def __init__(self, engine: Engine, writing: bool, width: int, batch: int = 1) -> None:
        self.jobs: deque[_Job] = deque()
        self.threads = ThreadPoolExecutor(width, "database")
        self._engine, self._writing, self._idle, self._batch = engine, writing, width, batch
        self._serving: set[asyncio.Task[None]] = set()
        self._begun: set[_Job] = set()
        self._watch: asyncio.TimerHandle | None = None
        self._complained_at = -float("inf")

    async def submit(self, work: Callable[[Connection], T], expires: float | None) -> T:
        if len(self.jobs) >= MAX_WAITING:
            raise Unavailable
        loop = asyncio.get_running_loop()
        job = _Job(work, expires or time.monotonic() + PATIENCE, loop.create_future())
        self.jobs.append(job)
        self._watch = self._watch or loop.call_later(0.25, self._give_up_on_overdue)
        if self._idle:
            self._idle -= 1
            self._serving.add(task := asyncio.create_task(self._serve()))
            task.add_done_callback(self._serving.discard)
        value: T = await job.done
        return value

    def _give_up_on_overdue(self) -> None:
        """A database that hangs reports no error, and holds its threads for as long as it likes."""
        now = time.monotonic()
        while self.jobs and self.jobs[0].expires < now:
            self.jobs.popleft().answer(Unavailable())
        for job in self._begun:
            if job.expires + STALLED_AFTER < now:
                self._complain("it does not answer")
                job.answer(Unavailable())
        self._watch = None
        if self.jobs or self._begun:
            self._watch = asyncio.get_running_loop().call_later(0.25, self._give_up_on_overdue)

    async def _serve(self) -> None:
        try:
            while self.jobs:
                now = time.monotonic()
                batch = [self.jobs.popleft() for _ in range(min(self._batch, len(self.jobs)))]
                # No point in waiting for a lock on behalf of jobs that are already too late.
                if any(job.expires > now for job in batch):
                    self._begun.update(batch)
                    await self._attempt(batch)
                    self._begun.difference_update(batch)
                for job in batch:
                    job.answer(Unavailable())
        finally:
            self._idle += 1

    async def _attempt(self, jobs: list[_Job], reconnect: bool = True) -> None:
        try:
            await self._transact(jobs)
        except (OperationalError, InterfaceError, InternalError) as error:
            # A failed commit has no statement, and may have been carried out all the same.
            if error.connection_invalidated and error.statement and reconnect:
                # The server restarted while this connection lay in the pool.
                await self._attempt(jobs, reconnect=False)
            else:
                self._complain(reason(error))
        except Exception as error:
            if len(jobs) == 1:
                jobs[0].answer(_without_data(error))
                return
            # One job's fault must not cost the others their moves.
            for job in jobs:
                await self._attempt([job])
        else:
            for job in jobs:
                job.answer()

    async def _transact(self, jobs: list[_Job]) -> None:
        def begin() -> Connection:
            connection = self._engine.connect()
            try:
                if self._writing:
                    begin_writing(connection)
            except BaseException:
                connection.close()
                raise
            return connection

        def whole() -> None:
            with begin() as connection:
                for job in jobs:
                    job.run(connection)
                if not any(job.done.done() for job in jobs):  # else it was told "try again"
                    connection.commit()

        in_thread = asyncio.get_running_loop().run_in_executor
        if self._batch == 1:
            await in_thread(self.threads, whole)
            return
        # SQLite waits only for its lock and its commit. The statements between take
        # microseconds, and from a thread each would cost more than that in taking back the GIL.
        connection = await in_thread(self.threads, begin)
        try:
            for job in jobs:
                job.run(connection)
            await asyncio.shield(in_thread(self.threads, connection.commit))
        finally:
            self.threads.submit(connection.close)

    def _complain(self, cause: str) -> None:
        if time.monotonic() - self._complained_at > 30:
            self._complained_at = time.monotonic()
            log.warning("The database is unavailable: %s", cause)


def _without_data(error: Exception) -> Exception:
    if isinstance(error, DBAPIError):
        return RuntimeError(f"{reason(error)} in: {error.statement}")
    return error
