"""The automatic backups of one SQLite database: their names, making them, and expiring them."""

import logging
import os
import re
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event
from typing import NamedTuple

from .backup import back_up, is_unplayed, plain_errors, sqlite_url, verify
from .opening import DatabaseProblem

log = logging.getLogger(__name__)

KEPT = 7
_SPARE_BYTES = 16 * 2**20


class Backup(NamedTuple):
    day: str
    written_at: float
    file: Path
    format: str | None
    """The format that it preserves, if it was made before a migration."""


class BackupFolder:
    """The folder is the only record of what was done, so a restart changes nothing."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self.path = Path(os.path.realpath(folder or database.with_name("backups")))
        # The tag tells our files from the host's, and from those of a namesake in another folder.
        # A folder beside the database may be moved with it, so there the path is left out.
        beside = self.path.parent == database.parent
        tag = zlib.crc32(os.fsencode(database.name if beside else database))
        self._prefix = f"{database.stem}-{tag:08x}"
        self._drafts = self.path / f".{self._prefix}-draft"

    def backups(self) -> list[Backup]:
        """Newest first. Raises OSError if the folder cannot be read."""
        name = re.escape(self._prefix) + r"-(\d{4}-\d\d-\d\d)(?:-format-(\d+))?\.db"
        found = []
        for file in self.path.iterdir() if self.path.exists() else ():
            if match := re.fullmatch(name, file.name):
                with suppress(FileNotFoundError):  # Another process has just expired it.
                    found.append(Backup(match[1], file.stat().st_mtime, file, match[2]))
        return sorted(found, reverse=True)

    def newest_whole(self) -> Path | None:
        with suppress(OSError):
            for backup in self.backups():
                with suppress(DatabaseProblem):
                    verify(backup.file)
                    return backup.file
        return None

    def daily(self, stop: Event) -> None:
        """Make today's backup unless there is one. Raises DatabaseProblem."""
        if is_unplayed(sqlite_url(self.database)):
            return
        with self._turn() as ours:
            if ours:
                today = _today()
                file = self.path / f"{self._prefix}-{today}.db"
                if not file.exists():
                    self._make(file, stop)
                self._expire(today)

    def before_migration(self, format: str) -> None:
        """Keep the database as the older version left it. Raises DatabaseProblem."""
        if is_unplayed(sqlite_url(self.database)):
            return
        with self._turn() as ours:
            if not ours:
                raise DatabaseProblem(f"Another process is backing up {self.database}.")
            file = self.path / f"{self._prefix}-{_today()}-format-{format}.db"
            self._make(file, Event())
            # A migration that fails at every start must not fill the disk.
            for backup in self.backups():
                if backup.format == format and backup.file != file:
                    backup.file.unlink()

    @contextmanager
    def _turn(self) -> Iterator[bool]:
        """Whether no other process is at it. SQLite's lock is portable, and dies with us."""
        with (
            plain_errors(f"Cannot back up to {self.path}"),
            closing(sqlite3.connect(f"{self.database}-backup-lock", timeout=0)) as lock,
        ):
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                yield False
                return
            shutil.rmtree(self._drafts, ignore_errors=True)  # left by a process that was killed
            try:
                yield True
            finally:
                shutil.rmtree(self._drafts, ignore_errors=True)

    def _make(self, file: Path, stop: Event) -> None:
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        # A backup that filled the database's disk, even for a moment, would stop the games.
        parts = self.database, Path(f"{self.database}-wal")
        needed = 2 * sum(part.stat().st_size for part in parts if part.exists()) + _SPARE_BYTES
        if (free := shutil.disk_usage(self.path).free) < needed:
            raise DatabaseProblem(
                f"Cannot back up to {self.path}: its disk has {free >> 20} MiB free, and needs "
                f"{needed >> 20}. Make room, or set BACKUP_DIR to a folder on another disk."
            )
        self._drafts.mkdir(0o700)
        draft = self._drafts / file.name
        back_up(sqlite_url(self.database), draft, lambda *_: None, stop)
        draft.replace(file)
        # The new name must be on the disk before an old backup goes. Windows cannot do this.
        with suppress(OSError):
            folder = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        log.info("Backed up the database to %s", file)

    def _expire(self, today: str) -> None:
        # Later days are not counted: either their date or our clock is wrong.
        past = [backup for backup in self.backups() if backup.day <= today]
        days = [backup.day for backup in past if not backup.format]
        for backup in past:
            if len(days) >= KEPT and backup.day < days[KEPT - 1]:
                backup.file.unlink()


def _today() -> str:
    return datetime.fromtimestamp(time.time(), UTC).date().isoformat()
