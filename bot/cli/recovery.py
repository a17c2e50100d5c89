"""Tell a host whose database is damaged or lost how to get the games back."""

from contextlib import suppress
from pathlib import Path

from bot.settings import Settings
from bot.store.backup_folder import BackupFolder
from bot.store.opening import Damaged, DatabaseProblem, location, open_engine

_SET_ASIDE = "stop the bot, move the database and any -wal and -shm file to another folder, and run"


def backup_folder(settings: Settings) -> BackupFolder | None:
    """Where the automatic backups are, if any are made."""
    if settings.backup_dir == "off" or not settings.database_url.startswith("sqlite"):
        return None
    engine = open_engine(settings.database_url, migrate=False)
    return BackupFolder(Path(location(engine)), settings.backup_dir)


def explain(problem: DatabaseProblem, folder: BackupFolder | None) -> str:
    if not isinstance(problem, Damaged):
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


def new_database(place: str, folder: BackupFolder | None) -> str:
    """The warning for a start on a database that nobody has played on."""
    cause = (
        "or the database was replaced"
        if place.startswith("postgresql://")
        else "or this host wipes its files at each restart, and needs a volume or PostgreSQL"
    )
    warning = (
        f"THE DATABASE IS NEW AND EMPTY: {place}. That is right for a first start. "
        f"Otherwise the earlier games and ratings are missing: DATABASE_URL or the working "
        f"directory has changed, {cause}."
    )
    with suppress(OSError):
        if folder and (backups := folder.backups()):
            return (
                f"{warning} There are backups of an earlier database, which will expire once "
                f"people play on this one. To get it back, {_how_to_restore(backups[0].file)}"
            )
    return warning


def _how_to_restore(file: Path | str) -> str:
    return f'{_SET_ASIDE}: python -m bot restore "{file}"'
