"""The statements that every game runs, at a fraction of SQLAlchemy's usual cost."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Select, TextClause
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Row = Sequence[Any]
Values = Mapping[str, Any]

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """Compiled once, and handed straight to the driver. For numbers and text only."""

    def __init__(self, statement: Select[Any] | TextClause) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, Values]] = {}

    def all(self, db: Connection, values: Values) -> Sequence[Row]:
        rows: Sequence[Row] = self._execute(db, [values]).fetchall()
        return rows

    def first(self, db: Connection, values: Values) -> Row | None:
        rows = self.all(db, values)
        return rows[0] if rows else None

    def change(self, db: Connection, *values: Values) -> int:
        """Runs once for each set of values, and returns the number of rows changed."""
        return int(self._execute(db, values).rowcount)

    def _execute(self, db: Connection, values: Sequence[Values]) -> Any:
        kind = db.dialect.name
        if kind not in self._compiled:
            compiled = self._statement.compile(dialect=_SQLITE if kind == "sqlite" else db.dialect)
            self._compiled[kind] = str(compiled), compiled.params or {}
        sql, defaults = self._compiled[kind]
        if not db.in_transaction():
            db.begin()  # or SQLAlchemy would see nothing to commit
        try:
            cursor = db.connection.cursor()
            if len(values) == 1:
                cursor.execute(sql, {**defaults, **values[0]})
            else:
                cursor.executemany(sql, [{**defaults, **each} for each in values])
        except db.dialect.loaded_dbapi.Error as error:
            raise driver_error(db, error, sql) from None
        return cursor


def driver_error(db: Connection, error: Any, sql: str) -> Exception:
    """What SQLAlchemy would have raised, and done to its pool, had it run the statement."""
    dialect = db.dialect
    if lost := db.invalidated or dialect.is_disconnect(error, db.connection, None):
        db.invalidate()
        db.engine.dispose()  # the pool's other connections were lost with this one
    base = dialect.loaded_dbapi.Error
    wrapped: Exception = DBAPIError.instance(sql, None, error, base, connection_invalidated=lost)
    return wrapped


def array(numbers: Sequence[int]) -> str:
    """A PostgreSQL array as text, which costs less than the driver's way with a list."""
    return "{" + ",".join(map(str, numbers)) + "}"
