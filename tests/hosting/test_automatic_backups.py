"""SQLite is backed up once a day and before a migration, and a failure costs nothing else."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from threading import Event
from types import SimpleNamespace

import pytest

from bot.cli import automatic_backups, recovery
from bot.settings import Settings
from bot.store import backup, backup_folder, damage, opening
from bot.store.backup import is_unplayed, sqlite_url
from bot.store.backup_folder import BackupFolder
from bot.store.opening import Damaged, DatabaseProblem, open_engine
from tests.hosting.test_backup import contents, fill
from tests.hosting.test_damage import zero
from tests.playing import query
from tests.store.test_released import DUMPED_AT, RELEASED
from tests.wire import Seat

DAY = 24 * 3600
NEW_YEAR = 1_798_761_600  # 2027-01-01 00:00 UTC
KILLED_BEFORE_THE_END = """
import os, pathlib, signal, sys, threading
from bot.store import backup_folder, damage
damage.anywhere = lambda _: os.kill(os.getpid(), signal.SIGKILL)
backup_folder.BackupFolder(pathlib.Path(sys.argv[1])).daily(threading.Event())
"""


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=NEW_YEAR)
    clock.time = lambda: clock.now
    monkeypatch.setattr(backup_folder, "time", clock)
    return clock


@pytest.fixture
def folder(tmp_path, clock):
    fill(sqlite_url(tmp_path / "games.db"), range(2))
    return BackupFolder(tmp_path / "games.db")


@pytest.fixture
def week(folder, clock):
    """Backups of January 1 to 7. It is now the 8th."""
    folder.daily(Event())
    (first,) = folder.path.iterdir()
    for day in range(2, 8):
        shutil.copy(first, first.with_name(first.name.replace("01-01", f"01-0{day}")))
    clock.now += 7 * DAY
    return files(folder)


def files(folder):
    return {file.name: file.stat().st_mtime_ns for file in folder.path.iterdir()}


def days(folder):
    return [int(found.day[-2:]) for found in reversed(folder.backups())]


def old_database(file):
    with closing(sqlite3.connect(file)) as db:
        db.executescript((RELEASED / "0001.sql").read_text(encoding="utf-8"))
    return file


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return list(db.iterdump())


def migrate(folder):
    back_up = partial(automatic_backups.before_migration, folder)
    open_engine(sqlite_url(folder.database), before_upgrade=back_up).dispose()


def test_restarts_make_one_private_backup_a_day_and_seven_are_kept(folder, week, clock):
    for hours in 0, 1, 22.9, 0.2, 1:
        clock.now += hours * 3600
        BackupFolder(folder.database).daily(Event())
    assert days(folder) == [3, 4, 5, 6, 7, 8, 9] and len(kept := files(folder)) == 7
    folder.daily(Event())
    assert files(folder) == kept
    newest = folder.backups()[0].file
    assert [path.stat().st_mode & 0o777 for path in (folder.path, newest)] == [0o700, 0o600]
    assert contents(sqlite_url(newest)) == contents(sqlite_url(folder.database))


def test_a_wrong_clock_or_a_long_pause_expires_one_backup_at_most(folder, week, clock):
    clock.now = 0
    folder.daily(Event())
    assert week.items() < files(folder).items()
    clock.now = NEW_YEAR + 1000 * DAY
    folder.daily(Event())
    assert len(week.keys() - files(folder).keys()) == 1


def test_only_this_databases_own_files_are_deleted(folder, clock, tmp_path):
    (tmp_path / "other").mkdir()
    others = [tmp_path / "other" / "games.db", tmp_path / "games.sqlite"]
    for other in others:
        BackupFolder(shutil.copy(folder.database, other), folder.path).daily(Event())
    theirs = set(files(folder))
    folder.daily(Event())
    ours = folder.backups()[0].file.name
    for name in "games-2020-01-01.db", f"{ours}.gz", f"my-{ours}", ours.replace(".db", "-keep.db"):
        (folder.path / name).touch()
        theirs.add(name)
    for _ in range(7):
        clock.now += DAY
        folder.daily(Event())
    assert len(theirs) == 6 and theirs < set(files(folder)) and ours not in files(folder)


def test_backups_are_still_known_after_the_bots_folder_has_moved(folder, tmp_path):
    folder.daily(Event())
    (moved := tmp_path / "moved").mkdir()
    folder.path.rename(moved / "backups")
    assert days(BackupFolder(moved / "games.db")) == [1]


def test_a_damaged_database_evicts_nothing(folder, week):
    zero(folder.database, 2)
    with pytest.raises(Damaged):
        folder.daily(Event())
    assert files(folder) == week


def test_a_nearly_full_disk_is_left_to_the_games(folder, week, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 * 2**20))
    with pytest.raises(DatabaseProblem, match="3 MiB free"):
        folder.daily(Event())
    assert files(folder) == week


def test_a_disk_that_fills_meanwhile_is_left_as_it_was(folder, week):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (folder.database.stat().st_size // 2, limits[1]))
    try:
        with pytest.raises(DatabaseProblem, match=r"Cannot back up.*disk"):
            folder.daily(Event())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files(folder) == week


def test_an_empty_new_database_evicts_nothing_and_points_to_the_backups(folder, week):
    folder.database.unlink()
    open_engine(url := sqlite_url(folder.database)).dispose()
    query(url, "INSERT INTO servers VALUES (1, 1, NULL)")
    folder.daily(Event())
    assert files(folder) == week
    assert '2027-01-07.db"' in recovery.new_database(str(folder.database), folder)


def test_backups_expire_after_the_last_player_has_erased_everything(folder, week):
    with closing(sqlite3.connect(folder.database)) as db:
        db.executescript("PRAGMA foreign_keys = ON; DELETE FROM games; DELETE FROM members")
    folder.daily(Event())
    assert days(folder) == [2, 3, 4, 5, 6, 7, 8]


def test_a_database_is_new_until_somebody_plays(database_url):
    open_engine(database_url).dispose()
    assert is_unplayed(database_url)
    query(database_url, "INSERT INTO events VALUES (1)")
    assert not is_unplayed(database_url)


def test_a_killed_backup_is_no_backup_and_is_cleared_away(folder):
    killed = subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_END, folder.database])
    assert killed.returncode == -signal.SIGKILL
    assert files(folder) and not folder.backups()
    folder.daily(Event())
    assert len(files(folder)) == len(folder.backups()) == 1


def test_meanwhile_moves_are_stored_and_another_bot_leaves_it_to_us(folder, monkeypatch):
    def meanwhile(copy):
        query(sqlite_url(folder.database), "INSERT INTO events VALUES (1)")
        BackupFolder(folder.database).daily(Event())
        assert not folder.backups()
        return anywhere(copy)

    anywhere = damage.anywhere
    monkeypatch.setattr(damage, "anywhere", meanwhile)
    folder.daily(Event())
    assert days(folder) == [1]


@pytest.mark.parametrize("step", ["_copy_pages", "_reading"])
def test_a_stop_ends_a_backup_quietly_and_leaves_nothing(folder, monkeypatch, caplog, step):
    def held_until_the_stop(*arguments):
        begun.set()
        stops[0].wait(30)
        return original(*arguments)

    begun, stops, original, daily = Event(), [], getattr(backup, step), folder.daily
    monkeypatch.setattr(backup, step, held_until_the_stop)
    monkeypatch.setattr(folder, "daily", lambda stop: (stops.append(stop), daily(stop)))
    monkeypatch.setattr(backup, "_STEPS_BETWEEN_LOOKS", 10)
    monkeypatch.setattr(automatic_backups, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(automatic_backups, "_LONGEST_STOP", 30)
    with automatic_backups.daily(folder):
        assert begun.wait(30)
    assert not files(folder) and not caplog.records


def test_a_migration_is_preceded_by_the_old_database_which_expires_too(tmp_path, clock):
    folder = BackupFolder(old_database(tmp_path / "games.db"))
    before = dump(folder.database)
    migrate(folder)
    migrate(folder)
    (kept,) = folder.backups()
    assert kept.format == "0001" and dump(kept.file) == before != dump(folder.database)
    for _ in range(8):
        assert kept.file.exists()
        folder.daily(Event())
        clock.now += DAY
    assert days(folder) == [2, 3, 4, 5, 6, 7, 8]


def test_a_migration_that_keeps_failing_keeps_one_backup(tmp_path, clock, monkeypatch):
    folder = BackupFolder(old_database(tmp_path / "games.db"))
    monkeypatch.setattr(opening, "_upgrade", lambda _: 1 / 0)
    for seconds in 0, 15, DAY:
        clock.now += seconds
        with pytest.raises(ZeroDivisionError):
            migrate(folder)
    assert days(folder) == [2] and len(files(folder)) == 1


def test_off_and_postgresql_make_none():
    assert recovery.backup_folder(Settings(backup_dir="off")) is None
    assert recovery.backup_folder(Settings(database_url="postgres://127.0.0.1/games")) is None


async def test_failed_backups_stop_neither_the_start_nor_a_game(discord, tmp_path):
    folder = BackupFolder(old_database(tmp_path / "bulls-and-cows.db"), tmp_path / "elsewhere")
    folder.path.write_text("in the way")
    discord.set_time(DUMPED_AT)
    bot = await discord.start(tmp_path, env={"BACKUP_DIR": "elsewhere"})
    await discord.until(lambda: "daily backup failed" in bot.output)
    assert "Migrating without a backup" in bot.output and "NEW AND EMPTY" not in bot.output
    assert (await discord.slash(Seat(channel=99), "newgame")).public_text
    folder.path.unlink()
    discord.advance(3600)
    await discord.until(folder.backups)
    assert await bot.stop() == 0
    assert bot.output.count("daily backup failed") == 1 and "Traceback" not in bot.output


async def test_a_new_bot_warns_and_backs_up_once_people_play(discord, tmp_path):
    folder = BackupFolder(tmp_path / "bulls-and-cows.db")
    bot = await discord.start(tmp_path, env={"LOG_LEVEL": "WARNING"})
    assert "NEW AND EMPTY" in bot.output and "volume" in bot.output
    assert not folder.path.exists()
    await discord.slash(Seat(), "newgame")
    discord.advance(DAY)
    await discord.until(folder.backups)
    assert query(sqlite_url(folder.backups()[0].file), "SELECT id FROM games")
