"""A server's settings."""

from sqlalchemy import Connection

from bot.core import days
from bot.core.refusal import Refusal
from bot.store import games, scopes
from bot.store.scopes import ScopeSettings

from . import daily
from .base import Request, Service
from .zones import read_zone, zone_of

AUTOMATIC = "auto"

__all__ = ["AUTOMATIC", "NotAManager", "ScopeSettings", "change", "language"]


class NotAManager(Refusal):
    pass


async def change(
    service: Service, request: Request, manager: bool, wanted: ScopeSettings
) -> ScopeSettings:
    """Change the settings that are given, and return them all."""
    scope = request.place.scope
    if not manager and scope != request.person.id:
        raise NotAManager
    timezone = wanted.timezone and read_zone(wanted.timezone)

    def work(db: Connection, now: float) -> ScopeSettings:
        scopes.lock(db, scope)
        old = scopes.load_settings(db, scope)
        spoken = None if wanted.language == AUTOMATIC else wanted.language or old.language
        new = ScopeSettings(timezone or old.timezone, wanted.preset or old.preset, spoken)
        if new.timezone != old.timezone and scopes.latest_day(db, scope):
            # Today is fixed under the old zone first, so the change neither repeats nor skips it.
            day = days.in_zone(daily.today(db, service, scope, now), now, zone_of(new))
            scopes.save_day(db, scope, day)
            for game_id in games.live_dailies(db, scope, day.number):
                if stored := games.by_id(db, lock=True, id=game_id):
                    daily.hold_open(db, stored, day.ends_at)
        scopes.save_settings(db, scope, new)
        return new

    return await service.write(request, work)


async def language(service: Service, request: Request) -> str | None:
    scope = request.place.scope
    settings = await service.database.read(lambda db: scopes.load_settings(db, scope))
    return settings.language
