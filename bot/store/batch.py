"""Let the jobs that share a PostgreSQL transaction share its round trips too.

What they will look up is read ahead, and writes that return nothing are sent together. A job
cannot tell: what was not read ahead is asked for as usual, after the waiting writes are sent.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, event

from .prepared import Prepared, Row, Values, driver_error


class Batch:
    def __init__(self, db: Connection) -> None:
        self.claimed: set[int] = set()
        """Events that were claimed for jobs that have yet to run."""
        self.live: dict[int, Row] = {}
        """By channel, the locked rows of live games that no job has looked at yet."""
        self._db = db
        self._unsent: dict[Prepared, list[Values]] = {}
        self._games: set[int] = set()

    def queue(self, statement: Prepared, values: Values, game: int | None) -> None:
        # Grouping by statement reorders writes, and two saves of one game must keep their order.
        if game in self._games:
            self.send()
        if game is not None:
            self._games.add(game)
        self._unsent.setdefault(statement, []).append(values)

    def send(self) -> None:
        """A Prepared read of what a waiting write may change has to call this first."""
        if not self._unsent:
            return
        db, unsent = self._db, self._unsent
        self._unsent, self._games = {}, set()
        driver: Any = db.connection.driver_connection
        try:
            with driver.pipeline():
                for statement, values in unsent.items():
                    statement.change(db, *values)
        except db.dialect.loaded_dbapi.Error as error:
            raise driver_error(db, error, "a batch of writes") from None


def current(db: Connection) -> Batch | None:
    batch: Batch | None = db.info.get("batch")
    return batch


def write(db: Connection, statement: Prepared, values: Values, game: int | None = None) -> None:
    """Run it now or, in a batch, with the others. `game` names the game that it saves."""
    if batch := current(db):
        batch.queue(statement, values, game)
    else:
        statement.change(db, values)


@contextmanager
def batching(db: Connection) -> Iterator[Batch]:
    info = db.info
    info["batch"] = batch = Batch(db)
    try:
        yield batch
        batch.send()
    finally:
        info.pop("batch", None)


def send_before_other_statements(engine: Engine) -> None:
    @event.listens_for(engine, "before_execute")
    def send(db: Connection, *_statement: object) -> None:
        if batch := current(db):
            batch.send()
