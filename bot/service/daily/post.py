"""The daily post, in a server or a DM: what it has, whom it mentions, and that it goes out once.

A post is stored as tried before it is sent. If it is not then stored as sent, it is tried again
for as long as Discord will recognise the repeat, and after that only if the channel has had no
message since. Otherwise the day goes without.
"""

import datetime
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.days import Day
from bot.core.game import Place
from bot.store import bars, games, records, retention, scopes
from bot.store.daily import posts
from bot.store.daily.posts import Post
from bot.store.shards import Shards

from ..base import Service
from ..calendar import today, todays_number
from ..games.changes import PUT_OFF
from . import schedule
from .recap import Recap, recap

TRY_AGAIN_AFTER, TRY_FOR = 15, 90  # seconds between attempts, and from the first to the last
AFTER_A_REFUSAL = 3600  # seconds until a post that Discord refused is tried again
_CLOCK_SLACK = 120  # for Discord's own servers, whose clocks may differ


class Issue(NamedTuple):
    """One day's post, with all that it takes to draw and send it."""

    place: Place
    language: str
    number: int
    recap: Recap | None  # None in a DM, and on a server's first day
    role: int | None
    date: datetime.date | None = None  # this and the rest are only for a new message
    reminded: Sequence[int] = ()
    is_repeat: bool = False  # an earlier attempt may have worked
    preset: str | None = None  # of today's code, if the scope has chosen one
    own_streak: int = 0  # in a DM, up to yesterday


async def due(service: Service, shards: Shards, limit: int) -> tuple[Sequence[int], Sequence[int]]:
    """The scopes with a draft to finish, and those with a post to make."""
    return await service.read(
        lambda db, now: (posts.finishable(db, shards, limit), posts.due(db, now, shards, limit))
    )


async def claim(
    service: Service, scope: int, is_quiet_since: Callable[[Place, float], Awaitable[bool]]
) -> Issue | None:
    """Record an attempt at today's post and return it to send at once, or None if none is to go.

    The slow part comes before that record, where a crash is harmless.
    """

    def look(db: Connection, now: float) -> tuple[Post, int]:
        post = posts.load(db, scope)
        return post, todays_number(db, service, _place(scope, post), now)

    post, number = await service.read(look)
    failed = None
    if post.channel and post.tried_at and service.clock() - post.tried_at > TRY_FOR:
        quiet = await is_quiet_since(_place(scope, post), post.tried_at - _CLOCK_SLACK)
        failed = post.tried_at if quiet else None
    before = None if post.is_dm or number == 1 else await recap(service, scope, number - 1)
    return await service.database.write(partial(_claim, service, scope, number, before, failed))


def _claim(
    service: Service,
    scope: int,
    number: int,
    before: Recap | None,
    failed: float | None,
    db: Connection,
) -> Issue | None:
    """The transaction of `claim`: decide whether to post day `number` now, and store the attempt.

    `failed` is the `tried_at` of attempts that are known to have posted nothing.
    """
    if not scopes.lock_if_kept(db, scope):
        return None
    post, now = posts.load(db, scope), service.clock()
    if post.due_at is None or now < post.due_at:
        return None
    # Once the day has turned under this lock, nobody can begin yesterday's code.
    day = today(db, service, _place(scope, post), now)
    begun_meanwhile = before and not before.still_open and games.live_dailies(db, scope, number - 1)
    if day.number != number or begun_meanwhile:
        return None  # it stays due
    is_repeat = post.day >= number and (failed is None or failed != post.tried_at)
    tried_at = post.tried_at if is_repeat else now
    if held := _held_back(db, scope, post, day, tried_at, now):
        posts.save(db, scope, held)
        return None
    post = post._replace(day=number, tried_at=tried_at, due_at=now + TRY_AGAIN_AFTER)
    posts.save(db, scope, post)
    issue = _issue(db, _place(scope, post), post, number, before)
    issue = issue._replace(date=day.date, is_repeat=is_repeat)
    if post.is_dm:
        return issue._replace(own_streak=records.days_solved_in_a_row(db, scope, number - 1))
    return issue if post.role else issue._replace(reminded=_to_mention(db, scope, number))


def _held_back(
    db: Connection, scope: int, post: Post, day: Day, tried_at: float | None, now: float
) -> Post | None:
    """What to store if a post that is due is not to be sent now. None if it is to be sent.

    `tried_at` is when the attempts at it began, or None if it is known to have gone out.
    """
    if schedule.has_lapsed(post, day.number):
        return schedule.switched_off(post)
    if schedule.is_idle(post, day.number) or retention.is_removed(db, scope):
        return post._replace(due_at=None)
    times = schedule.times(db, scope, post, day)
    if post.day < day.number and now < times.today:  # it fell due on a day that is over
        return post._replace(due_at=times.today, tried_at=None)
    if tried_at is None or now - tried_at > TRY_FOR or schedule.is_needless(db, scope, post, day):
        return post._replace(day=day.number, due_at=times.tomorrow, tried_at=None)
    return None


def _to_mention(db: Connection, scope: int, number: int) -> list[int]:
    """Those who asked to be reminded, may play, and have not played today."""
    asked = posts.asked_to_be_reminded(db, scope, number - schedule.IDLE_DAYS_ALLOWED)
    barred = bars.among(db, [(scope, player) for player in asked])
    return posts.yet_to_play(db, scope, number, [p for p in asked if (scope, p) not in barred])


async def mark_sent(service: Service, issue: Issue, message: int | None) -> None:
    """Record how sending a post went, and when the next attempt or post is due.

    With no `message`, Discord refused it. Then it is certainly not there, and can wait.
    """
    scope = issue.place.scope

    def edit(db: Connection, post: Post) -> Post:
        # A repeat is answered with the first message, which may have been a draft.
        if message and issue.recap and (issue.is_repeat or not issue.recap.is_final):
            channel = issue.place.channel
            post = post._replace(draft=message, draft_channel=channel, draft_day=issue.number)
        day = scopes.latest_day(db, scope)
        if day is None or post.due_at is None or post.day != issue.number:
            return post
        post, now = post._replace(tried_at=None, refused=not message), service.clock()
        if message or issue.is_repeat:
            return schedule.planned(db, scope, post, day, now, owed=True)
        turns_at = day.ends_at if day.number == issue.number else now
        return post._replace(day=post.day - 1, due_at=min(now + AFTER_A_REFUSAL, turns_at))

    await _change(service, scope, edit)


async def mark_dm_closed(service: Service, scope: int) -> None:
    """Stop a person's reminder because Discord will deliver them no DM, until they ask again."""

    def edit(_db: Connection, post: Post) -> Post:
        return schedule.switched_off(post)._replace(refused=True)

    await _change(service, scope, edit)


async def finished_draft(service: Service, scope: int) -> tuple[int, Issue] | None:
    """The id of a post that went out incomplete, and what it should say now.

    None if there is no such draft, or if somebody is still playing the code that it waits for.
    """
    post = await service.read(lambda db, _: posts.load(db, scope))
    if not (post.draft and post.draft_channel and (number := post.draft_day)):
        return None
    before, place = await recap(service, scope, number - 1), Place(scope, scope, post.draft_channel)
    issue = await service.read(lambda db, _: _issue(db, place, post, number, before))
    return None if before.still_open else (post.draft, issue)


async def mark_finished(service: Service, scope: int, message: int) -> None:
    """Record that a draft needs no more editing."""

    def edit(_db: Connection, post: Post) -> Post:
        return post._replace(draft=None) if post.draft == message else post

    await _change(service, scope, edit)


async def put_off(service: Service, scope: int) -> None:
    """Delay a post and drop its draft after a fault, which the sweeper would meet every second."""

    def edit(_db: Connection, post: Post) -> Post:
        due_at = post.due_at and max(post.due_at, service.clock() + PUT_OFF)
        return post._replace(draft=None, due_at=due_at)

    await _change(service, scope, edit)


def _place(scope: int, post: Post) -> Place:
    return Place(scope, None if post.is_dm else scope, post.channel or 0)


def _issue(db: Connection, place: Place, post: Post, number: int, before: Recap | None) -> Issue:
    """Build the post of day `number`, without what only a new message has."""
    language = scopes.load_settings(db, place.scope).language or post.locale
    issue = Issue(place, language, number, before, post.role)
    day = scopes.latest_day(db, place.scope)
    return issue._replace(preset=day.preset) if day and day.number == number else issue


async def _change(service: Service, scope: int, edit: Callable[[Connection, Post], Post]) -> None:
    """Apply `edit` to a scope's stored post under its lock, unless its data has been deleted."""

    def work(db: Connection) -> None:
        # A person who was erased and has played since has a scope again, but no post.
        if scopes.lock_if_kept(db, scope) and (post := posts.load(db, scope)) != Post():
            posts.save(db, scope, edit(db, post))

    await service.database.write(work)
