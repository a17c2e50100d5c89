"""A bounded queue of database jobs, each of which is answered whatever the database does."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError

from bot.core.refusal import Refusal

from .opening import reason

log = logging.getLogger(__name__)
T = TypeVar("T")

PATIENCE = 1.5
"""Seconds that a job may wait for its turn and its locks."""
STALLED_AFTER = 5.0
"""Seconds past its patience at which a job that has begun is given up on."""
MAX_WAITING = 1000


class Unavailable(Refusal):
    """The database is locked, full, down or overrun. Nothing was half written."""


class Ahead(NamedTuple):
    """The event that a job will claim, and the channel whose live game it will lock."""

    event: int | None = None
    channel: int | None = None


@dataclass(slots=True, eq=False)
class Job:
    work: Callable[[Connection], Any]
    expires: float
    ahead: Ahead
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


class Lane(ABC):
    """Serves up to `width` transactions at a time, of up to `batch` jobs each."""

    def __init__(self, engine: Engine, width: int = 1, batch: int = 1) -> None:
        self.jobs: deque[Job] = deque()
        self._threads = ThreadPoolExecutor(width, "database")
        self._engine, self._idle, self._batch = engine, width, batch
        self._serving: set[asyncio.Task[None]] = set()
        self._begun: set[Job] = set()
        self._watch: asyncio.TimerHandle | None = None
        self._complained_at = -float("inf")

    async def submit(
        self, work: Callable[[Connection], T], expires: float | None, ahead: Ahead | None = None
    ) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.take(Job(work, expires or time.monotonic() + PATIENCE, ahead or Ahead(), done))
        return await done

    def take(self, job: Job) -> None:
        if len(self.jobs) >= MAX_WAITING:
            job.answer(Unavailable())
            return
        self.jobs.append(job)
        loop = asyncio.get_running_loop()
        self._watch = self._watch or loop.call_later(0.25, self._give_up_on_overdue)
        if self._idle:
            self._idle -= 1
            self._serving.add(task := asyncio.create_task(self._serve()))
            task.add_done_callback(self._serving.discard)

    def close(self) -> None:
        self._threads.shutdown()

    @abstractmethod
    async def _transact(self, jobs: list[Job]) -> None:
        """Run the jobs and commit, or raise."""

    async def _separate(self, jobs: list[Job], error: Exception) -> None:
        """One job's fault must not cost the others their moves."""
        if len(jobs) == 1:
            jobs[0].answer(_without_data(error))
            return
        for job in jobs:
            await self._attempt([job])

    def _in_thread(self, work: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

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
                else:
                    _refuse(batch)
        finally:
            self._idle += 1

    async def _attempt(self, jobs: list[Job], reconnect: bool = True) -> None:
        try:
            await self._transact(jobs)
        except (OperationalError, InterfaceError, InternalError) as error:
            # A failed commit has no statement, and may have been carried out all the same.
            if error.connection_invalidated and error.statement and reconnect:
                # The server restarted while this connection lay in the pool.
                await self._attempt(jobs, reconnect=False)
            else:
                self._complain(reason(error))
                _refuse(jobs)
        except Exception as error:
            await self._separate(jobs, error)
        else:
            for job in jobs:
                job.answer()

    def _complain(self, cause: str) -> None:
        if time.monotonic() - self._complained_at > 30:
            self._complained_at = time.monotonic()
            log.warning("The database is unavailable: %s", cause)


def _refuse(jobs: list[Job]) -> None:
    for job in jobs:
        job.answer(Unavailable())


def _without_data(error: Exception) -> Exception:
    if isinstance(error, DBAPIError):
        return RuntimeError(f"{reason(error)} in: {error.statement}")
    return error
