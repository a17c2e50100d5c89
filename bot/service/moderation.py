"""What a moderator can do: stop a game, take a result off the records, or bar a member."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.game import Ending, Game, GameOver, Person
from bot.core.modes import MODES, Act, Audience
from bot.core.refusal import Refusal
from bot.core.steps import ended, voided, with_players
from bot.store import bars, games, posts, records, scopes
from bot.store.games import Damaged, Key, Stored

from . import ratings
from .base import NeedsAServer, Request, Service
from .changes import Change, advance, commit
from .views import REPLY_GRACE, View, view

RESULTS_OFFERED = 20
BARS_LISTED = 30


class NotAModerator(Refusal): ...


class NothingToVoid(Refusal): ...


class NotOnRecord(Refusal):
    """It was voided already, or everyone in it has erased their data."""


class Recorded(NamedTuple):
    board: Board
    ended_at: float
    age: float


class Bars(NamedTuple):
    changed: bool
    barred: Sequence[int]  # one more than `BARS_LISTED` says that there are more
    games_left: Sequence[int] = ()


async def stop(service: Service, request: Request) -> View:
    _check_moderator(request)

    def edit(db: Connection, stored: Stored, now: float) -> tuple[Stored, View]:
        # Ids rise with time, and a request from before the game began meant the one before.
        if stored.game.ending or request.event < stored.game.id:
            raise GameOver
        game = ended(stored.game, Ending.STOPPED, now, request.person)
        after = advance(db, stored, game, now + REPLY_GRACE)
        return after, view(after, Audience.CHANNEL, request.person.id, is_news=True)

    key = Key(channel=request.place.channel)
    return await commit(Change(service, key, edit, request, is_play=False))


async def recent_results(service: Service, request: Request) -> list[Recorded]:
    """The latest first."""
    _check_moderator(request)

    def work(db: Connection) -> list[Recorded]:
        found = []
        for game_id in games.last_recorded(db, request.place.channel, RESULTS_OFFERED):
            with suppress(Damaged):
                if stored := games.load(db, Key(game_id)):
                    found.append(_recorded(stored.game, service.clock()))
        return found

    with service.slow_turn(request):
        return await service.database.read_slowly(work)


async def before_voiding(service: Service, request: Request, game_id: int) -> tuple[Recorded, bool]:
    """The result, and whether voiding it would move ratings."""
    _check_moderator(request)

    def work(db: Connection, now: float) -> tuple[Recorded, bool]:
        game = _voidable(games.load(db, Key(game_id)), request).game
        return _recorded(game, now), bool(ratings.changes_this_season(db, game))

    return await service.read(work, request.expires)


async def void(service: Service, request: Request, game_id: int) -> View:
    """It becomes the game's news, so the channel is told even after a crash."""
    _check_moderator(request)

    def work(db: Connection, now: float) -> View:
        before = _voidable(games.lock_one(db, game_id), request)
        if not records.remove(db, game_id):
            raise NotOnRecord
        ratings.take_back(db, before.game)
        after = before._replace(game=voided(before.game, request.person), news_at=now)
        games.save(db, [(before, after)])
        return view(after, Audience.CHANNEL, request.person.id, is_news=True)

    return await service.write(request, work)


async def bar(service: Service, request: Request, member: int, barred: bool) -> Bars:
    _check_moderator(request)
    scope = request.place.scope

    def work(db: Connection, now: float) -> Bars:
        scopes.lock(db, scope)
        live = games.live_with(db, scope, member) if barred else ()
        # Games are locked before members, as at any ending.
        locked = [games.lock_one(db, game, member) for game in live]
        changed = bars.save(db, scope, member, barred)
        for stored in filter(None, locked):
            games.save(db, [(stored, _without(db, service, stored, member, now))])
        if barred:
            posts.stop_reminding(db, scope, member)
        return Bars(changed, bars.listed(db, scope, BARS_LISTED + 1), live)

    return await service.write(request, work)


def _without(db: Connection, service: Service, stored: Stored, member: int, now: float) -> Stored:
    """They leave, so that nobody waits for them, mentions them or loses to them."""
    stored = advance(db, stored, service.settled(stored.game, now), now)
    if stored.game.ending or not (player := stored.game.player(member)):
        return stored
    act = Act(Person(member, player.name), now)
    game = MODES[stored.game.rules.mode].walk_out(stored.game, act)
    return advance(
        db, stored, game if game.ending else with_players(game, [member], left=True), now
    )


def _check_moderator(request: Request) -> None:
    """Discord hides the command from others, but a server can override that."""
    if not request.place.guild:
        raise NeedsAServer
    if not request.person.moderator:
        raise NotAModerator


def _voidable(stored: Stored | None, request: Request) -> Stored:
    if stored is None or stored.game.place.channel != request.place.channel:
        raise NotOnRecord
    if stored.game.voided_by or stored.game.owner or not stored.game.ending:
        raise NotOnRecord
    return stored


def _recorded(game: Game, now: float) -> Recorded:
    at = game.ended_at or now
    return Recorded(MODES[game.rules.mode].board(game, None), at, now - at)
