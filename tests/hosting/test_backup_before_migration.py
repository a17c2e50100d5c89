"""A SQLite database is migrated only once the older version's file has been backed up."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Barrier, Event

import pytest

from bot.__main__ import main
from bot.cli.serving import automatic_backups
from bot.store.backups import drafts
from bot.store.backups import folder as backup_folder
from bot.store.backups.copying import sqlite_url
from bot.store.backups.folder import BackupFolder
from bot.store.engine import opening
from bot.store.engine.opening import DatabaseProblem, formats, open_engine
from tests.hosting.backup_days import DAY, days, files, free_space, run
from tests.hosting.test_backup import old_database
from tests.store.test_released import DUMPED_AT
from tests.wire import PATIENCE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "_MIGRATION_WAIT_MS", PATIENCE * 1000)
    monkeypatch.setattr(backup_folder, "TURN_PATIENCE", PATIENCE)
    return BackupFolder(old_database(tmp_path / "bulls-and-cows.db"))


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return [*db.iterdump(), *db.execute("PRAGMA user_version")]


def stored_format(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def migrate(folder):
    back_up = partial(automatic_backups.before_migration, folder)
    open_engine(sqlite_url(folder.database), before_upgrade=back_up).dispose()


def migrate_twice_at_once(folder):
    def start():
        together.wait(PATIENCE)
        migrate(BackupFolder(folder.database))

    together = Barrier(2)
    with ThreadPoolExecutor(2) as threads:
        return [task.exception() for task in [threads.submit(start) for _ in range(2)]]


def another_backup(folder):
    return drafts.lock(Path(f"{folder.database}-backup-lock"))


def test_the_old_database_is_kept_for_a_week_from_the_first_sign_in(folder):
    before = dump(folder.database)
    migrate(folder)
    migrate(folder)
    (kept,) = folder.backups()
    assert (kept.day, kept.format) == (None, "0001")
    assert dump(kept.file) == before != dump(folder.database)
    run(folder, 20, 26)
    assert dump(next(folder.path.glob("*-2027-01-20-format-0001.db"))) == before
    run(folder, 27)
    assert days(folder) == [26, 27]


def test_one_that_a_fast_clock_dated_is_kept_for_a_week_too(folder):
    migrate(folder)
    (kept,) = folder.backups()
    kept.file.rename(kept.file.with_name(kept.file.name.replace("-format", "-2031-05-05-format")))
    run(folder, 20, 26)
    assert days(folder) == [20, 20, 26]
    run(folder, 27)
    assert days(folder) == [26, 27]


@pytest.mark.parametrize("erased", [False, True])
def test_a_migration_that_keeps_failing_keeps_one_backup(folder, monkeypatch, erased):
    if erased:
        with closing(sqlite3.connect(folder.database)) as db:
            db.executescript("PRAGMA foreign_keys = ON; DELETE FROM games")
            db.executescript("INSERT INTO events VALUES (1)")
    monkeypatch.setattr(opening, "_upgrade", lambda _: 1 / 0)
    for _ in range(3):
        with pytest.raises(ZeroDivisionError):
            migrate(folder)
    assert len(folder.backups()) == len(files(folder)) == 1


def test_two_that_start_together_make_one_backup(folder):
    before = dump(folder.database)
    assert migrate_twice_at_once(folder) == [None, None]
    (kept,) = folder.backups()
    assert dump(kept.file) == before and stored_format(folder.database) == formats()[-1]


def test_two_that_start_together_on_a_full_disk_both_stop(folder, monkeypatch):
    before = dump(folder.database)
    free_space(monkeypatch, 2**20)
    for problem in migrate_twice_at_once(folder):
        assert "1.0 MiB free" in str(problem) and "BACKUP_DIR=off" in str(problem)
    assert dump(folder.database) == before and not files(folder)


def test_another_processs_backup_is_waited_for(folder, monkeypatch):
    def asking(file, patience=0):
        asked.set()
        return lock(file, patience)

    asked, lock = Event(), drafts.lock
    with ThreadPoolExecutor(1) as threads:
        with another_backup(folder):
            monkeypatch.setattr(drafts, "lock", asking)
            migration = threads.submit(migrate, folder)
            assert asked.wait(PATIENCE) and not folder.backups()
        migration.result()
    assert stored_format(folder.backups()[0].file) == "0001"


def test_another_processs_backup_that_never_ends_stops_the_start(folder, monkeypatch):
    monkeypatch.setattr(backup_folder, "TURN_PATIENCE", 0)
    with another_backup(folder), pytest.raises(DatabaseProblem, match="Another process is backing"):
        migrate(folder)
    assert stored_format(folder.database) == "0001"


def test_another_processs_long_migration_is_named(folder, monkeypatch):
    def second_start(format):
        with pytest.raises(DatabaseProblem, match="perhaps to migrate it"):
            migrate(folder)

    monkeypatch.setattr(opening, "_MIGRATION_WAIT_MS", 0)
    open_engine(sqlite_url(folder.database), before_upgrade=second_start).dispose()
    assert stored_format(folder.database) == formats()[-1]


def test_a_damaged_database_is_not_migrated(folder):
    with closing(sqlite3.connect(folder.database)) as db:
        db.executescript("UPDATE results SET guesses = 'many'")
    with pytest.raises(DatabaseProblem, match=r"(?s)unchanged.*is damaged.*BACKUP_DIR=off"):
        migrate(folder)
    assert stored_format(folder.database) == "0001"


def test_check_finds_that_there_is_no_room(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder.database.parent)
    monkeypatch.setattr("bot.cli.logs.start", lambda _: None)
    free_space(monkeypatch, 2**20)
    main(["check"])
    assert f"FIX  database: Cannot back up to {folder.path}: its disk" in capsys.readouterr().out


async def test_a_failed_backup_stops_the_start_and_the_advice_works(discord, folder, tmp_path):
    before = dump(folder.database)
    folder.path.write_text("in the way")
    discord.set_time(DUMPED_AT)
    for status, output in await asyncio.gather(discord.run(tmp_path), discord.run(tmp_path)):
        assert status == 1 and f"Cannot back up to {folder.path}" in output
        assert "database is unchanged" in output and "set BACKUP_DIR=off" in output
    assert dump(folder.database) == before and not discord.identifies
    await discord.start(tmp_path, env={"BACKUP_DIR": "off"})
    assert stored_format(folder.database) == formats()[-1]


@pytest.mark.parametrize("error", [365 * DAY, -365 * DAY])
async def test_the_hosts_clock_neither_dates_nor_expires_it(discord, folder, tmp_path, error):
    discord.set_time(DUMPED_AT)
    discord.host_clock_error = error
    bot = await discord.start(tmp_path)
    await discord.until(lambda: "2027-01-15.db" in bot.output, PATIENCE)
    assert await bot.stop(grace=PATIENCE) == 0
    endings = [name.partition("2027")[2] for name in sorted(files(folder))]
    assert endings == ["-01-15-format-0001.db", "-01-15.db"]
