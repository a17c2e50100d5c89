"""The newest backup of a lost database is kept and named until the host deletes it."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.backups.copying import back_up, restore, sqlite_url
from bot.store.backups.folder import BackupFolder
from bot.store.engine.opening import open_engine
from tests.hosting.backup_days import days, files, on, play, run
from tests.hosting.test_backup import old_database, quiet
from tests.hosting.test_backup_before_migration import migrate
from tests.hosting.test_damage import zero
from tests.wire import PATIENCE, Seat


@pytest.fixture
def folder(tmp_path):
    """A database that was played on and backed up on January 1 to 3."""
    folder = BackupFolder(tmp_path / "bulls-and-cows.db")
    live_through(folder, 1, 2, 3)
    return folder


@pytest.fixture(params=["marked", "unmarked"])
def as_written(request):
    """Leaves the files as they are, or makes them like version 1.0.0's, which have no mark."""

    def rewrite(folder):
        if request.param == "unmarked":
            for file in folder.database, *folder.path.iterdir():
                change(file, "PRAGMA user_version = 0")
            open_engine(sqlite_url(folder.database)).dispose()

    return rewrite


def change(file, sql):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(sql)


def live_through(folder, *numbers):
    for day in numbers:
        play(folder, day)
        run(folder, day)


def lost(folder):
    return [file.name[-5:-3] for file in folder.of_lost_databases()]


def test_the_newest_is_kept_until_the_host_deletes_it(folder, as_written):
    folder.database.unlink()
    live_through(folder, 4, 5)
    as_written(folder)
    (kept,) = folder.of_lost_databases()
    before = kept.read_bytes()
    live_through(folder, *range(6, 21))
    assert days(folder) == [3, *range(14, 21)] and folder.of_lost_databases() == [kept]
    assert kept.read_bytes() == before
    kept.unlink()
    assert not lost(folder)


def test_an_empty_database_is_not_backed_up(folder, as_written):
    as_written(folder)
    folder.database.unlink()
    assert lost(folder) == ["03"]
    open_engine(sqlite_url(folder.database)).dispose()
    run(folder, 4)
    assert days(folder) == [1, 2, 3] and lost(folder) == ["03"]
    run(folder, 30)
    assert days(folder) == [3]


def test_a_loss_after_todays_backup_costs_neither_database_its_own(folder):
    before = files(folder)
    folder.database.unlink()
    play(folder, 3, hour=11)
    run(folder, 3, 3)
    assert days(folder) == [1, 2, 3, 3] and before.items() < files(folder).items()
    run(folder, 20)
    assert days(folder) == [3, 20] and lost(folder) == ["03"]


def test_each_lost_database_keeps_one(folder, as_written):
    for first in 4, 6:
        folder.database.unlink()
        live_through(folder, first, first + 1)
    as_written(folder)
    run(folder, 20)
    assert days(folder) == [3, 5, 20] and lost(folder) == ["05", "03"]


def test_a_damaged_or_future_dated_one_is_not_taken_for_the_newest(folder):
    third, _, first = (found.file for found in folder.backups())
    zero(third, third.stat().st_size // 4096)
    first.rename(first.with_name(first.name.replace("2027", "2028")))
    folder.database.unlink()
    live_through(folder, 4, 20)
    assert days(folder) == [2, 20] and lost(folder) == ["02"]


def test_the_new_databases_migration_spares_the_old_ones_backup(tmp_path):
    migrate(folder := BackupFolder(old_database(tmp_path / "games.db")))
    (first,) = files(folder).items()
    folder.database.unlink()
    tables = ("games", "id"), ("players", "game"), ("results", "game")
    other_games = ";".join(f"UPDATE {table} SET {key} = -{key}" for table, key in tables)
    change(old_database(folder.database), other_games)
    migrate(folder)
    assert len(folder.backups()) == 2 and first in files(folder).items()
    assert [file.name for file in folder.of_lost_databases()] == [first[0]]


@pytest.mark.parametrize("which", [0, -1], ids=["newest", "oldest"])
def test_a_restored_database_is_the_same_one_even_after_erasures(folder, as_written, which):
    as_written(folder)
    folder.database.unlink()
    restore(sqlite_url(folder.database), folder.backups()[which].file, quiet)
    change(folder.database, "DELETE FROM games")
    assert not lost(folder)
    live_through(folder, 4, 20)
    assert days(folder) == [20]


def test_so_is_one_that_has_been_to_another_server_and_back(folder, database_url, tmp_path):
    restore(database_url, folder.backups()[0].file, quiet)
    back_up(database_url, tmp_path / "back.db", quiet)
    folder.database.unlink()
    restore(sqlite_url(folder.database), tmp_path / "back.db", quiet)
    assert not lost(folder)
    live_through(folder, 20)
    assert days(folder) == [20]


def test_going_back_to_the_lost_database_makes_the_new_one_the_lost_one(folder, as_written):
    folder.database.unlink()
    live_through(folder, 4, 12)
    as_written(folder)
    folder.database.unlink()
    restore(sqlite_url(folder.database), folder.backups()[-1].file, quiet)
    live_through(folder, 13, 25)
    assert days(folder) == [12, 25] and lost(folder) == ["12"]


@pytest.mark.parametrize("erased", ["1", "id = (SELECT min(id) FROM games)"])
def test_erasing_games_does_not_make_it_another_database(folder, as_written, erased):
    as_written(folder)
    change(folder.database, f"DELETE FROM games WHERE {erased}")
    run(folder, 4)
    assert not lost(folder)
    run(folder, 20)
    assert days(folder) == [20]


def test_unmarked_backups_without_a_game_expire(folder):
    for file in folder.database, *folder.path.iterdir():
        change(file, "DELETE FROM games; PRAGMA user_version = 0")
    live_through(folder, 4)
    assert not lost(folder)
    run(folder, 20)
    assert days(folder) == [20]


async def test_every_start_and_check_name_it(discord, folder, tmp_path):
    advice = f'python -m bot restore "{folder.backups()[0].file}"'
    folder.database.unlink()
    discord.set_time(on(4))
    bot = await discord.start(tmp_path)
    await discord.until(lambda: advice in bot.output, PATIENCE)
    assert "NEW AND EMPTY" in bot.output
    await discord.slash(Seat(), "newgame")
    discord.set_time(on(20))
    await discord.until(lambda: days(folder) == [3, 20], PATIENCE)
    assert await bot.stop(grace=PATIENCE) == 0

    bot = await discord.start(tmp_path, env={"LOG_LEVEL": "WARNING"})
    await discord.until(lambda: advice in bot.output, PATIENCE)
    assert "kept until you delete it" in bot.output and "NEW AND EMPTY" not in bot.output
    status, output = await discord.run(tmp_path, "check")
    assert status == 0 and "note database: The newest backup of a lost database" in output
    assert advice in output and "2027-01-20.db" in output
