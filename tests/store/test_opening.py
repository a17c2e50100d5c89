from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store.opening import DatabaseProblem, location, open_engine
from bot.store.tables import metadata
from tests.playing import query


def open_and_close(url):
    open_engine(url).dispose()


def test_the_migrations_make_exactly_the_tables(database_url):
    engine = open_engine(database_url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_several_processes_may_migrate_at_once(database_url):
    with ProcessPoolExecutor(3, get_context("spawn")) as processes:
        list(processes.map(open_and_close, [database_url] * 3))
    assert len(query(database_url, "SELECT * FROM alembic_version")) == 1


def test_a_newer_database_is_refused_and_left_alone(database_url):
    open_and_close(database_url)
    query(database_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseProblem, match="newer version"):
        open_engine(database_url)
    assert query(database_url, "SELECT * FROM alembic_version") == [("9999",)]


def test_sqlite_commits_reach_the_disk(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path / 'a.db'}")
    with engine.connect() as connection:
        names = "journal_mode", "synchronous", "foreign_keys"
        values = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
    engine.dispose()
    assert values == ["wal", 2, 1]


@pytest.mark.parametrize("url", ["", "games.db", "mysql://a/b", "sqlite://", "sqlite:///:memory:"])
def test_an_unusable_address_names_the_setting(url):
    with pytest.raises(DatabaseProblem, match="DATABASE_URL"):
        open_engine(url)


def test_the_location_has_no_password():
    engine = open_engine("postgres://bot:hush@127.0.0.1/games?password=hush", migrate=False)
    assert location(engine) == "postgresql://bot@127.0.0.1/games"
