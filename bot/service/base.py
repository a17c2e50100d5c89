"""What every use case works with: the shared resources, and the request in hand."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from bot.core import play
from bot.core.game import Game, Person, Place
from bot.core.refusal import Refusal
from bot.solver.worker import Solver
from bot.store import events, games
from bot.store.database import Database
from bot.store.games import Damaged
from bot.store.lane import Ahead, Unavailable

from .uptime import Uptime

__all__ = ["Damaged", "Request", "SeenBefore", "Service", "Unavailable"]

T = TypeVar("T")


class SeenBefore(Refusal):
    """This event was delivered twice, and the first delivery answers it."""


class Request(NamedTuple):
    event: int
    person: Person
    place: Place
    expires: float | None = None  # monotonic; after this it is too late to start the work
    on_claim: Callable[[], None] = lambda: None  # told that no other process will act on it


@dataclass(frozen=True)
class Service:
    database: Database
    solver: Solver
    clock: Callable[[], float] = field(default=lambda: time.time())
    random: Random = field(default_factory=SystemRandom)
    uptime: Uptime = field(default_factory=Uptime)

    def settled(self, game: Game, now: float) -> Game:
        """The game as time has left it. Nothing is stored."""
        return play.settle(game, now, self.uptime.back_at(game.place.guild, now))

    async def read(self, request: Request, work: Callable[[Connection, float], T]) -> T:
        return await self.database.read(lambda db: work(db, self.clock()), request.expires)

    async def write(
        self, request: Request, work: Callable[[Connection, float], T], in_channel: bool = False
    ) -> T:
        """Run `work(connection, now)` at most once for this event, and commit it.

        `in_channel` says that it is a short job on the channel's game, which makes it faster.
        """

        def once(db: Connection) -> T:
            if not events.claim(db, request.event):
                raise SeenBefore
            return work(db, self.clock())

        ahead = Ahead(request.event, request.place.channel) if in_channel else None
        try:
            value = await self.database.write(once, request.expires, ahead)
        except Refusal as refusal:
            if not isinstance(refusal, SeenBefore | Unavailable):
                request.on_claim()
            raise
        request.on_claim()
        return value

    async def live_games(self) -> int:
        return await self.database.read(games.count_live)
