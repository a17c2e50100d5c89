"""The database as a whole: copying it to and from a SQLite file, and examining it."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, func, select
from sqlalchemy.exc import SQLAlchemyError

from bot.store.opening import MIGRATIONS, DatabaseProblem, begin_writing, location, open_engine
from bot.store.tables import metadata

Progress = Callable[[int, int], None]
"""Called with the work done and the work in all."""

ROWS_AT_ONCE = 2_000
PAGES_AT_ONCE = 2_000


def back_up(url: str, file: Path, progress: Progress) -> str:
    """Write the database as of one moment to a new file, and say which database it was.

    Raises DatabaseProblem, and leaves either the whole file or none.
    """
    if os.path.lexists(file):
        raise DatabaseProblem(f"{file} already exists. Choose another name.")
    engine = open_engine(url, migrate=False)
    if _unmade(engine):
        raise DatabaseProblem(f"There is no database at {location(engine)}. Check DATABASE_URL.")
    with (
        _plain_errors(f"Cannot back up to {file}"),
        tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder,
        _connected(engine) as source,
    ):
        draft = Path(folder, "draft.db")
        draft.touch(0o600)  # It holds the secrets of live games.
        _begin_snapshot(source)
        if (revision := _revision(source)) is None:
            raise DatabaseProblem(f"The bot has stored nothing in {location(engine)}.")
        if isinstance(driver := source.connection.driver_connection, sqlite3.Connection):
            with closing(sqlite3.connect(draft)) as copy:
                driver.backup(
                    copy, pages=PAGES_AT_ONCE, progress=lambda _, left, n: progress(n - left, n)
                )
        else:
            with _connected(open_engine(_url(draft))) as target:
                if _revision(target) != revision:
                    raise DatabaseProblem(
                        f"{location(engine)} belongs to another version of the bot. "
                        "Back it up with the version that last ran on it."
                    )
                _load(source, target, progress)
        _publish(draft, file)
        return location(engine)


def restore(url: str, file: Path, progress: Progress) -> str:
    """Load a backup into an empty database, all or nothing, and say which database it was.

    Raises DatabaseProblem. The backup is only read.
    """
    with _plain_errors(f"Cannot restore {file}"), ExitStack() as stack:
        if not file.is_file():
            raise DatabaseProblem(f"There is no file {file}.")
        read_only = f"{file.resolve().as_uri()}?mode=ro"
        reader = create_engine("sqlite://", creator=lambda: sqlite3.connect(read_only, uri=True))
        source = stack.enter_context(_connected(reader))
        _begin_snapshot(source)
        if (revision := _revision(source)) is None:
            raise DatabaseProblem(f"{file} is not a backup of this bot.")
        _refuse_newer(revision, str(file))
        target = stack.enter_context(_connected(open_engine(url)))
        if revision != _revision(target):
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "copy.db")
            shutil.copyfile(file, copy)
            source = stack.enter_context(_connected(open_engine(_url(copy))))
        _load(source, target, progress)
        return location(target.engine)


def examine(url: str) -> str:
    """Say whether the bot could use a database, without making or migrating it."""
    engine = open_engine(url, migrate=False)
    place = location(engine)
    if engine.name == "sqlite" and not os.access(Path(place).parent, os.W_OK | os.X_OK):
        raise DatabaseProblem(f"The folder of {place} is missing or not writable.")
    if _unmade(engine):
        return f"{place} will be made at the first start."
    with _plain_errors(f"Cannot use the database at {place}"), _connected(engine) as connection:
        # The writes show that the bot may write, and are never committed.
        begin_writing(connection)
        if (revision := _revision(connection)) is None:
            connection.exec_driver_sql("CREATE TABLE write_test (id INTEGER)")
            return f"{place} will be set up at the first start."
        _refuse_newer(revision, place)
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    if revision != ScriptDirectory(MIGRATIONS).get_current_head():
        return f"{place} will be migrated at the next start."
    return f"{place} is writable and up to date."


def _unmade(engine: Engine) -> bool:
    """Whether connecting would make a new SQLite file."""
    return engine.name == "sqlite" and not os.path.lexists(location(engine))


def _refuse_newer(revision: str, place: str) -> None:
    if revision not in {step.revision for step in ScriptDirectory(MIGRATIONS).walk_revisions()}:
        raise DatabaseProblem(f"{place} was written by a newer version of the bot. Upgrade.")


def _url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


@contextmanager
def _plain_errors(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DatabaseProblem(f"{what}: {error.strerror or error}.") from None
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = " ".join(str(getattr(error, "orig", error)).partition("\n")[0].split())
        raise DatabaseProblem(f"{what}: {cause}.") from None


@contextmanager
def _connected(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _begin_snapshot(source: Connection) -> None:
    """Make every later read see the same moment, without holding up writers."""
    if source.dialect.name == "sqlite":
        source.exec_driver_sql("BEGIN")
    else:
        source.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)


def _load(source: Connection, target: Connection, progress: Progress) -> None:
    """Copy every row in one transaction, parents first."""
    tables = metadata.sorted_tables
    # Lock before looking, or a running bot could write between the check and the copy.
    begin_writing(target)
    if target.dialect.name == "postgresql":
        names = ", ".join(map(target.dialect.identifier_preparer.format_table, tables))
        target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
    if any(target.execute(table.select().limit(1)).first() for table in tables):
        raise DatabaseProblem(
            f"{location(target.engine)} already holds data, and nothing was changed. "
            "Point DATABASE_URL at a new file or an empty database."
        )
    total = sum(source.execute(select(func.count()).select_from(t)).scalar_one() for t in tables)
    done = 0
    for table in tables:
        query = table.select().execution_options(yield_per=ROWS_AT_ONCE)
        with source.execute(query) as rows:
            for batch in rows.mappings().partitions(ROWS_AT_ONCE):
                target.execute(table.insert(), [dict(row) for row in batch])
                done += len(batch)
                progress(done, total)
    target.commit()


def _publish(draft: Path, file: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        # Without a write-ahead log, a backup is one file and can be read from read-only media.
        copy.execute("PRAGMA journal_mode = DELETE")
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    # Claiming the name first fails if it was taken meanwhile; a bare rename would overwrite.
    file.touch(0o600, exist_ok=False)
    try:
        draft.replace(file)
    except BaseException:
        file.unlink()
        raise
