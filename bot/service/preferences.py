"""A server's settings."""

from sqlalchemy import Connection

from bot.core.refusal import Refusal
from bot.store import scopes
from bot.store.scopes import ScopeSettings

from . import daily
from .base import Request, Service
from .zones import read_zone, zone_of

AUTOMATIC = "auto"

__all__ = ["AUTOMATIC", "NoSettingsHere", "NotAManager", "ScopeSettings", "change", "language"]


class NoSettingsHere(Refusal):
    """A group DM has no managers."""


class NotAManager(Refusal): ...


async def change(
    service: Service, request: Request, manager: bool, wanted: ScopeSettings
) -> ScopeSettings:
    """Change the settings that are given, and return them all."""
    scope = request.place.scope
    if scope != request.person.id and not (manager and request.place.guild):
        raise NotAManager if request.place.guild else NoSettingsHere
    timezone = wanted.timezone and read_zone(wanted.timezone)

    def work(db: Connection, now: float) -> ScopeSettings:
        scopes.lock(db, scope)
        old = scopes.load_settings(db, scope)
        spoken = None if wanted.language == AUTOMATIC else wanted.language or old.language
        new = ScopeSettings(timezone or old.timezone, wanted.preset or old.preset, spoken)
        if new.timezone != old.timezone:
            daily.change_zone(db, service, scope, zone_of(new), now)
        scopes.save_settings(db, scope, new)
        return new

    return await service.write(request, work)


async def language(service: Service, request: Request) -> str | None:
    scope = request.place.scope
    settings = await service.database.read(lambda db: scopes.load_settings(db, scope))
    return settings.language
