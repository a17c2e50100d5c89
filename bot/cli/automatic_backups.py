"""When a serving bot backs up. A backup that fails is logged, and stops nothing."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.cli.recovery import explain
from bot.store.backup_folder import BackupFolder
from bot.store.opening import DatabaseProblem

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0
_HOUR = 3600
_LONGEST_STOP = 2.0


def before_migration(folder: BackupFolder, format: str) -> None:
    with _logging_failure("Migrating without a backup", folder, threading.Event()):
        folder.before_migration(format)


@contextmanager
def daily(folder: BackupFolder) -> Iterator[None]:
    """Back up in a thread of its own, so that neither the event loop nor a move waits for it."""
    stop = threading.Event()
    # A daemon, so that a hung disk cannot keep the process alive.
    thread = threading.Thread(target=_every_hour, args=(folder, stop), name="backup", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_LONGEST_STOP)


def _every_hour(folder: BackupFolder, stop: threading.Event) -> None:
    # By the wall clock, because a long sleep would overrun on a host that was suspended.
    last_hour = None
    while not stop.wait(LOOK_EVERY):
        if (hour := time.time() // _HOUR) != last_hour:
            last_hour = hour
            with _logging_failure("The daily backup failed, and is tried hourly", folder, stop):
                folder.daily(stop)


@contextmanager
def _logging_failure(what: str, folder: BackupFolder, stop: threading.Event) -> Iterator[None]:
    try:
        yield
    except DatabaseProblem as problem:
        if not stop.is_set():
            log.error("%s. %s", what, explain(problem, folder))
    except Exception:
        log.exception(what)
