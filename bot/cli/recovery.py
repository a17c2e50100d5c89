"""Tell a host whose database is damaged or lost how to get the games back."""

from contextlib import suppress
from pathlib import Path

from bot.settings import Settings
from bot.store.backups.folder import BackupFolder
from bot.store.engine.opening import DamagedDatabase, DatabaseProblem, location, open_engine

_SET_ASIDE = "stop the bot, move the database and any -wal and -shm file to another folder, and run"


def backup_folder(settings: Settings) -> BackupFolder | None:
    """Where the automatic backups are, if any are made."""
    if settings.backup_dir == "off" or not settings.database_url.startswith("sqlite"):
        return None
    engine = open_engine(settings.database_url, migrate=False)
    return BackupFolder(Path(location(engine)), settings.backup_dir)


def explain(problem: DatabaseProblem, folder: BackupFolder | None) -> str:
    """The problem in words for the host and, if it is damage, how to get the games back."""
    if not isinstance(problem, DamagedDatabase):
        return str(problem)
    backup = folder.newest_whole() if folder else None
    if problem.rows_readable:
        advice = f"Its rows can still be read. To rebuild it, {_SET_ASIDE} `restore` on it there."
        otherwise = f" If that fails, the newest whole backup is {backup}." if backup else ""
        return f"{problem} {advice}{otherwise}"
    if backup:
        return f"{problem} To go back to the newest whole backup, {_how_to_restore(backup)}"
    return (
        f"{problem} There is no whole automatic backup. "
        f"If you have one of your own, {_how_to_restore('FILE')}"
    )


def new_database(place: str) -> str:
    """The warning for a start on a database that nobody has played on."""
    cause = (
        "or the database was replaced"
        if place.startswith("postgresql://")
        else "or this host wipes its files at each restart, and needs a volume or PostgreSQL"
    )
    return (
        f"THE DATABASE IS NEW AND EMPTY: {place}. That is right for a first start. "
        f"Otherwise the earlier games and ratings are missing: DATABASE_URL or the working "
        f"directory has changed, {cause}."
    )


def lost_databases(folder: BackupFolder | None) -> list[str]:
    """A warning for each backup that is kept of a database that is no longer there."""
    # A folder that cannot be read is reported by the daily backup, and by `check`.
    with suppress(OSError, DatabaseProblem):
        return [
            "The newest backup of a lost database is kept until you delete it, and no erasure "
            f"reaches it. To go back to that database, {_how_to_restore(file)}"
            for file in (folder.of_lost_databases() if folder else ())
        ]
    return []


def _how_to_restore(file: Path | str) -> str:
    return f'{_SET_ASIDE}: python -m bot restore "{file}"'
