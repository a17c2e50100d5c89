"""What every use case works with: the shared resources, and the request in hand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom
from typing import TypeVar

from sqlalchemy import Connection

from bot.core.game import Game, Person, Place
from bot.core.modes import MODES
from bot.core.modes.base import Mode
from bot.core.refusal import Refusal
from bot.solver.worker.jobs import Solver
from bot.store import bars, events, games
from bot.store.engine.database import Database, Unavailable
from bot.store.games import Damaged

from .clock import Clock
from .uptime import Uptime

__all__ = ["Damaged", "Request", "SeenBefore", "Service", "Unavailable"]

T = TypeVar("T")

SLOW_TURNS_EACH, SLOW_TURNS_A_SCOPE = 2, 100


class SeenBefore(Exception):
    """This event was delivered twice, and the first delivery answers it."""


class StillLooking(Refusal):
    """This person's earlier requests for records are not answered yet."""


class Barred(Refusal):
    """A moderator has barred the caller from playing in this server."""


class NeedsAServer(Refusal): ...


@dataclass
class Request:
    """Who asks for something, where, and how far the database has got with it."""

    event: int  # the id of its interaction
    person: Person
    place: Place
    start_by: float | None = None  # monotonic; after this it is too late to begin
    claimed: bool = False  # it is certain that no other process will act on it

    def begin(self) -> float | None:
        """Return `start_by` for the first database job, and None for any later one.

        Work that has begun is finished, even after a slow step such as a search.
        """
        start_by, self.start_by = self.start_by, None
        return start_by

    @property
    def daily_player(self) -> bars.Member:
        """Whose daily code the caller plays, the server's or else their own, and their id."""
        return self.place.guild or self.person.id, self.person.id

    @property
    def member(self) -> bars.Member:
        """The caller as a member of this scope: its id, and theirs."""
        return self.place.scope, self.person.id

    def check_not_barred(self, db: Connection) -> None:
        if bars.among(db, [self.member]):
            raise Barred


@dataclass(frozen=True)
class Service:
    """The resources that all requests share."""

    database: Database
    solver: Solver
    clock: Clock = field(default_factory=Clock)
    random: Random = field(default_factory=SystemRandom)
    uptime: Uptime = field(default_factory=Uptime)
    names_seen: dict[tuple[int, int], str] = field(default_factory=dict)  # see names.py
    slow_turns: list[Request] = field(default_factory=list)  # whose slow reads are under way

    def settled(self, game: Game, now: float) -> Game:
        """The game as time has left it. Nothing is stored."""
        if not game.rules.minutes and now < game.deadline:
            return game  # it has no clock that an outage could have run down
        mode: Mode[Game] = MODES[game.rules.mode]
        return mode.settle(game, now, self.uptime.back_at(game.place.guild, now))

    async def read(
        self, work: Callable[[Connection, float], T], request: Request | None = None
    ) -> T:
        """Run `work(connection, now)` in a thread. A damaged game that it meets is set aside."""
        expires = request.begin() if request else None
        try:
            return await self.database.read(lambda db: work(db, self.clock()), expires)
        except Damaged as damaged:
            await self.database.write(partial(games.set_aside, damaged=damaged))
            raise

    @contextmanager
    def slow_turn(self, request: Request) -> Iterator[None]:
        """Hold a place among the slow reads, so that no person or server can fill their queue."""
        turns = self.slow_turns
        if sum(turn.person.id == request.person.id for turn in turns) >= SLOW_TURNS_EACH:
            raise StillLooking
        if sum(turn.place.scope == request.place.scope for turn in turns) >= SLOW_TURNS_A_SCOPE:
            raise Unavailable
        turns.append(request)
        try:
            yield
        finally:
            turns.remove(request)

    async def write(self, request: Request, work: Callable[[Connection, float], T]) -> T:
        """Run `work(connection, now)` and commit it, unless another delivery took this event."""

        def once(db: Connection) -> T:
            if not (request.claimed or events.claim(db, [request.event])):
                raise SeenBefore
            return work(db, self.clock())

        try:
            value = await self.database.write(once, request.begin())
        except Refusal:
            request.claimed = True
            raise
        request.claimed = True
        return value

    async def live_games(self) -> int:
        return await self.database.read(games.count_live)
