"""Find what is damaged in a SQLite file. Each function returns the first fault, or None."""

from sqlalchemy import Connection, MetaData, Table
from sqlalchemy.exc import DBAPIError

from ..engine.opening import formats, is_damage, reason, stored_format
from ..tables import metadata, standings

# SQLite cannot tell that the last page of a long text was zeroed. No name has this many NULs.
_ZEROED = "\0" * 256
# The driver's error for garbled text has no code, so it is known by how it starts.
_UNDECODABLE = "Could not decode"


def anywhere(db: Connection) -> str | None:
    """The first fault in the file's rows or in its structure, or None."""
    return in_rows(db) or in_structure(db)


def in_rows(db: Connection) -> str | None:
    """The first fault found by reading every row that a restore would, or None."""
    tables, place = metadata, "its list of tables"
    try:
        if stored_format(db) != formats()[-1]:
            tables = MetaData()
            tables.reflect(db, only=lambda name, _: name in metadata.tables)
        for table in tables.sorted_tables:
            place = f"the table {table.name}"
            if table.name != standings.name and (fault := _in_table(db, table)):
                return f"{place} {fault}"
    except DBAPIError as error:
        if reason(error).startswith(_UNDECODABLE):  # Its message quotes the text.
            return f"{place} holds garbled text"
        if is_damage(error) or reason(error).startswith("no such"):
            return f"{place} cannot be read ({reason(error)})"
        raise
    return None


def in_structure(db: Connection) -> str | None:
    """The first fault in the indexes, the free pages or the foreign keys, or None."""
    try:
        found = str(db.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
        if found != "ok":
            return f"SQLite's integrity check fails ({found.splitlines()[-1]})"
        if orphan := db.exec_driver_sql("PRAGMA foreign_key_check").first():
            return f"a row of the table {orphan.table} belongs to no row of {orphan.parent}"
    except DBAPIError as error:
        if is_damage(error):
            return f"SQLite's integrity check fails ({reason(error)})"
        raise
    return None


def _in_table(db: Connection, table: Table) -> str | None:
    # SQLite keeps whatever it is given, but PostgreSQL would refuse text for a number.
    kinds = [column.type.python_type for column in table.columns]
    allowed = [(int | float if kind in (int, float) else kind) | None for kind in kinds]
    try:
        with db.execute(table.select()) as rows:
            for row in rows:
                if not all(map(isinstance, row, allowed)):
                    return "holds a value of the wrong type"
                if any(_ZEROED in value for value in row if type(value) is str):
                    return "holds text that is partly zeroed"
    except (TypeError, ValueError):
        return "holds a garbled date"
    return None
