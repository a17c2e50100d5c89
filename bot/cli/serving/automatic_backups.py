"""When a serving bot backs up. A failure stops a migration, but never a game."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from bot.cli.recovery import explain
from bot.service.clock import Clock
from bot.store.backups.folder import BackupFolder
from bot.store.engine.opening import DatabaseProblem

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0
_HOUR = 3600
_LONGEST_STOP = 2.0
_FAILED = "The daily backup failed, and is tried hourly"


def before_migration(folder: BackupFolder, format: str) -> None:
    """Back up, or raise DatabaseProblem so that the older version can still open the database."""
    try:
        folder.before_migration(format)
    except DatabaseProblem as problem:
        raise DatabaseProblem(
            "The database is unchanged, because the backup before its migration failed. "
            f"{explain(problem, folder)}\nTo migrate without a backup, set BACKUP_DIR=off."
        ) from None


@contextmanager
def daily(folder: BackupFolder, clock: Clock) -> Iterator[None]:
    """Make the daily backups while the block runs, in a thread, so that no move waits for them."""
    stop = threading.Event()
    # A daemon, so that a hung disk cannot keep the process alive.
    thread = threading.Thread(
        target=_every_hour, args=(folder, clock, stop), name="backup", daemon=True
    )
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_LONGEST_STOP)


def _every_hour(folder: BackupFolder, clock: Clock, stop: threading.Event) -> None:
    """Once in each hour, make the day's backup if it is missing, until `stop` is set."""
    # It looks often, because one long sleep would overrun on a host that was suspended.
    last_hour = None
    while not stop.wait(LOOK_EVERY):
        if clock.is_in_doubt:
            continue  # After the host has slept, the clock is behind until Discord has answered.
        now = clock()
        if now // _HOUR != last_hour:
            last_hour = now // _HOUR
            try:
                folder.daily(now, stop)
            except DatabaseProblem as problem:
                if not stop.is_set():
                    log.error("%s. %s", _FAILED, explain(problem, folder))
            except Exception:
                log.exception(_FAILED)
