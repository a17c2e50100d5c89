"""A scope's day: which number and which code it has."""

from datetime import timedelta

from sqlalchemy import Connection

from bot.core import days
from bot.core.codes import DEFAULT_PRESET, PRESETS
from bot.core.days import Day, Outage
from bot.core.game import Place
from bot.store import scopes, uptime

from .base import Service
from .zones.lookup import zone_of


def server(guild: int) -> Place:
    """The `Place` of a server as a whole, for work that comes from none of its channels."""
    return Place(guild, guild, channel=0)


def today(db: Connection, service: Service, place: Place, now: float) -> Day:
    """The scope's current day, with a new code drawn if it has turned. The scope must be locked."""
    day = scopes.latest_day(db, place.scope)
    if day is None or now >= day.ends_at:
        settings = scopes.load_settings(db, place.scope)
        zone = zone_of(settings)
        number = days.day_number(day, now, zone, _outages(db, service, place, now))
        preset = settings.daily_preset or DEFAULT_PRESET
        secret = _unused_code(db, service, place.scope, preset, day)
        day = days.new_day(number, now, zone, secret, settings.daily_preset)
        scopes.save_day(db, place.scope, day)
    return day


def _unused_code(
    db: Connection, service: Service, scope: int, preset: str, latest: Day | None
) -> str:
    """Draw a code that does not come again until the scope has had all of its preset."""
    space, used = PRESETS[preset], scopes.codes_used(db, scope, preset)
    if len(used) >= space.size:
        scopes.forget_codes(db, scope, preset)
        used = {latest.secret} if latest else set()  # a new cycle must not repeat the last code
    while (code := space.draw(service.random)) in used:
        pass
    scopes.mark_code_used(db, scope, preset, code)
    return code


def todays_number(db: Connection, service: Service, place: Place, now: float) -> int:
    """The number that `today` would give, without drawing a code."""
    zone = zone_of(scopes.load_settings(db, place.scope))
    latest = scopes.latest_day(db, place.scope)
    return days.day_number(latest, now, zone, _outages(db, service, place, now))


def was_down_yesterday(db: Connection, service: Service, place: Place, now: float) -> bool:
    """Whether an outage took all of yesterday, so that the number before today's is older."""
    zone = zone_of(scopes.load_settings(db, place.scope))
    date, outages = days.date_of(now, zone), _outages(db, service, place, now)
    return bool(days.dates_lost(date - timedelta(days=1), date, zone, outages))


def _outages(db: Connection, service: Service, place: Place, now: float) -> list[Outage]:
    back_at = service.uptime.back_at(place.guild, now)
    return uptime.outages(uptime.stretches(db), place.guild, back_at)


def todays_preset(db: Connection, scope: int, now: float) -> str | None:
    """The preset that `today` would give, without drawing a code. None is the default."""
    day = scopes.latest_day(db, scope)
    return day.preset if day and now < day.ends_at else scopes.load_settings(db, scope).daily_preset
