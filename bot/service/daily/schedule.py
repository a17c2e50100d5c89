"""When a scope's daily post comes, and when it rests. In a DM, the post is its owner's reminder.

Lock the scope before calling anything here that saves.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.days import Day
from bot.core.game import Place
from bot.store import scopes
from bot.store.daily import posts
from bot.store.daily.posts import Post
from bot.store.scopes import ScopeSettings

from ..zones.lookup import zone_of

DEFAULT_HOUR = 8
IDLE_DAYS_ALLOWED = 7
"""Days without play after which a reminder lapses, or a server's post rests."""


class Times(NamedTuple):
    """When the post's hour comes on the running day, and on the day after."""

    today: float
    tomorrow: float


class NextPost(NamedTuple):
    at: float
    needs_play: bool = False  # it will rest or lapse instead, unless somebody plays first


def hour_of(settings: ScopeSettings, post: Post) -> int:
    """The hour of a scope's post, in its zone.

    A person who has chosen none gets the one at which they asked. They are awake then, whether
    or not they have set a zone.
    """
    if settings.daily_hour is not None:
        return settings.daily_hour
    if post.asked_at is None:
        return DEFAULT_HOUR
    return datetime.fromtimestamp(post.asked_at, zone_of(settings)).hour


def times(db: Connection, scope: int, post: Post, day: Day) -> Times:
    settings = scopes.load_settings(db, scope)
    hour, zone = hour_of(settings, post), zone_of(settings)
    ends = day.ends_at, days.day_start(day.ends_at, zone, 1)
    return Times(*(days.hour_before(midnight, hour, zone) for midnight in ends))


def is_idle(post: Post, number: int) -> bool:
    """Whether nobody has played for too long for the day of that number to have a post."""
    return number - post.played > IDLE_DAYS_ALLOWED


def has_lapsed(post: Post, number: int) -> bool:
    """Whether it is a person's reminder that has run out. Unlike a server's, play won't wake it."""
    return post.is_dm and is_idle(post, number)


def is_on(post: Post, number: int) -> bool:
    return post.channel is not None and not has_lapsed(post, number)


def is_owed(post: Post, day: Day) -> bool:
    """Whether the running day is still to have its post."""
    if post.due_at is None or post.day >= day.number:
        return False
    return post.refused or post.due_at < day.ends_at


def planned(db: Connection, scope: int, post: Post, day: Day, now: float, owed: bool) -> Post:
    """The post, due when its hour next comes on a day that has had none.

    If today's is `owed` and its hour has gone by, it is due at once, so that no day is lost.
    """
    if post.tried_at and post.due_at:
        return post  # the attempt that is under way plans the next
    today, tomorrow = times(db, scope, post, day)
    comes_today = post.day < day.number and (owed or now < today)
    return post._replace(due_at=today if comes_today else tomorrow, tried_at=None)


def next_post(db: Connection, scope: int, post: Post, day: Day, now: float) -> NextPost | None:
    """When the post next comes, or None if it is off or rests."""
    if post.due_at is None or not is_on(post, day.number):
        return None
    today, tomorrow = times(db, scope, post, day)
    if is_owed(post, day) and not is_needless(db, scope, post, day):
        return NextPost(max(today, post.due_at, now), is_idle(post, day.number))
    return NextPost(tomorrow, is_idle(post, day.number + 1))


def is_needless(db: Connection, scope: int, post: Post, day: Day) -> bool:
    """Whether the post is a person's reminder of a code that they have already played."""
    return post.is_dm and not posts.yet_to_play(db, scope, day.number, [scope])


def switch_on(db: Connection, place: Place, day: Day, now: float, owed: bool) -> None:
    """Have the scope's post come in this channel."""
    post = posts.load(db, place.scope)
    if not place.guild and not is_on(post, day.number):
        post = switched_off(post)._replace(asked_at=now)
    # One that may have gone out is not tried elsewhere.
    tried_at = post.tried_at if place.channel == post.channel else None
    post = post._replace(channel=place.channel, locale=place.locale, tried_at=tried_at)
    post = post._replace(played=day.number, refused=False)
    posts.save(db, place.scope, planned(db, place.scope, post, day, now, owed))


def switched_off(post: Post) -> Post:
    return post._replace(channel=None, due_at=None, tried_at=None, refused=False)


def note_player(db: Connection, place: Place, day: Day, player: int, now: float) -> None:
    """Record that someone played today, which keeps the daily post and their reminder going."""
    scope = place.scope
    post = posts.load(db, scope)
    if post.channel and has_lapsed(post, day.number):
        posts.save(db, scope, switched_off(post))
    elif post.channel and post.played < day.number:
        if post.due_at is None:
            post = planned(db, scope, post, day, now, owed=False)
        posts.save(db, scope, post._replace(played=day.number, locale=place.locale))
    posts.keep_reminding(db, scope, player, day.number - IDLE_DAYS_ALLOWED, day.number)
