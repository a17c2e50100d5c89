"""Close a server's season, which crowns its champions and starts the ratings afresh."""

from collections.abc import Sequence
from typing import cast

from sqlalchemy import Connection

from bot.core.game import Place
from bot.core.refusal import Refusal
from bot.store import scopes, seasons
from bot.store.shards import Shards

from . import leaderboards
from .base import NeedsAServer, Request, Service
from .leaderboards import Kind, Leaders, Ranked

_DECIDERS: tuple[Kind, ...] = "rating", "wins", "daily"
_TIME_TO_POST = 30


class SeasonsAreForManagers(Refusal): ...


class SeasonClosed(Refusal):
    """Since the question was asked."""


async def standing(service: Service, request: Request, manager: bool) -> Leaders:
    """The podium that closing the season now would give."""
    with service.slow_turn(request):
        await _prepare(service, request, manager)
        return await service.database.read_slowly(lambda db: _podium(db, request.place.scope))


async def close(service: Service, request: Request, manager: bool, number: int) -> Leaders:
    scope = request.place.scope

    def work(db: Connection, now: float) -> Leaders:
        scopes.lock(db, scope)
        if (podium := _podium(db, scope)).season != number:
            raise SeasonClosed
        lines = [seasons.Line(podium.kind, *ranked) for ranked in podium.shown]
        seasons.close(db, request.place, lines, now, post_at=now + _TIME_TO_POST)
        return podium

    with service.slow_turn(request):
        await _prepare(service, request, manager)
        return await service.write(request._replace(expires=None), work)


async def claim_unposted(service: Service, scope: int) -> tuple[Place, Leaders] | None:
    """A closing podium that the channel has not seen, and where and in what language to post it."""

    def work(db: Connection) -> tuple[Place, Leaders] | None:
        now = service.clock()
        if (place := seasons.claim_posting(db, scope, now, now + _TIME_TO_POST)) is None:
            return None
        closed = seasons.current(db, scope).number - 1
        lines = seasons.podium(db, scope, closed)
        kind = cast(Kind, lines[0].board if lines else _DECIDERS[0])
        shown = [Ranked(line.place, line.tally) for line in lines]
        place = place._replace(locale=scopes.load_settings(db, scope).language or place.locale)
        return place, Leaders(kind, "season", shown, None, 0, 1, closed)

    return await service.database.write(work)


async def unposted(service: Service, shards: Shards, limit: int) -> Sequence[int]:
    return await service.read(lambda db, now: seasons.unposted(db, now, shards, limit))


async def mark_posted(service: Service, scope: int, closed: int) -> None:
    await service.database.write(lambda db: seasons.mark_posted(db, scope, closed))


async def _prepare(service: Service, request: Request, manager: bool) -> None:
    if not request.place.guild:
        raise NeedsAServer
    if not manager:
        raise SeasonsAreForManagers
    await leaderboards.bring_up_to_date(service, request.place.scope)


def _podium(db: Connection, scope: int) -> Leaders:
    """By rating or, in a season without any, by the first board that has rows."""
    boards = [leaderboards.stored(db, scope, kind, "season", 0, 0) for kind in _DECIDERS]
    return next((board for board in boards if board.shown), boards[0])
