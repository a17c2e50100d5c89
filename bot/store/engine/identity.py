"""Tell which database a SQLite file is a copy of, and how recent its contents are."""

import secrets
import zlib
from typing import NamedTuple

from sqlalchemy import Connection

from ..events import made_at

_GAMES_COMPARED = 1000
_MARKS = 2**31 - 1  # what fits in the header, less the 0 of an unmarked file


class Identity(NamedTuple):
    """What a database has in common with its backups, and with whatever is restored from them."""

    mark: int | None
    """A number for the database, kept in the file's header to outlast the erasure of all games."""
    oldest_games: frozenset[int] = frozenset()
    """The ids of its first games, which outlast the header, as in a move to PostgreSQL and back."""
    last_move: float = 0
    """When it was last played on, by Discord's clock."""

    def matches(self, other: "Identity") -> bool:
        """Whether both are known to be the same database, perhaps at different times."""
        marked_alike = self.mark is not None and self.mark == other.mark
        return marked_alike or self == other or not self.oldest_games.isdisjoint(other.oldest_games)


def read(db: Connection) -> Identity:
    """Read the identity of a file of any format. An unmarked one goes by its oldest game."""
    oldest = f"SELECT id FROM games NOT INDEXED ORDER BY id LIMIT {_GAMES_COMPARED}"
    games: list[int] = list(db.exec_driver_sql(oldest).scalars())
    implied = zlib.crc32(str(games[0]).encode()) % _MARKS + 1 if games else None
    event = db.exec_driver_sql("SELECT max(id) FROM events").scalar() or 0
    return Identity(_mark(db) or implied, frozenset(games), made_at(event))


def settle(db: Connection) -> None:
    """Mark a database that has no mark yet, so that it matches the backups made until now."""
    if not _mark(db):
        _set_mark(db, read(db).mark or secrets.randbelow(_MARKS) + 1)


def inherit(target: Connection, source: Connection) -> None:
    """Make `target` the same database as `source`, as part of its open transaction."""
    if mark := read(source).mark:
        _set_mark(target, mark)


def _mark(db: Connection) -> int:
    return int(db.exec_driver_sql("PRAGMA user_version").scalar_one())


def _set_mark(db: Connection, mark: int) -> None:
    db.exec_driver_sql(f"PRAGMA user_version = {mark:d}")
