"""A scope's day: which code it has, and what its daily post knows of the day's players."""

from sqlalchemy import Connection

from bot.core import days
from bot.core.days import Day
from bot.core.game import Place
from bot.core.modes.daily import daily_rules
from bot.store import posts, scopes

from .base import Service
from .zones import zone_of

PATIENCE = 7
"""Days without play after which a reminder lapses, or the post itself rests."""


def today(db: Connection, service: Service, scope: int, now: float) -> Day:
    """The running day, drawn now if it has turned. The scope must be locked."""
    day = scopes.latest_day(db, scope)
    if day is None or now >= day.ends_at:
        settings = scopes.load_settings(db, scope)
        secret = daily_rules(settings.daily_preset).space.draw(service.random)
        day = days.next_day(day, now, zone_of(settings), secret, settings.daily_preset)
        scopes.save_day(db, scope, day)
    return day


def todays_number(db: Connection, scope: int, now: float) -> int:
    """As `today` would give it, without drawing a code."""
    zone = zone_of(scopes.load_settings(db, scope))
    return days.day_number(scopes.latest_day(db, scope), now, zone)


def todays_preset(db: Connection, scope: int, now: float) -> str | None:
    """As `today` would give it, without drawing a code."""
    day = scopes.latest_day(db, scope)
    return day.preset if day and now < day.ends_at else scopes.load_settings(db, scope).daily_preset


def keep_posting(db: Connection, scope: int, day: Day, post: posts.Post) -> None:
    """Save a post that is wanted today. One that was off or resting begins with the next day."""
    if post.due_at is None:
        post = post._replace(day=day.number, due_at=day.ends_at, tried_at=None)
    posts.save(db, scope, post._replace(played=day.number))


def note_player(db: Connection, place: Place, day: Day, player: int) -> None:
    scope = place.scope
    if (post := posts.load(db, scope)).channel and post.played < day.number:
        keep_posting(db, scope, day, post._replace(locale=place.locale))
    posts.keep_reminding(db, scope, player, day.number - PATIENCE, day.number)
