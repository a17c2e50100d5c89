"""Folders for unfinished backups, and clearing away those that a killed process left."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_PREFIX, _DRAFT, _LOCK = ".backup-", "draft.db", "lock"
_CONTENTS = {_LOCK, *(_DRAFT + ending for ending in ("", "-journal", "-wal", "-shm"))}


@contextmanager
def lock(file: Path, patience: float = 0) -> Iterator[bool]:
    """Try to lock an empty file, and yield whether that worked.

    SQLite's lock is portable, and dies with its process.
    """
    with closing(sqlite3.connect(file, timeout=patience)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield connection.in_transaction


@contextmanager
def new(parent: Path) -> Iterator[Path]:
    """Make an empty, private file in a folder of its own, and delete that folder afterwards."""
    clear_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as made,
        lock(Path(made, _LOCK)),
    ):
        draft = Path(made, _DRAFT)
        draft.touch(0o600)  # It holds the secrets of live games.
        yield draft


def clear_abandoned(parent: Path) -> None:
    """Delete the drafts in `parent` that no process is working on, as far as we may."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error):
            names = {file.name for file in folder.iterdir()}
            # A folder with no draft may not be locked yet. One with other files is the host's.
            if _DRAFT in names and names <= _CONTENTS and not folder.is_symlink():
                with lock(folder / _LOCK) as abandoned:
                    pass  # Windows cannot delete a file that is open.
                if abandoned:
                    shutil.rmtree(folder)
