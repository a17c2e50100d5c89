"""The files in a folder of automatic backups: their names, their order, and which to keep."""

import itertools
import math
import os
import re
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..engine.identity import Identity
from ..engine.opening import DatabaseProblem
from .copying import identify

_AFTER_PREFIX = r"(?:-(\d{4}-\d\d-\d\d))?(?:-format-(\d+))?(?:-copy-\d+)?\.db"
# A file that is too damaged to tell may be the newest, so the host should hear of it.
_DAMAGED = Identity(None, last_move=math.inf)


class Backup(NamedTuple):
    """One file in the folder of automatic backups, with what its name and contents say of it."""

    file: Path
    day: date | None
    """The date in its name. None if made before a migration, until the bot next signs in."""
    format: str | None
    """The format that it preserves, if it was made before a migration."""
    identity: Identity


def find(folder: Path, prefix: str, complain: Callable[[str], object]) -> list[Backup]:
    """List the backups, newest first. Raises OSError if the folder cannot be read.

    A file that cannot be opened is left out, since it may be a lost database's last backup.
    """
    found = []
    for file in folder.iterdir() if folder.exists() else ():
        match = re.fullmatch(re.escape(prefix) + _AFTER_PREFIX, file.name)
        if match and any(match.groups()):
            try:
                day = date.fromisoformat(match[1]) if match[1] else None
                found.append(Backup(file, day, match[2], identify(file) or _DAMAGED))
            except ValueError:
                continue  # There is no such day, so the host chose this name.
            except DatabaseProblem as problem:
                if file.exists():  # or another process has just expired it
                    complain(f"{problem} It is left alone, and does not expire.")
    return sorted(found, key=_recency, reverse=True)


def free_name(folder: Path, prefix: str, day: date | None, format: str | None) -> Path:
    """Choose a name that no file has. The plain one may be taken by a lost database's backup."""
    stem = prefix + (f"-{day}" if day else "") + (f"-format-{format}" if format else "")
    endings = itertools.chain([""], (f"-copy-{number}" for number in itertools.count(2)))
    names = (folder / f"{stem}{ending}.db" for ending in endings)
    return next(name for name in names if not os.path.lexists(name))


def is_last_good(backup: Backup, backups: Sequence[Backup], whole: Callable[[Path], bool]) -> bool:
    """Whether this is the newest whole backup of its database, or the newest if none is whole."""
    # One with neither a mark nor a game holds nothing that sets it apart from the others.
    anybodys = backup.identity.mark is None
    kin = [other for other in backups if anybodys or other.identity.matches(backup.identity)]
    return len(kin) == 1 or backup == next((other for other in kin if whole(other.file)), kin[0])


def _recency(backup: Backup) -> tuple[float, date, bool, str]:
    # The contents come first, because a name may have been dated by a wrong clock.
    return backup.identity.last_move, backup.day or date.max, not backup.format, backup.file.name
