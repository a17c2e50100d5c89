"""Whatever is damaged in a SQLite file, `check` and `backup` name it, and no backup is made."""

import shutil
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from bot.__main__ import main
from bot.store.backups import copying as backup
from bot.store.backups.copying import back_up, examine, restore
from bot.store.backups.folder import BackupFolder
from bot.store.engine.opening import DamagedDatabase, DatabaseProblem
from tests.hosting.test_backup import contents, fill, quiet
from tests.playing import query

PAGE = 4096
SECRET = "975310"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A file with every kind of page, and the number of one page of each."""
    file = tmp_path_factory.mktemp("whole") / "games.db"
    fill(f"sqlite:///{file}", range(12))
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        long = "start" + "x" * 4 * PAGE + "middle" + "x" * 2 * PAGE + "finish"
        db.execute("UPDATE games SET state = ? WHERE id = ?", (long, 2**62))
        db.execute("CREATE TABLE spare AS SELECT zeroblob(?)", (3 * PAGE,))
        db.execute("DROP TABLE spare")
        roots = dict(db.execute("SELECT name, rootpage FROM sqlite_master"))
    data = file.read_bytes()
    return file, {
        "first": 1,
        "version": roots["alembic_version"],
        "table root": roots["games"],
        "table leaf": data.index(b"startxxx") // PAGE + 1,
        "overflow": data.index(b"middle") // PAGE + 1,
        "last overflow": data.index(b"finish") // PAGE + 1,
        "index": roots["players_by_player"],
        "primary key": roots["sqlite_autoindex_results_1"],
        "standings": roots["standings"],
        "freelist": int.from_bytes(data[32:36]),
    }


@pytest.fixture
def file(whole, tmp_path):
    return shutil.copy(whole[0], tmp_path / "games.db")


def zero(file, page):
    with file.open("r+b") as opened:
        opened.seek((page - 1) * PAGE)
        opened.write(bytes(PAGE))


def refused(file, words):
    """The problem that both `check` and `backup` report."""
    url = f"sqlite:///{file}"
    with pytest.raises(DamagedDatabase, match=words) as checking:
        examine(url)
    with pytest.raises(DamagedDatabase, match=words):
        back_up(url, file.with_name("copy.db"), quiet)
    assert list(file.parent.iterdir()) == [file]
    assert str(file) in str(checking.value) and SECRET not in str(checking.value)
    return checking.value


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("first", "first page"),
        ("version", "malformed"),
        ("table root", "table games cannot be read"),
        ("table leaf", "table games cannot be read"),
        ("overflow", "table games cannot be read"),
        ("last overflow", "table games holds text that is partly zeroed"),
    ],
)
def test_a_zeroed_page_that_held_rows(whole, file, page, words):
    zero(file, whole[1][page])
    assert not refused(file, words).rows_readable
    with pytest.raises(DatabaseProblem, match=words):
        restore(f"sqlite:///{file.with_name('new.db')}", file, quiet)


@pytest.mark.parametrize("page", ["index", "primary key", "freelist", "standings"])
def test_a_zeroed_page_that_held_nothing_needed_is_mended_by_a_restore(whole, file, page):
    zero(file, whole[1][page])
    assert refused(file, "integrity check").rows_readable
    restore(mended := f"sqlite:///{file.with_name('new.db')}", file, quiet)
    assert "up to date" in examine(mended)
    assert contents(mended) == contents(f"sqlite:///{whole[0]}")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("DELETE FROM games", "belongs to no row of games"),
        (f"UPDATE games SET state = CAST('{SECRET}' || x'ff' AS TEXT)", "garbled text"),
        (f"UPDATE days SET date = '{SECRET}x'", "garbled date"),
        ("UPDATE results SET guesses = 'many'", "wrong type"),
        ("DROP TABLE challenges", "no such table"),
    ],
)
def test_whole_pages_with_rows_that_a_restore_would_refuse(file, change, words):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(change)
    refused(file, words)


def test_a_file_that_is_cut_short(file):
    file.write_bytes(file.read_bytes()[: -2 * PAGE])
    refused(file, "malformed")


def test_a_newer_database_is_not_backed_up(file):
    query(url := f"sqlite:///{file}", "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseProblem, match="newer version"):
        back_up(url, file.with_name("copy.db"), quiet)


def test_a_copy_that_comes_out_damaged_is_no_backup(database_url, tmp_path, monkeypatch):
    def bad_disk(engine, draft, progress):
        copy(engine, draft, progress)
        zero(draft, 2)

    fill(database_url, range(2))
    copy = backup._copy
    monkeypatch.setattr(backup, "_copy", bad_disk)
    with pytest.raises(DatabaseProblem, match=r"in the copy.*another disk"):
        back_up(database_url, tmp_path / "copy.db", quiet)
    assert not (tmp_path / "copy.db").exists()


def test_a_name_with_a_nul_is_no_damage_and_restores_anywhere(file, database_url):
    query(url := f"sqlite:///{file}", "UPDATE members SET name = :name", name="A\0na")
    back_up(url, copy := file.with_name("copy.db"), quiet)
    restore(database_url, copy, quiet)
    assert query(database_url, "SELECT name FROM members")[0].name.replace("\0", "") == "Ana"


def test_the_commands_name_a_whole_backup_and_their_advice_works(whole, file, monkeypatch, capsys):
    monkeypatch.chdir(file.parent)
    monkeypatch.setenv("DATABASE_URL", url := f"sqlite:///{file}")
    monkeypatch.setattr("bot.cli.logs.start", lambda _: None)
    folder = BackupFolder(file)
    for day in range(2):
        folder.daily(1_798_761_600 + day * 24 * 3600, Event())
    rotten, good = (backup.file for backup in folder.backups())
    zero(rotten, whole[1]["table leaf"])
    main(["check"])
    assert f"{rotten}, cannot be restored" in capsys.readouterr().out
    zero(file, whole[1]["first"])
    for command in ["check"], ["backup", "copy.db"], ["restore", str(good)]:
        assert main(command) == 1
        said = "".join(capsys.readouterr())
        assert f"{file} is damaged" in said and f'python -m bot restore "{good}"' in said
    file.unlink()
    main(["check"])
    said = capsys.readouterr().out
    assert "note database: the database is missing" in said and f'restore "{good}"' in said
    assert main(["restore", str(good)]) == 0
    assert contents(url) == contents(f"sqlite:///{whole[0]}")
