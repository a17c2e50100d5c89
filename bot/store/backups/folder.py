"""The automatic backups of one SQLite database: making them, dating them, and expiring them."""

import logging
import os
import shutil
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from threading import Event

from ..engine.opening import DatabaseProblem
from . import drafts, files
from .copying import (
    back_up,
    identify_database,
    is_unplayed,
    is_whole,
    plain_errors,
    size_of_copy,
    sqlite_url,
)
from .files import Backup, is_last_good

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=7)
TURN_PATIENCE = 30.0
"""How many seconds the backup before a migration waits for another process's backup."""
_MIB = 2**20
_WORKING_BYTES = _MIB // 8  # the copy's journal and folders
_GAMES_BYTES = 4 * _MIB  # what the database's -wal file grows to between checkpoints
_CLOCK_SLACK = 3600  # At midnight, two processes may disagree about the day.


class BackupFolder:
    """The backups of one database path. The folder is the only record of what was done."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self.path = Path(os.path.realpath(folder or database.with_name("backups")))
        # The tag tells our files from the host's, and from those of a namesake in another folder.
        # A folder beside the database may be moved with it, so there the path is left out.
        beside = self.path.parent == database.parent
        tag = zlib.crc32(os.fsencode(database.name if beside else database))
        self._prefix = f"{database.stem}-{tag:08x}"
        self._drafts = self.path / f".{self._prefix}-draft"
        self._url = sqlite_url(database)

    def backups(self, complain: Callable[[str], object] = lambda _: None) -> list[Backup]:
        """List the backups, newest first. Raises OSError if the folder cannot be read."""
        return files.find(self.path, self._prefix, complain)

    def own(self) -> list[Backup]:
        """List the backups of the database that is there now, newest first."""
        current = identify_database(self._url)
        return [found for found in self.backups() if current and found.identity.matches(current)]

    def of_lost_databases(self) -> list[Path]:
        """List the last good backup of each other database that has been at this path."""
        current, backups, whole = identify_database(self._url), self.backups(), cache(_can_restore)
        others = [found for found in backups if found.identity.mark]
        if current:
            others = [found for found in others if not found.identity.matches(current)]
        elif self.database.exists() and self.database.stat().st_size:
            return []  # It is damaged, not lost.
        return [found.file for found in others if is_last_good(found, backups, whole)]

    def newest_whole(self) -> Path | None:
        """The newest backup that is undamaged, if any."""
        with suppress(OSError):
            return next((found.file for found in self.backups() if _can_restore(found.file)), None)
        return None

    def require_room(self) -> None:
        """Raise DatabaseProblem unless the folder's disk has room for one more backup."""
        nearest = next(path for path in (self.path, *self.path.parents) if path.exists())
        needed = size_of_copy(self._url) + _WORKING_BYTES
        # A backup that filled the database's disk, even for a moment, would stop the games.
        if nearest.stat().st_dev == self.database.stat().st_dev:
            needed += _GAMES_BYTES
        if (free := shutil.disk_usage(nearest).free) < needed:
            raise DatabaseProblem(
                f"Cannot back up to {self.path}: its disk has {free / _MIB:.1f} MiB free, and "
                f"needs {needed / _MIB:.1f}. Make room, or set BACKUP_DIR to a folder on another "
                "disk."
            )

    def daily(self, now: float, stop: Event) -> None:
        """Make today's backup unless there is one, and expire old ones even if that fails.

        `now` must be Discord's time. Raises DatabaseProblem.
        """
        today, made = _day(now), None
        for folder in self.database.parent, self.path:  # where hosts back up by hand
            drafts.clear_abandoned(folder)
        with self._turn() as ours:
            if not ours:
                return
            self._correct_dates(now)
            try:
                done = any(found.day == today and not found.format for found in self.own())
                if not done and not is_unplayed(self._url):
                    made = self._make(today, None, stop)
            finally:
                if not stop.is_set():
                    self._expire(today, made, stop)

    def before_migration(self, format: str) -> None:
        """Back up the database as the older version left it. Raises DatabaseProblem.

        Only the host's clock is known yet, so it is left to `daily` to date the file.
        """
        if is_unplayed(self._url):
            return
        with self._turn(TURN_PATIENCE) as ours:
            if not ours:
                raise DatabaseProblem(f"Another process is backing up {self.database}.")
            # A migration that fails at every start must not fill the disk.
            replaced = [found.file for found in self.own() if found.format == format]
            self._make(None, format, Event(), replaced)

    @contextmanager
    def _turn(self, patience: float = 0) -> Iterator[bool]:
        """Keep other processes out of the folder. Yields False if one of them is in it."""
        with (
            plain_errors(f"Cannot back up to {self.path}", str(self.database)),
            drafts.lock(Path(f"{self.database}-backup-lock"), patience) as ours,
        ):
            if ours:
                shutil.rmtree(self._drafts, ignore_errors=True)  # left by a process that was killed
            yield ours

    def _make(
        self, day: date | None, format: str | None, stop: Event, replaced: Sequence[Path] = ()
    ) -> Path:
        """Write a backup, delete those that it has `replaced`, and return its file."""
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        self.require_room()
        self._drafts.mkdir(0o700)
        try:
            back_up(self._url, draft := self._drafts / "backup.db", lambda *_: None, stop)
            # Deleting these first is safe: the database itself still holds all that they do.
            for old in replaced:
                old.unlink()
            file = draft.rename(files.free_name(self.path, self._prefix, day, format))
        finally:
            shutil.rmtree(self._drafts, ignore_errors=True)
        # The new name must be on the disk before an old backup expires. Windows cannot do this.
        with suppress(OSError):
            folder = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        log.info("Backed up the database to %s", file)
        return file

    def _correct_dates(self, now: float) -> None:
        """Give a date from which it can expire to each backup that has none, or a future one."""
        for found in self.backups():
            if found.day is None or found.day > _day(now + _CLOCK_SLACK):
                # A daily one must not pass for today's, or today would get no backup.
                made = now if found.format else min(found.identity.last_move, now - 24 * 3600)
                name = files.free_name(self.path, self._prefix, _day(made), found.format)
                found.file.rename(name)
                log.info("Dated the backup %s by Discord's clock: it is now %s", found.file, name)

    def _expire(self, today: date, just_made: Path | None, stop: Event) -> None:
        """Delete the backups older than `KEPT_FOR`, except each database's last good one."""
        backups = self.backups(log.warning)
        whole = cache(lambda file: file == just_made or is_whole(file, stop))
        old = (found for found in backups if found.day and found.day <= today - KEPT_FOR)
        # Judge them all before deleting any, since each verdict may read any of the files.
        for found in [found for found in old if not is_last_good(found, backups, whole)]:
            found.file.unlink(missing_ok=True)


def _can_restore(file: Path) -> bool:
    with suppress(DatabaseProblem):
        return is_whole(file)
    return False


def _day(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()
