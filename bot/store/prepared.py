"""The statements that every game runs, at a tenth of the usual cost on SQLite."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Select, TextClause, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """Compiled once, and on SQLite handed straight to the driver. For numbers and text only.

    On PostgreSQL the round trip costs more than SQLAlchemy does, so nothing is bypassed there.
    """

    def __init__(self, statement: Select[Any] | Update | TextClause) -> None:
        self._statement = statement
        compiled = statement.compile(dialect=_SQLITE)
        self._sql, self._defaults = str(compiled), dict(compiled.params)

    def first(self, db: Connection, values: Mapping[str, Any]) -> Sequence[Any] | None:
        rows = self._execute(db, values).fetchall()
        return rows[0] if rows else None

    def change(self, db: Connection, values: Mapping[str, Any]) -> int:
        """Returns the number of rows changed."""
        return int(self._execute(db, values).rowcount)

    def _execute(self, db: Connection, values: Mapping[str, Any]) -> Any:
        driver = db.connection.driver_connection
        if not isinstance(driver, sqlite3.Connection):
            return db.execute(self._statement, values)
        try:
            return driver.execute(self._sql, {**self._defaults, **values})
        except sqlite3.Error as error:
            raise DBAPIError.instance(self._sql, None, error, sqlite3.Error) from None
