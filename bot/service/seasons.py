"""Close a server's season, which crowns its champions and starts the ratings afresh."""

from sqlalchemy import Connection

from bot.core.refusal import Refusal
from bot.store import scopes, seasons

from . import leaderboards
from .base import NeedsAServer, Request, Service
from .leaderboards import Kind, Leaders

_DECIDERS: tuple[Kind, ...] = "rating", "wins", "daily"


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
        winners = [tally.player for place, tally in podium.shown if place == 1]
        seasons.close(db, scope, number, winners, now)
        return podium

    with service.slow_turn(request):
        await _prepare(service, request, manager)
        return await service.write(request._replace(expires=None), work)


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
