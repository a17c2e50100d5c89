"""What a server, group or DM owns besides games: its settings and its daily code."""

from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, text

from bot.core.days import Day

from .tables import days, settings, used_codes


class ScopeSettings(NamedTuple):
    timezone: str | None = None
    preset: str | None = None
    language: str | None = None
    max_minutes: int | None = None
    daily_preset: str | None = None
    daily_hour: int | None = None


_SETTINGS = text(
    "SELECT timezone, preset, language, max_minutes, daily_preset, daily_hour "
    "FROM settings WHERE scope = :scope"
)
_DAY = select(*days.c["number", "date", "ends_at", "secret", "preset"]).where(
    days.c.scope == bindparam("scope")
)
_LOCK = text(
    "INSERT INTO settings (scope) VALUES (:scope) "
    "ON CONFLICT (scope) DO UPDATE SET timezone = settings.timezone"
)


def lock(db: Connection, scope: int) -> None:
    """Lock a scope until the transaction ends, as before turning its day or changing a setting."""
    db.execute(_LOCK, {"scope": scope})


def lock_if_kept(db: Connection, scope: int) -> bool:
    """Lock a scope only if it is stored, and return whether it is.

    This is for work that nobody asked for, which must not bring a deleted server back.
    """
    same = settings.update().where(settings.c.scope == scope).values(timezone=settings.c.timezone)
    return bool(db.execute(same).rowcount)


def load_settings(db: Connection, scope: int) -> ScopeSettings:
    return ScopeSettings(*db.execute(_SETTINGS, {"scope": scope}).first() or ())


def save_settings(db: Connection, scope: int, chosen: ScopeSettings) -> None:
    db.execute(settings.update().where(settings.c.scope == scope), chosen._asdict())


def latest_day(db: Connection, scope: int) -> Day | None:
    row = db.execute(_DAY, {"scope": scope}).first()
    return Day(*row) if row else None


def save_day(db: Connection, scope: int, day: Day) -> None:
    if not db.execute(days.update().where(days.c.scope == scope), asdict(day)).rowcount:
        db.execute(days.insert(), {"scope": scope, **asdict(day)})


def codes_used(db: Connection, scope: int, preset: str) -> set[str]:
    """The daily codes of this preset that the scope has already had."""
    return set(db.scalars(select(used_codes.c.code).filter_by(scope=scope, preset=preset)))


def mark_code_used(db: Connection, scope: int, preset: str, code: str) -> None:
    """Record a daily code that was drawn, so that it is not drawn again."""
    db.execute(used_codes.insert(), {"scope": scope, "preset": preset, "code": code})


def forget_codes(db: Connection, scope: int, preset: str) -> None:
    db.execute(used_codes.delete().filter_by(scope=scope, preset=preset))
