"""Close a server's season, which crowns its champions and starts the ratings afresh."""

from collections.abc import Sequence
from typing import cast

from sqlalchemy import Connection

from bot.core.game import Place
from bot.core.refusal import Refusal
from bot.store import scopes, seasons
from bot.store.seasons import Line
from bot.store.shards import Shards

from ..base import NeedsAServer, Request, Service
from . import counting, leaderboards, podiums
from .leaderboards import Kind, Leaders, Ranked

_TIME_TO_POST = 30


class SeasonsAreForManagers(Refusal): ...


class SeasonClosed(Refusal):
    """The season was closed between the question and its confirmation."""


async def standing(service: Service, request: Request, manager: bool) -> Leaders:
    """The podium that closing the season now would give."""
    scope = request.place.scope

    def work(db: Connection) -> Leaders:
        return _as_leaders(podiums.of_running_season(db, scope), seasons.current(db, scope))

    with service.slow_turn(request):
        await _prepare(service, request, manager)
        return await service.database.read_slowly(work)


async def close(service: Service, request: Request, manager: bool, number: int) -> Leaders:
    """Close season `number`, begin the next, and return the closed one's podium."""
    scope = request.place.scope

    def work(db: Connection, now: float) -> Leaders:
        scopes.lock(db, scope)
        if seasons.current(db, scope) != number:
            raise SeasonClosed
        counting.count_latest(db, scope, now)
        lines = podiums.of_running_season(db, scope)
        seasons.close(db, request.place, lines, now, post_at=now + _TIME_TO_POST)
        return _as_leaders(lines, number)

    with service.slow_turn(request):
        await _prepare(service, request, manager)
        return await service.write(request, work)


async def claim_unposted(service: Service, scope: int) -> tuple[Place, Leaders] | None:
    """Reserve a closing podium that the channel has not seen, for a short time, to post it.

    The place that comes with it says where to post, and in what language.
    """

    def work(db: Connection) -> tuple[Place, Leaders] | None:
        now = service.clock()
        if (place := seasons.claim_posting(db, scope, now, now + _TIME_TO_POST)) is None:
            return None
        closed = seasons.current(db, scope) - 1
        place = place._replace(locale=scopes.load_settings(db, scope).language or place.locale)
        return place, _as_leaders(seasons.podium(db, scope, closed), closed)

    return await service.database.write(work)


async def unposted(service: Service, shards: Shards, limit: int) -> Sequence[int]:
    """The scopes whose closing podium is due to be posted."""
    return await service.read(lambda db, now: seasons.unposted(db, now, shards, limit))


async def mark_posted(service: Service, scope: int, closed: int) -> None:
    await service.database.write(lambda db: seasons.mark_posted(db, scope, closed))


async def _prepare(service: Service, request: Request, manager: bool) -> None:
    """Refuse anyone but a server's manager, then bring its leaderboards up to date."""
    if not request.place.guild:
        raise NeedsAServer
    if not manager:
        raise SeasonsAreForManagers
    await leaderboards.bring_up_to_date(service, request.place.scope)


def _as_leaders(podium: Sequence[Line], season: int) -> Leaders:
    kind = cast(Kind, podium[0].board if podium else podiums.DECIDERS[0])
    shown = [Ranked(line.place, line.tally) for line in podium]
    return Leaders(kind, "season", shown, None, 0, 1, season)
