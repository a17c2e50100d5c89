"""Start a game in a new thread, because the channel is taken or the game is long."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.core.game import Game
from bot.core.modes import MODES
from bot.core.refusal import Refusal
from bot.store import scopes, side_games

from ..base import Request, Service, Unavailable
from . import starting
from .computer import check_planned, with_plans
from .my_code import with_typed_code
from .starting import Wish
from .views import View

_TIME_TO_OPEN = 60


class OneThreadEach(Refusal):
    """The caller has a side game already."""

    game: int
    thread: int | None  # None while it is being opened


async def start(
    service: Service, request: Request, wish: Wish, open_thread: Callable[[bool], Awaitable[int]]
) -> View:
    """Open a thread and start a game in it.

    `open_thread` is told whether the game may take days. Any refusal comes before the thread is
    opened, since the bot may not delete one.
    """

    async def attempt(planned: Game | None) -> View:
        game = await service.write(request, partial(_reserve, service, wish, request, planned))
        try:
            thread = await open_thread(MODES[game.rules.mode].holds_a_channel_long(game.rules))
            place = request.place._replace(channel=thread, reachable=True)
            there = replace(request, place=place)
            return await starting.start(service, wish, there, game)
        except Exception:
            with suppress(Unavailable):
                await release(service, request, game.id)
            raise

    return await with_plans(service, request, attempt)


async def release(service: Service, request: Request, game: int) -> None:
    """Let the caller open another thread, because this game's is gone or never came."""
    await service.database.write(lambda db: side_games.forget(db, *request.member, game))


def _reserve(
    service: Service, wish: Wish, request: Request, planned: Game | None, db: Connection, now: float
) -> Game:
    """Make the game and note that its thread is being opened, or refuse."""
    scope, me = request.member
    request.check_not_barred(db)
    scopes.lock(db, scope)
    if last := side_games.latest(db, scope, me):
        opening = last.thread is None and now < last.at + _TIME_TO_OPEN
        if opening or (last.thread and side_games.is_playing(db, last.thread, me)):
            raise OneThreadEach(last.game, last.thread)
    new = starting.made(service, wish, request, planned, db, now)
    game = check_planned(with_typed_code(new, wish.code).game)
    side_games.save(db, scope, me, game.id, now)
    return game
