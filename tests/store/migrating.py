"""A database that the bot has to migrate, where it would make an empty one from its tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from bot.store.engine.opening import MIGRATIONS, open_engine


@contextmanager
def _alembic(url: str) -> Iterator[Config]:
    engine = open_engine(url, migrate=False)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        yield config
    engine.dispose()


def open_and_close(url: str) -> None:
    """Kept out of the tests' modules, which are slow for a new process to import."""
    open_engine(url).dispose()


def before_any_migration(url: str) -> None:
    with _alembic(url) as config:
        command.ensure_version(config)


def copy_unmigrated(old: Path, url: str) -> None:
    """Fill an empty database with an old SQLite file's rows, in that file's format."""
    reader, tables = create_engine(f"sqlite:///{old}"), MetaData()
    with reader.connect() as source, _alembic(url) as config:
        command.upgrade(config, source.exec_driver_sql("SELECT * FROM alembic_version").scalar())
        target = config.attributes["connection"]
        tables.reflect(target)
        for table in tables.sorted_tables:
            rows = source.execute(table.select()).mappings().all()
            if rows and table.name != "alembic_version":
                target.execute(table.insert(), list(map(dict, rows)))
    reader.dispose()
