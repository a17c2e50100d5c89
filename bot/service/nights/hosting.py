"""What people do with a game night: announce it, join it, start it early or cancel it."""

from dataclasses import replace
from datetime import tzinfo
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.codes import DEFAULT_PRESET
from bot.core.night import Night, NightState, Weekly, scheduled
from bot.core.refusal import Refusal
from bot.core.rules import Options
from bot.store import scopes
from bot.store.server import nights
from bot.store.server.nights import Messages, StoredNight

from ..base import Request, Service
from ..games.starting import rules_for
from ..server.moderation import check_moderator
from ..server.preferences import CannotPost, NotEveryone, Powers, Role
from ..zones.lookup import zone_of
from .announcing import Announcement, announcement, with_edit, with_post
from .running import call_off
from .when import read_when

MOST_WAITING = 5
MOST_COMING = 400
"""The most sign-ups, which leaves a race room for latecomers."""
_SAME_TIME = 60  # seconds


class NightRefusal(Refusal):
    """The base of every "no" that is about a game night."""


class NeedsATime(NightRefusal):
    """/gamenight was given options, but not `when`."""


class TooManyNights(NightRefusal): ...


class PlannedAlready(NightRefusal):
    """The channel has a night at that time, as after a command that was sent twice."""


class CannotCallRole(NightRefusal):
    """The role is not open to mentions, and the bot or the host may not mention it anyway."""

    role: int


class NightIsFull(NightRefusal): ...


class NotWaiting(NightRefusal):
    """The night has begun or is off. It is None if that was a while ago."""

    night: Night | None


class AlreadyDue(NightRefusal):
    """The night's time has come, so it cannot start any sooner."""


class NotTheHost(NightRefusal): ...


class Plan(NamedTuple):
    """What /gamenight asks for, and what Discord allows in its channel."""

    when: str | None
    options: Options
    weekly: bool
    role: Role | None
    powers: Powers
    may_open_thread: bool


class Planned(NamedTuple):
    night: Night
    read_as_utc: bool  # for want of a zone, which the host may not have expected


async def zone(service: Service, request: Request) -> tzinfo:
    """The zone in which this server's times are read."""
    scope = request.place.scope
    return zone_of(await service.read(lambda db, _: scopes.load_settings(db, scope), request))


async def announce(service: Service, request: Request, plan: Plan, language: str) -> Planned:
    """Store a new night, whose announcement the poster then makes. `language` is the typist's."""
    check_moderator(request)
    place, role = request.place, plan.role
    if plan.when is None:
        raise NeedsATime
    if plan.powers.missing_to_post:
        raise CannotPost(plan.powers.missing_to_post)
    if role and role.id == place.guild:
        raise NotEveryone
    if role and not (role.mentionable or plan.powers.mentions_any_role):
        raise CannotCallRole(role.id)
    when = await read_when(plan.when, service.clock(), await zone(service, request), language)

    def work(db: Connection, now: float) -> Planned:
        request.check_not_barred(db)
        scopes.lock(db, place.scope)
        settings, asked = scopes.load_settings(db, place.scope), plan.options
        rules_for(asked, settings)  # which refuses now what could not be played then
        others = [one.night for one in nights.to_come(db, place.scope)]
        if len(others) >= MOST_WAITING:
            raise TooManyNights
        here = (one for one in others if one.place.channel == place.channel and one.is_waiting)
        if any(abs(one.starts_at - when.at) < _SAME_TIME for one in here):
            raise PlannedAlready
        # What is announced is played, even if the server's default changes.
        options = replace(asked, preset=asked.preset or settings.preset or DEFAULT_PRESET)
        night = Night(request.event, place, request.person, options, when.at, role and role.id)
        weekly = Weekly(when.at) if plan.weekly else None
        night = scheduled(night._replace(may_open_thread=plan.may_open_thread, weekly=weekly), now)
        nights.add(
            db, StoredNight(night, with_post(Messages(), now) if now < when.at else Messages())
        )
        return Planned(night, when.by_the_clock and not settings.timezone)

    return await service.write(request, work)


async def listed(service: Service, request: Request) -> list[Announcement]:
    """The server's nights that are to come."""
    check_moderator(request)

    def work(db: Connection, _now: float) -> list[Announcement]:
        return [announcement(db, stored) for stored in nights.to_come(db, request.place.scope)]

    return await service.read(work, request)


async def sign_up(
    service: Service, request: Request, night_id: int, wish: bool | None
) -> Announcement:
    """Note whether the caller is coming. With no `wish`, it becomes the opposite of what it was."""
    me = request.person

    def work(db: Connection, now: float) -> Announcement:
        request.check_not_barred(db)
        night, messages = _waiting(nights.load(db, night_id, lock=True), request)
        coming = [person.id for person in nights.coming(db, night.id)]
        if me.id in coming and not wish:
            nights.back_out(db, night.id, me.id)
        elif me.id not in coming and wish is not False:
            if len(coming) >= MOST_COMING:
                raise NightIsFull
            nights.sign_up(db, night, me, now)
        nights.save(db, stored := StoredNight(night, with_edit(messages, now)))
        return announcement(db, stored)

    return await service.write(request, work)


def may_run(night: Night, request: Request, manager: bool) -> bool:
    """Whether the caller may start or cancel a night. Moderating goes by the channel."""
    moderates = request.person.moderator and request.place.channel == night.place.channel
    return manager or moderates or (night.host is not None and night.host.id == request.person.id)


async def look(service: Service, request: Request, night_id: int, manager: bool) -> Announcement:
    """A waiting night, for somebody who may start or cancel it."""

    def work(db: Connection, _now: float) -> Announcement:
        return announcement(db, _to_run(db, nights.load(db, night_id), request, manager))

    return await service.read(work, request)


async def start_now(service: Service, request: Request, night_id: int, manager: bool) -> Night:
    """Move a night's start to this moment. It then begins as any other does."""

    def work(db: Connection, now: float) -> Night:
        night, messages = _to_run(db, nights.load(db, night_id, lock=True), request, manager)
        if night.starts_at <= now:
            raise AlreadyDue
        night = scheduled(night._replace(starts_at=now), now)
        nights.save(db, StoredNight(night, messages))
        return night

    return await service.write(request, work)


async def cancel(
    service: Service, request: Request, night_id: int, manager: bool, skip: bool
) -> Night:
    """Cancel a night with its weekly series or, to `skip` a week, on its own."""

    def work(db: Connection, now: float) -> Night:
        stored = _to_run(db, nights.load(db, night_id, lock=True), request, manager)
        why = NightState.DISCONTINUED if stored.night.weekly and not skip else NightState.CANCELLED
        call_off(db, service, stored, why, now)
        return stored.night._replace(state=why)

    return await service.write(request, work)


def _waiting(stored: StoredNight | None, request: Request) -> StoredNight:
    if stored is None or stored.night.place.scope != request.place.scope:
        raise NotWaiting(None)
    if not stored.night.is_waiting:
        raise NotWaiting(stored.night)
    return stored


def _to_run(
    db: Connection, stored: StoredNight | None, request: Request, manager: bool
) -> StoredNight:
    request.check_not_barred(db)
    waiting = _waiting(stored, request)
    if not may_run(waiting.night, request, manager):
        raise NotTheHost
    return waiting
