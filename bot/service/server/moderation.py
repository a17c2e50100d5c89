"""What a moderator can do: stop a game, take a result off the records, or bar a member."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.game import Ending, Game, GameOver
from bot.core.modes import MODES, Act, Audience
from bot.core.refusal import Refusal
from bot.core.steps import ended, voided
from bot.store import bars, games, records, scopes, seasons
from bot.store.daily import posts
from bot.store.games import Damaged, Key, Stored
from bot.store.server import nights

from .. import ratings
from ..base import NeedsAServer, Request, Service, Unavailable
from ..calendar import todays_number
from ..games.changes import Change, commit
from ..games.locked import Locked, locking
from ..games.views import REPLY_GRACE, View, view
from ..records import podiums

RESULTS_OFFERED = 20
BARS_LISTED = 30


class NotAModerator(Refusal): ...


class OwnBar(Refusal):
    """A moderator tried to bar or unbar themself, which would dodge a loss or lift a bar."""


class NothingToVoid(Refusal): ...


class NotOnRecord(Refusal):
    """The result was voided already, or everyone in it has erased their data."""


class Recorded(NamedTuple):
    board: Board
    ended_at: float
    age: float


class Voiding(NamedTuple):
    """What voiding a result would do."""

    result: Recorded
    moves_ratings: bool
    reopens_podium: bool  # of a closed season


class Bars(NamedTuple):
    """What a bar or its lifting has done, and who is barred now."""

    changed: bool
    barred: Sequence[int]  # one more than `BARS_LISTED` says that there are more
    games_left: Sequence[int] = ()
    was_a_rival: bool = False  # so the moderator is out of one of those games too


async def stop(service: Service, request: Request) -> View:
    """End the channel's game, for nobody's record."""
    check_moderator(request)

    key = Key(channel=request.place.channel)

    def edit(locked: Locked, now: float) -> View:
        game = locked.settle(key, now).game
        # Ids rise with time, and a request from before the game began meant the one before.
        if game.ending or request.event < game.id:
            raise GameOver
        after = locked.advance(ended(game, Ending.STOPPED, now, request.person), now + REPLY_GRACE)
        return view(after, Audience.CHANNEL, request.person.id, is_news=True)

    return await commit(Change(service, key, edit, request, is_play=False))


async def recent_results(service: Service, request: Request) -> list[Recorded]:
    """The channel's results that could be voided, the latest first."""
    check_moderator(request)

    def work(db: Connection) -> list[Recorded]:
        found = []
        for game_id in games.last_recorded(db, request.place.channel, RESULTS_OFFERED):
            with suppress(Damaged):
                if stored := games.load(db, Key(game_id)):
                    found.append(_recorded(stored.game, service.clock()))
        return found

    with service.slow_turn(request):
        return await service.database.read_slowly(work)


async def before_voiding(service: Service, request: Request, game_id: int) -> Voiding:
    """Say what voiding this result would do, and change nothing."""
    check_moderator(request)

    def work(db: Connection, now: float) -> Voiding:
        game = _voidable(games.load(db, Key(game_id)), request).game
        closed = podiums.closed_with(db, game.place.scope, game_id)
        return Voiding(
            _recorded(game, now), bool(ratings.changes_this_season(db, game)), bool(closed)
        )

    return await service.read(work, request)


async def void(service: Service, request: Request, game_id: int) -> View:
    """Take a result off the records. It becomes news, so the channel is told even after a crash."""
    check_moderator(request)
    scope = request.place.scope
    with service.slow_turn(request):
        # Counted first, because a large season would hold up every other server's moves.
        closed = await service.read(lambda db, _: podiums.closed_with(db, scope, game_id))
        recounted = closed and await podiums.without_game(service, scope, closed, game_id)

    def work(db: Connection, now: float) -> View:
        scopes.lock(db, scope)
        nights.draw_again(db, scope)  # one may name this game's winner as champion
        with locking(db, service) as locked:
            before = _voidable(locked.lock_whole(game_id), request)
            if podiums.closed_with(db, scope, game_id) not in (None, closed):
                raise Unavailable  # its podium changed during the count, so it must be asked again
            changes = ratings.changes_this_season(db, before.game)
            if not records.remove(db, game_id):
                raise NotOnRecord
            ratings.take_back(db, scope, changes)
            if recounted:
                seasons.save_podium(db, scope, *recounted)
            after = locked.put(
                before._replace(game=voided(before.game, request.person), news_at=now)
            )
        return view(after, Audience.CHANNEL, is_news=True)

    return await service.write(request, work)


async def bar(service: Service, request: Request, member: int, barred: bool) -> Bars:
    """Bar a member and take them out of their live games, or lift their bar."""
    check_moderator(request)
    scope, me = request.member
    if member == me:
        raise OwnBar

    def work(db: Connection, now: float) -> Bars:
        scopes.lock(db, scope)
        nights.draw_again(db, scope)
        live = games.live_with(db, scope, member) if barred else ()
        with locking(db, service, member, me) as locked:
            # Games are locked before members, as at any ending.
            theirs = [stored.game for stored in map(locked.lock_whole, live) if stored]
            changed, was_a_rival = bars.save(db, scope, member, barred), False
            for before in theirs:
                after = _take_out(locked, before.id, member, Act(request.person, now))
                was_a_rival |= _is_out(after, me) and not _is_out(before, me)
        if changed and not barred:  # the days of the bar do not count as missed
            today = todays_number(db, service, request.place, now)
            posts.keep_reminding(db, scope, member, since=0, day=today)
        return Bars(changed, bars.listed(db, scope, BARS_LISTED + 1), live, was_a_rival)

    return await service.write(request, work)


def _take_out(locked: Locked, game_id: int, member: int, act: Act) -> Game:
    """Take a member out of a game, so that nobody waits for, mentions or loses to them."""
    game = locked.settle(Key(game_id), act.now).game
    if game.ending or not (player := game.player(member)):
        return game
    return locked.advance(MODES[game.rules.mode].take_out(game, player, act), act.now).game


def _is_out(game: Game, moderator: int) -> bool:
    """Whether a bar has put this moderator out of the game, or stopped it."""
    player = game.player(moderator)
    return game.ending is Ending.STOPPED or bool(player and player.taken_out)


def check_moderator(request: Request) -> None:
    """Refuse anyone but a moderator. Discord hides the command, but a server can override that."""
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
