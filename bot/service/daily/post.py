"""The daily post: when it is due, whom it mentions, and that it goes out once.

A post is stored as tried before it is sent. If it is not then stored as sent, it is tried again
for as long as Discord will recognise the repeat, and after that only if the channel has had no
message since. Otherwise the day goes without.
"""

import datetime
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.game import Place
from bot.core.refusal import Refusal
from bot.store import bars, games, retention, scopes
from bot.store.daily import posts
from bot.store.daily.posts import Post
from bot.store.shards import Shards

from ..base import Request, Service
from ..calendar import IDLE_DAYS_ALLOWED, server, today, todays_number
from ..games.changes import PUT_OFF
from .recap import Recap, recap

MOST_REMINDED = 80
"""The most players that a post mentions, which is as many as fit into one message."""
TRY_AGAIN_AFTER, TRY_FOR = 15, 90  # seconds between attempts, and from the first to the last
AFTER_A_REFUSAL = 3600  # seconds until a post that Discord refused is tried again
_CLOCK_SLACK = 120  # for Discord's own servers, whose clocks may differ


class PostIsOff(Refusal): ...


class RemindersFull(Refusal): ...


class RoleIsReminded(Refusal):
    """The post mentions a role, so a player cannot ask for a mention of their own."""

    role: int


class Issue(NamedTuple):
    """One day's post, with all that it takes to draw and send it."""

    place: Place
    language: str
    number: int
    recap: Recap
    role: int | None
    date: datetime.date | None = None  # this and the rest are only for a new message
    reminded: Sequence[int] = ()
    is_repeat: bool = False  # an earlier attempt may have worked
    preset: str | None = None  # of today's code, if the server has chosen one


async def due(service: Service, shards: Shards, limit: int) -> tuple[Sequence[int], Sequence[int]]:
    """The servers with a draft to finish, and those with a post to make."""
    return await service.read(
        lambda db, now: (posts.finishable(db, shards, limit), posts.due(db, now, shards, limit))
    )


async def claim(
    service: Service, scope: int, is_quiet_since: Callable[[Place, float], Awaitable[bool]]
) -> Issue | None:
    """Record an attempt at today's post and return it to send at once, or None if none is to go.

    The slow part comes before that record, where a crash is harmless.
    """
    post, number = await service.read(
        lambda db, now: (posts.load(db, scope), todays_number(db, service, server(scope), now))
    )
    failed = None
    if post.channel and post.tried_at and service.clock() - post.tried_at > TRY_FOR:
        quiet = await is_quiet_since(
            Place(scope, scope, post.channel), post.tried_at - _CLOCK_SLACK
        )
        failed = post.tried_at if quiet else None
    before = await recap(service, scope, number - 1)
    return await service.database.write(partial(_claim, service, scope, before, failed))


def _claim(
    service: Service, scope: int, before: Recap, failed: float | None, db: Connection
) -> Issue | None:
    """The transaction of `claim`: decide whether to post now, and store the attempt.

    `failed` is the `tried_at` of attempts that are known to have posted nothing.
    """
    if not scopes.lock_if_kept(db, scope):
        return None
    post, now = posts.load(db, scope), service.clock()
    if post.due_at is None or now < post.due_at:
        return None
    # Once the day has turned under this lock, nobody can begin yesterday's code.
    day = today(db, service, server(scope), now)
    begun_meanwhile = not before.still_open and games.live_dailies(db, scope, before.number)
    if day.number != before.number + 1 or begun_meanwhile:
        return None  # it stays due
    if day.number - post.played > IDLE_DAYS_ALLOWED or retention.is_removed(db, scope):
        posts.save(db, scope, post._replace(due_at=None))
        return None
    is_repeat = post.day >= day.number and (failed is None or failed != post.tried_at)
    tried_at = post.tried_at if is_repeat else now
    if tried_at is None or now - tried_at > TRY_FOR:
        posts.save(db, scope, post._replace(due_at=day.ends_at, tried_at=None))
        return None
    post = post._replace(day=day.number, tried_at=tried_at, due_at=now + TRY_AGAIN_AFTER)
    posts.save(db, scope, post)
    asked = (
        () if post.role else posts.asked_to_be_reminded(db, scope, day.number - IDLE_DAYS_ALLOWED)
    )
    barred = bars.among(db, [(scope, player) for player in asked])
    reminded = [player for player in asked if (scope, player) not in barred]
    issue = _issue(db, scope, post, post.channel, before)
    return issue._replace(date=day.date, reminded=reminded, is_repeat=is_repeat)


async def mark_sent(service: Service, issue: Issue, message: int | None) -> None:
    """Record how sending a post went, and when the next attempt or post is due.

    With no `message`, Discord refused it. Then it is certainly not there, and can wait.
    """

    def edit(db: Connection, post: Post) -> Post:
        # A repeat is answered with the first message, which may have been a draft.
        if message and (issue.is_repeat or not issue.recap.is_final):
            channel = issue.place.channel
            post = post._replace(draft=message, draft_channel=channel, draft_day=issue.number)
        day = scopes.latest_day(db, issue.place.scope)
        if day is None or post.due_at is None or post.day != issue.number:
            return post
        post, now = post._replace(tried_at=None, refused=not message), service.clock()
        turns_at = day.ends_at if day.number == issue.number else now
        if message or issue.is_repeat:
            return post._replace(due_at=turns_at)
        return post._replace(day=post.day - 1, due_at=min(now + AFTER_A_REFUSAL, turns_at))

    await _change(service, issue.place.scope, edit)


async def finished_draft(service: Service, scope: int) -> tuple[int, Issue] | None:
    """The id of a post that went out incomplete, and what it should say now.

    None if there is no such draft, or if somebody is still playing the code that it waits for.
    """
    post = await service.read(lambda db, _: posts.load(db, scope))
    if not (post.draft and post.draft_day):
        return None
    before = await recap(service, scope, post.draft_day - 1)
    issue = await service.read(lambda db, _: _issue(db, scope, post, post.draft_channel, before))
    return None if before.still_open else (post.draft, issue)


async def mark_finished(service: Service, scope: int, message: int) -> None:
    """Record that a draft needs no more editing."""

    def edit(_db: Connection, post: Post) -> Post:
        return post._replace(draft=None) if post.draft == message else post

    await _change(service, scope, edit)


async def put_off(service: Service, scope: int) -> None:
    """Delay a post and drop its draft after a fault, which the sweeper would meet every second."""

    def edit(_db: Connection, post: Post) -> Post:
        return post._replace(draft=None, due_at=post.due_at and service.clock() + PUT_OFF)

    await _change(service, scope, edit)


async def toggle_reminder(service: Service, request: Request) -> bool:
    """Switch the caller's mention in the daily post on or off, and return whether it is on."""
    scope, me = request.member

    def work(db: Connection, now: float) -> bool:
        request.check_not_barred(db)
        scopes.lock(db, scope)
        post, number = posts.load(db, scope), todays_number(db, service, request.place, now)
        if me in (reminded := posts.asked_to_be_reminded(db, scope, number - IDLE_DAYS_ALLOWED)):
            posts.stop_reminding(db, scope, me)
            return False
        if post.channel is None:
            raise PostIsOff
        if post.role:
            raise RoleIsReminded(post.role)
        if len(reminded) >= MOST_REMINDED:
            raise RemindersFull
        posts.remind(db, scope, me, number)
        return True

    return await service.write(request, work)


def _issue(db: Connection, scope: int, post: Post, channel: int | None, before: Recap) -> Issue:
    """Build the post for the day after `before`, without its date and reminders."""
    assert channel
    language = scopes.load_settings(db, scope).language or post.locale
    issue = Issue(Place(scope, scope, channel), language, before.number + 1, before, post.role)
    day = scopes.latest_day(db, scope)
    return issue._replace(preset=day.preset) if day and day.number == issue.number else issue


async def _change(service: Service, scope: int, edit: Callable[[Connection, Post], Post]) -> None:
    """Apply `edit` to a server's stored post under its lock, unless its data has been deleted."""

    def work(db: Connection) -> None:
        if scopes.lock_if_kept(db, scope):
            posts.save(db, scope, edit(db, posts.load(db, scope)))

    await service.database.write(work)
