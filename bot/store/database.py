"""Run whole transactions without stalling the event loop, and answer once they are on disk."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection, Engine

from .batch import send_before_other_statements
from .lane import Ahead, Lane
from .transactions import Alone, PostgreSQLBatches, SQLiteBatches

T = TypeVar("T")


class Database:
    """A job is a function of a connection, and may be run again if its transaction fails.

    A job that raises a Refusal keeps what it wrote, so it must only ever write whole games.
    Any other error undoes the job.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reads: Lane = Alone(engine, width=2)
        if engine.name == "sqlite":
            self._writes: Lane = SQLiteBatches(engine)
            self._moves: Lane = self._writes
        else:
            send_before_other_statements(engine)
            self._writes = Alone(engine, width=4)
            self._moves = PostgreSQLBatches(engine, fallback=self._writes)
        self._lanes = dict.fromkeys((self._moves, self._writes, self._reads))

    @property
    def waiting(self) -> int:
        return sum(len(lane.jobs) for lane in self._lanes)

    async def read(self, work: Callable[[Connection], T], expires: float | None = None) -> T:
        return await self._reads.submit(work, expires)

    async def write(
        self,
        work: Callable[[Connection], T],
        expires: float | None = None,
        ahead: Ahead | None = None,
    ) -> T:
        """`expires` is a monotonic time after which the job is refused unrun.

        Give `ahead` for a short job on one game, which may then share its round trips.
        """
        return await (self._writes if ahead is None else self._moves).submit(work, expires, ahead)

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()
        self._engine.dispose()
