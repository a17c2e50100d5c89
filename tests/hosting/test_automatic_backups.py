"""SQLite is backed up once a day, old backups expire, and a failure costs nothing else."""

import logging
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest

from bot.cli import recovery
from bot.cli.serving import automatic_backups
from bot.service.clock import Clock
from bot.settings import Settings
from bot.store.backups import copying as backup
from bot.store.backups import damage
from bot.store.backups.copying import is_unplayed, sqlite_url
from bot.store.backups.folder import BackupFolder
from bot.store.engine.opening import DamagedDatabase, DatabaseProblem, open_engine
from tests.hosting.backup_days import DAY, NEW_YEAR, days, files, free_space, on, play, run
from tests.hosting.test_backup import contents, kill_during
from tests.hosting.test_damage import zero
from tests.playing import query
from tests.wire import PATIENCE, Seat

MIB = 2**20
KILLED_BEFORE_THE_END = """
import os, pathlib, signal, sys, threading
from bot.store.backups import damage, folder
damage.anywhere = lambda _: os.kill(os.getpid(), signal.SIGKILL)
folder.BackupFolder(pathlib.Path(sys.argv[1])).daily(float(sys.argv[2]), threading.Event())
"""


@pytest.fixture
def folder(tmp_path):
    play(folder := BackupFolder(tmp_path / "games.db"), 1)
    return folder


@pytest.fixture
def week(folder):
    """Backups of January 1 to 7."""
    run(folder, *range(1, 8))
    return files(folder)


def fail_on(folder, *numbers):
    for day in numbers:
        with pytest.raises(DatabaseProblem):
            run(folder, day)


def test_restarts_make_one_private_backup_a_day_and_seven_are_kept(folder, week):
    for hours in 0, 1, 23.9, 24.1, 25:
        BackupFolder(folder.database).daily(NEW_YEAR + 7 * DAY + hours * 3600, Event())
    assert days(folder) == [3, 4, 5, 6, 7, 8, 9] and len(kept := files(folder)) == 7
    run(folder, 9)
    assert files(folder) == kept
    newest = folder.backups()[0].file
    assert [path.stat().st_mode & 0o777 for path in (folder.path, newest)] == [0o700, 0o600]
    assert contents(sqlite_url(newest)) == contents(sqlite_url(folder.database))


def test_after_a_long_pause_only_the_new_backup_is_left(folder, week):
    run(folder, 30)
    assert days(folder) == [30]


def test_while_backups_fail_the_old_ones_expire_but_for_the_last(folder, week, monkeypatch):
    free_space(monkeypatch, 0)
    fail_on(folder, 10)
    assert days(folder) == [4, 5, 6, 7]
    fail_on(folder, 14, 400)
    assert days(folder) == [7] and files(folder).items() < week.items()
    monkeypatch.undo()
    run(folder, 31)
    assert days(folder) == [31]


@pytest.mark.parametrize("page", [1, "players_by_player"])
def test_the_backup_that_stays_is_the_last_whole_one(folder, week, page):
    if page != 1:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = :name"
        ((page,),) = query(sqlite_url(folder.database), sql, name=page)
    for found in folder.backups()[:2]:
        zero(found.file, page)
    folder.database.write_bytes(b"")
    for ending in "-wal", "-shm":
        folder.database.with_name(folder.database.name + ending).unlink(missing_ok=True)
    fail_on(folder, 20)
    assert days(folder) == [5]


def test_a_damaged_database_keeps_its_last_backup(folder, week):
    zero(folder.database, 2)
    with pytest.raises(DamagedDatabase):
        run(folder, 20)
    assert days(folder) == [7] and not folder.of_lost_databases()


def test_a_backup_that_cannot_be_opened_is_named_and_stops_nothing(folder, week, caplog):
    (oldest := folder.backups()[-1].file).unlink()
    oldest.mkdir()  # Permissions would not stop root.
    run(folder, 9)
    assert days(folder) == [3, 4, 5, 6, 7, 9] and oldest.exists()
    (warning,) = (record for record in caplog.records if record.levelno == logging.WARNING)
    assert f"Cannot read {oldest}" in warning.getMessage()


def test_a_backup_dated_in_the_future_is_not_the_newest_and_expires(folder):
    run(folder, 2 + 365)
    play(folder, 2)
    run(folder, 2)
    assert days(folder) == [1, 2]
    run(folder, 7)
    assert days(folder) == [1, 2, 7]
    run(folder, 8)
    assert days(folder) == [2, 7, 8]


def test_a_future_date_misleads_nobody_before_the_bot_has_started(folder):
    run(folder, 1)
    (stale,) = folder.backups()
    play(folder, 2)
    run(folder, 2)
    stale.file.rename(stale.file.with_name(stale.file.name.replace("2027", "2028")))
    assert folder.newest_whole().name.endswith("2027-01-02.db")


def test_a_backup_that_is_dated_again_replaces_none(folder):
    run(folder, 1)
    (first,) = files(folder).items()
    run(folder, 1 + 3)
    newest = folder.backups()[0].file
    newest.rename(newest.with_name(newest.name.replace("2027", "2028")))
    run(folder, 2)
    assert days(folder) == [1, 1, 2] and first in files(folder).items()
    run(folder, 8)
    assert days(folder) == [2, 8]


def test_a_clock_that_is_a_second_behind_at_midnight_changes_nothing(folder, week):
    folder.daily(NEW_YEAR + 6 * DAY - 1, Event())
    assert files(folder) == week


def test_only_this_databases_own_files_are_deleted(folder, tmp_path):
    (tmp_path / "other").mkdir()
    others = [tmp_path / "other" / "games.db", tmp_path / "games.sqlite"]
    for other in others:
        run(BackupFolder(shutil.copy(folder.database, other), folder.path), 1)
    theirs = set(files(folder))
    run(folder, 1)
    ours = folder.backups()[0].file.name
    renamed = [ours.replace(".db", ending) for ending in ("-keep.db", "-2.db", ".db.gz")]
    undated = [ours.replace("-2027-01-01", day) for day in ("", "-2020-13-01")]
    for name in "games-2020-01-01.db", f"my-{ours}", *renamed, *undated:
        (folder.path / name).touch()
        theirs.add(name)
    run(folder, 8)
    assert len(theirs) == 9 and theirs < set(files(folder)) and ours not in files(folder)


def test_backups_are_still_known_after_the_bots_folder_has_moved(folder, tmp_path):
    run(folder, 1)
    (moved := tmp_path / "moved").mkdir()
    folder.path.rename(moved / "backups")
    assert days(BackupFolder(moved / "games.db")) == [1]


def test_a_backup_needs_its_own_size_and_leaves_the_games_some_room(folder, monkeypatch):
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as db:
        # 4 MiB that are only in the -wal file, and there twice.
        db.execute("PRAGMA wal_autocheckpoint = 0")
        (pages,), (page,) = (db.execute(f"PRAGMA page_{n}").fetchone() for n in ("count", "size"))
        filler = 4 * MIB - pages * page - 20_000
        db.execute("CREATE TABLE filler AS SELECT zeroblob(?) AS bytes", (filler,))
        db.execute("UPDATE filler SET bytes = randomblob(length(bytes))")
        free_space(monkeypatch, 7 * MIB)
        with pytest.raises(DatabaseProblem, match=r"7\.0 MiB free, and needs 8\.[01]\."):
            run(folder, 1)
        assert not files(folder)
        free_space(monkeypatch, 8.2 * MIB)
        run(folder, 1)
    assert 3.8 * MIB < folder.backups()[0].file.stat().st_size <= 4 * MIB


def test_a_disk_that_fills_meanwhile_is_left_as_it_was(folder):
    run(folder, 1, 2)
    before = files(folder)
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (folder.database.stat().st_size // 2, limits[1]))
    try:
        with pytest.raises(DatabaseProblem, match=r"Cannot back up.*disk"):
            run(folder, 3)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files(folder) == before


def test_backups_expire_after_the_last_player_has_erased_everything(folder, week):
    with closing(sqlite3.connect(folder.database)) as db:
        db.executescript("PRAGMA foreign_keys = ON; DELETE FROM games; DELETE FROM members")
    run(folder, 8)
    assert days(folder) == [2, 3, 4, 5, 6, 7, 8]
    run(folder, 20)
    assert days(folder) == [20]


def test_a_database_is_new_until_somebody_plays(database_url):
    open_engine(database_url).dispose()
    assert is_unplayed(database_url)
    query(database_url, "INSERT INTO events VALUES (1)")
    assert not is_unplayed(database_url)


def test_a_killed_backup_is_no_backup_and_is_cleared_away(folder):
    argv = [sys.executable, "-c", KILLED_BEFORE_THE_END, folder.database, str(on(1))]
    assert subprocess.run(argv).returncode == -signal.SIGKILL
    assert files(folder) and not folder.backups()
    run(folder, 1)
    assert len(files(folder)) == len(folder.backups()) == 1


def test_the_bot_clears_away_a_killed_backup_command(folder, tmp_path):
    kill_during("back_up", sqlite_url(folder.database), tmp_path / "monday.db")
    (left,) = tmp_path.glob(".backup-*")
    run(folder, 1)
    assert not left.exists()


def test_meanwhile_moves_are_stored_and_another_bot_leaves_it_to_us(folder, monkeypatch):
    def meanwhile(copy):
        query(sqlite_url(folder.database), "INSERT INTO events VALUES (1)")
        run(BackupFolder(folder.database), 1)
        assert not folder.backups()
        return anywhere(copy)

    anywhere = damage.anywhere
    monkeypatch.setattr(damage, "anywhere", meanwhile)
    run(folder, 1)
    assert days(folder) == [1]


@pytest.mark.parametrize("step", ["_copy_pages", "_reading"])
def test_a_stop_ends_a_backup_quietly_and_leaves_nothing(folder, monkeypatch, caplog, step):
    def held_until_the_stop(*arguments):
        begun.set()
        stops[0].wait(PATIENCE)
        return original(*arguments)

    begun, stops, original, daily = Event(), [], getattr(backup, step), folder.daily
    monkeypatch.setattr(backup, step, held_until_the_stop)
    monkeypatch.setattr(folder, "daily", lambda now, stop: (stops.append(stop), daily(now, stop)))
    monkeypatch.setattr(backup, "_STEPS_BETWEEN_LOOKS", 10)
    monkeypatch.setattr(automatic_backups, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(automatic_backups, "_LONGEST_STOP", PATIENCE)
    with automatic_backups.daily(folder, Clock()):
        assert begun.wait(PATIENCE)
    assert not files(folder) and not caplog.records


def test_nothing_is_dated_by_a_clock_that_discord_has_yet_to_confirm(folder, monkeypatch):
    class Doubted:
        looks = 0

        @property
        def is_in_doubt(self):
            self.looks += 1
            return self.looks < 3

        def __call__(self):
            return 0 if self.looks < 3 else NEW_YEAR

    times, called = [], Event()
    monkeypatch.setattr(folder, "daily", lambda now, stop: (times.append(now), called.set()))
    monkeypatch.setattr(automatic_backups, "LOOK_EVERY", 0.01)
    with automatic_backups.daily(folder, Doubted()):
        assert called.wait(PATIENCE)
    assert times == [NEW_YEAR]


def test_off_and_postgresql_make_none():
    assert recovery.backup_folder(Settings(backup_dir="off")) is None
    assert recovery.backup_folder(Settings(database_url="postgres://127.0.0.1/games")) is None


async def test_failed_backups_stop_neither_the_start_nor_a_game(discord, tmp_path):
    play(folder := BackupFolder(tmp_path / "bulls-and-cows.db", tmp_path / "elsewhere"), 1)
    folder.path.write_text("in the way")
    discord.set_time(on(1))
    bot = await discord.start(tmp_path, env={"BACKUP_DIR": "elsewhere"})
    await discord.until(lambda: "daily backup failed" in bot.output, PATIENCE)
    assert "NEW AND EMPTY" not in bot.output
    assert (await discord.slash(Seat(channel=99), "newgame")).public_text
    folder.path.unlink()
    discord.advance(3600)
    await discord.until(folder.backups, PATIENCE)
    assert await bot.stop(grace=PATIENCE) == 0
    assert bot.output.count("daily backup failed") == 1 and "Traceback" not in bot.output


async def test_a_new_bot_warns_and_backs_up_once_people_play(discord, tmp_path):
    folder = BackupFolder(tmp_path / "bulls-and-cows.db")
    bot = await discord.start(tmp_path, env={"LOG_LEVEL": "WARNING"})
    await discord.until(lambda: "NEW AND EMPTY" in bot.output, PATIENCE)
    assert "volume" in bot.output and not folder.path.exists()
    await discord.slash(Seat(), "newgame")
    discord.advance(DAY)
    await discord.until(folder.backups, PATIENCE)
    assert query(sqlite_url(folder.backups()[0].file), "SELECT id FROM games")


async def test_backups_go_by_discords_clock_whatever_the_hosts_says(discord, tmp_path):
    play(folder := BackupFolder(tmp_path / "bulls-and-cows.db"), 1)
    run(folder, 1, 2)
    discord.set_time(on(3))
    discord.host_clock_error = 365 * DAY
    bot = await discord.start(tmp_path)
    for day, error in (3, -400 * DAY), (4, 30 * DAY), (5, 0):
        await discord.until(lambda day=day: f"2027-01-0{day}.db" in bot.output, PATIENCE)
        discord.host_clock_error = error
        discord.advance(DAY)
    await discord.until(lambda: "2027-01-06.db" in bot.output, PATIENCE)
    assert await bot.stop(grace=PATIENCE) == 0
    assert [name[-13:-3] for name in sorted(files(folder))] == [
        f"2027-01-0{n}" for n in range(1, 7)
    ]
