"""**Remind me**: a mention in a server's daily post, or a post of one's own in a DM."""

from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.refusal import Refusal
from bot.store import scopes
from bot.store.daily import posts

from ..base import Request, Service
from ..calendar import today, todays_number
from . import schedule
from .schedule import IDLE_DAYS_ALLOWED, NextPost

MOST_REMINDED = 80
"""The most players that a post mentions, which is as many as fit into one message."""


class PostIsOff(Refusal): ...


class RemindersFull(Refusal): ...


class RoleIsReminded(Refusal):
    """The post mentions a role, so a player cannot ask for a mention of their own."""

    role: int


class NeedsOwnDm(Refusal):
    """A reminder was asked for in a group or in somebody else's DM, where the bot cannot post."""


class DmReminder(NamedTuple):
    """How a person's reminder stands after they have pressed one of its buttons."""

    next: NextPost | None  # None is off
    was_refused: bool = False  # Discord would not deliver their last one


async def toggle_mention(service: Service, request: Request) -> bool:
    """Switch the caller's mention in a server's daily post on or off. Returns whether it is on."""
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


async def start_dm(service: Service, request: Request) -> DmReminder:
    """Switch the reminder in the caller's DM with the bot on, unless it is."""
    if not request.place.is_own_dm:
        raise NeedsOwnDm
    me = request.person.id

    def work(db: Connection, now: float) -> DmReminder:
        scopes.lock(db, me)
        post, day = posts.load(db, me), today(db, service, request.place, now)
        if not schedule.is_on(post, day.number):
            schedule.switch_on(db, request.place, day, now, owed=False)
        return DmReminder(schedule.next_post(db, me, posts.load(db, me), day, now), post.refused)

    return await service.write(request, work)


async def stop_dm(service: Service, request: Request) -> DmReminder:
    """Switch off the reminder in the caller's DM, if they have one."""
    me = request.person.id

    def work(db: Connection, _now: float) -> DmReminder:
        if scopes.lock_if_kept(db, me) and (post := posts.load(db, me)).channel:
            posts.save(db, me, schedule.switched_off(post))
        return DmReminder(None)

    return await service.write(request, work)
