import asyncio
import datetime
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy.exc import OperationalError

from bot.store.backups import copying as backup
from bot.store.backups.copying import back_up, examine, restore
from bot.store.engine import opening
from bot.store.engine.opening import DatabaseProblem, begin_writing, open_engine
from bot.store.tables import members, metadata
from tests.store.test_released import RELEASED
from tests.wire import PATIENCE, Seat

ROWS = 30
KILLED_AT_THE_FIRST_STEP = """
import os, pathlib, signal, sys
from bot.store.backups import copying
command, url, file = sys.argv[1:]
getattr(copying, command)(url, pathlib.Path(file), lambda *_: os.kill(os.getpid(), signal.SIGKILL))
"""
NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "9999", "{head}"
def upgrade():
    op.execute("DELETE FROM events")
"""


def quiet(done, total):
    assert 0 < done <= total


def fill(url, numbers=range(ROWS)):
    """Give every table a row per number, whatever its columns are."""
    makers = {
        int: lambda n: n,
        bool: lambda n: n % 2 == 0,
        float: lambda n: 1.8e9 + n / 7,
        str: lambda n: f"牛 {n} 🐄" * 40,
        datetime.date: lambda n: datetime.date(2026, 1, 1) + datetime.timedelta(n),
    }
    engine = open_engine(url)
    with engine.begin() as connection:
        begin_writing(connection)
        for table in metadata.sorted_tables:
            for n in numbers:
                row = {c.name: makers[c.type.python_type](n) for c in table.columns}
                ids = {c.name: 2**62 + n for c in table.columns if str(c.type) == "BIGINT"}
                connection.execute(table.insert(), row | ids)
        connection.execute(members.update().values(recount_at=0))
    engine.dispose()


def contents(url):
    engine = open_engine(url)
    with engine.connect() as connection:
        found = {t.name: set(connection.execute(t.select())) for t in metadata.sorted_tables}
    engine.dispose()
    del found["standings"]  # counted again after a restore, as test_standings.py shows
    return found


def old_database(file):
    with closing(sqlite3.connect(file)) as db:
        db.executescript((RELEASED / "0001.sql").read_text(encoding="utf-8"))
    return file


def kill_during(command, url, file, **env):
    argv = [sys.executable, "-c", KILLED_AT_THE_FIRST_STEP, command, url, file]
    assert subprocess.run(argv, env=os.environ | env).returncode == -signal.SIGKILL


def interrupt(done, total):
    if done > total / 2:
        raise KeyboardInterrupt


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(backup, "ROWS_AT_ONCE", 7)
    monkeypatch.setattr(backup, "PAGES_AT_ONCE", 3)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "my backups #1").mkdir()
    return tmp_path / "my backups #1" / "monday.db"


@pytest.fixture
def saved(tmp_path, file):
    """What the backup in `file` holds."""
    url = f"sqlite:///{tmp_path / 'origin.db'}"
    fill(url)
    back_up(url, file, quiet)
    return contents(url)


def test_a_backup_is_one_moment_of_a_database_being_written(database_url, file):
    fill(database_url)
    before, steps = contents(database_url), []

    def write_meanwhile(done, total):
        steps.append(done)
        if len(steps) <= 3:
            fill(database_url, [100 + len(steps)])

    back_up(database_url, file, write_meanwhile)
    assert len(steps) > 3 and steps == sorted(steps)
    assert list(file.parent.iterdir()) == [file]
    assert file.stat().st_mode & 0o777 == 0o600
    assert contents(f"sqlite:///{file}") == before != contents(database_url)


def test_a_backup_overwrites_nothing_and_leaves_nothing(database_url, file):
    with pytest.raises(DatabaseProblem, match=r"no database|stored nothing"):
        back_up(database_url, file, quiet)
    fill(database_url)
    with pytest.raises(DatabaseProblem, match="No such file"):
        back_up(database_url, file / "deeper.db", quiet)
    with pytest.raises(KeyboardInterrupt):
        back_up(database_url, file, interrupt)
    assert not list(file.parent.iterdir())
    for expected in "File exists", "already exists":
        with pytest.raises(DatabaseProblem, match=expected):
            back_up(database_url, file, lambda *_: file.write_text("mine"))
    assert file.read_text() == "mine" and list(file.parent.iterdir()) == [file]


def test_a_restore_is_whole_or_nothing_and_only_into_an_empty_database(database_url, file, saved):
    with pytest.raises(KeyboardInterrupt):
        restore(database_url, file, interrupt)
    assert not any(contents(database_url).values())
    restore(database_url, file, quiet)
    with pytest.raises(DatabaseProblem, match="already holds data"):
        restore(database_url, file, quiet)
    assert contents(database_url) == saved


def test_a_restore_keeps_other_writers_out(database_url, file, saved):
    def write_meanwhile(done, total):
        if done == total:
            with pytest.raises(OperationalError, match="lock"), engine.begin() as connection:
                connection.exec_driver_sql("INSERT INTO events VALUES (1)")

    engine = open_engine(database_url)
    restore(database_url, file, write_meanwhile)
    engine.dispose()


def test_an_older_backup_is_migrated_on_a_copy(database_url, file, saved, tmp_path, monkeypatch):
    later = shutil.copytree(opening.MIGRATIONS, tmp_path / "migrations")
    with closing(sqlite3.connect(file)) as old:
        (head,) = old.execute("SELECT version_num FROM alembic_version").fetchone()
    (later / "versions" / "9999_next.py").write_text(NEXT_MIGRATION.format(head=head))
    monkeypatch.setattr(opening, "MIGRATIONS", later)
    before = file.read_bytes()
    assert "will be migrated" in examine(f"sqlite:///{file}")
    restore(database_url, file, quiet)
    assert contents(database_url) == saved | {"events": set()}
    assert file.read_bytes() == before


def test_a_killed_restore_leaves_no_copy(database_url, file, tmp_path):
    with closing(sqlite3.connect(old_database(file))) as db:
        # More than SQLite keeps in memory.
        db.execute("CREATE TABLE filler AS SELECT zeroblob(8000000)")
    (temporary := tmp_path / "temporary").mkdir()
    kill_during("restore", database_url, file, TMPDIR=str(temporary), SQLITE_TMPDIR=str(temporary))
    assert not list(temporary.iterdir()) and list(file.parent.iterdir()) == [file]
    assert not any(contents(database_url).values())
    restore(database_url, file, quiet)
    assert contents(database_url)["games"]


def test_the_next_backup_clears_away_a_killed_one(database_url, file):
    fill(database_url, range(2))
    kill_during("back_up", database_url, file)
    assert list(file.parent.glob(".backup-*/draft.db")) and not file.exists()
    back_up(database_url, file, quiet)
    assert list(file.parent.iterdir()) == [file]


def test_a_backup_spares_a_running_one_and_the_hosts_folders(file, saved, tmp_path):
    def another_meanwhile(done, total):
        if done == total:
            back_up(url, file.with_name("inner.db"), quiet)

    (hosts := file.with_name(".backup-mine")).mkdir()
    for name in "draft.db", "notes.txt":
        (hosts / name).touch()
    back_up(
        url := f"sqlite:///{tmp_path / 'origin.db'}", file.with_name("outer.db"), another_meanwhile
    )
    assert {path.name for path in file.parent.iterdir()} == {
        hosts.name,
        file.name,
        "inner.db",
        "outer.db",
    }
    assert len(list(hosts.iterdir())) == 2
    assert contents(f"sqlite:///{file.with_name('outer.db')}") == saved


def test_restore_names_what_is_wrong_with_a_file(file, saved, tmp_path):
    whole = file.read_bytes()
    with closing(sqlite3.connect(file)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    target = tmp_path / "target.db"
    for content, expected in [
        (file.read_bytes(), "newer version"),
        (whole[: len(whole) // 2], "malformed"),
        (b"Dear diary" * 100, "not a database"),
        (b"", "not a backup"),
    ]:
        file.write_bytes(content)
        with pytest.raises(DatabaseProblem, match=expected):
            restore(f"sqlite:///{target}", file, quiet)
    with pytest.raises(DatabaseProblem, match="no file"):
        restore(f"sqlite:///{target}", tmp_path / "absent.db", quiet)
    assert not target.exists()


def test_examining_changes_nothing_and_finds_a_newer_database(database_url):
    assert "first start" in examine(database_url) == examine(database_url)
    engine = open_engine(database_url)
    assert "up to date" in examine(database_url)
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    engine.dispose()
    with pytest.raises(DatabaseProblem, match="newer version"):
        examine(database_url)


@pytest.mark.parametrize("database_kind", ["sqlite"])
async def test_a_live_game_moves_to_another_database(discord, tmp_path, database_url):
    bot = await discord.start(tmp_path)
    await discord.slash(Seat(), "newgame", length=6)
    await discord.slash(Seat(), "guess", code="975310")
    status, output = await discord.run(tmp_path, "backup", "move.db")
    assert status == 0 and "Backing up: 100%" in output
    _, (status, output) = await asyncio.gather(
        bot.stop(grace=PATIENCE),
        discord.run(tmp_path, "restore", "move.db", DATABASE_URL=database_url),
    )
    assert status == 0 and "Restoring: 100%" in output
    await discord.start(tmp_path, env={"DATABASE_URL": database_url})
    assert "975310" in (await discord.slash(Seat(), "guess", code="024689")).public_text
