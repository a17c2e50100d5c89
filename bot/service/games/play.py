"""Act on a live game, or look at one. What an action does is up to the game's mode."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode
from bot.core.game import Game, GameOver, NeedsEveryone, Repeated
from bot.core.modes import MODES
from bot.core.modes.base import Act, Audience, Noted
from bot.core.refusal import Refusal
from bot.core.steps import with_players
from bot.store import games
from bot.store.games import Key, Stored

from ..base import Request, Service
from .changes import Change, NoGame, advance, commit
from .computer import check_planned, with_plans
from .loading import check_loaded, with_loading
from .views import REPLY_GRACE, View, view

T = TypeVar("T")
Use = Callable[[Connection, Stored, float], T]

JUST_ENDED = 5 * 60
"""For this long, somebody who was thinking or looked away may not know that a game is over."""
STILL_PLAYING = 3600
"""For this long after a guess in the channel, the next is meant for the same game."""


class NothingPlayed(Refusal): ...


class DailyOver(Refusal): ...


class RoundOver(Refusal): ...


class NoSuchAction(Refusal):
    """Not in this game's mode."""

    action: str


class DailyUnderWay(Refusal):
    """So this guess may be meant for it. `guessing.py` finds out."""


class Target(NamedTuple):
    """The game and round that a button or a form was made for. Round 0 is any round."""

    game: int
    round: int


class Order(NamedTuple):
    """What a player wants to do."""

    action: str  # its name in `Mode.actions`
    text: str = ""
    target: Target | None = None  # None is the channel's live game
    nudge: str = ""  # as in `Act`
    keypad: bool = False  # it came from one, which the answer should leave ready
    typed_in: str = ""  # the player's language, if they typed a code rather than picked one
    knows_initials: bool = False  # it is their answer to `FalseFriend`


class CodeRefused(Refusal):
    """It costs nothing, and shows that a racer is still there."""

    view: View
    cause: BadCode | Repeated
    order: Order


class FalseFriend(Refusal):
    """An initial in `code` is `read` in English, but in the player's language may be `meant`."""

    view: View
    action: str
    code: str
    read: str
    meant: str


async def act(service: Service, request: Request, order: Order) -> View:
    """Returns, or raises the Refusal, once the outcome is on disk."""
    key = Key(order.target.game) if order.target else Key(channel=request.place.channel)

    def attempt(request: Request, planned: Game | None) -> Awaitable[View]:
        def edit(db: Connection, stored: Stored, now: float) -> tuple[Stored, View | Refusal]:
            if order.text:
                check_loaded(stored.game.rules.space)
            return carry_out(request, order, db, stored, now, planned)

        return commit(Change(service, key, edit, request))

    return await with_loading(request, lambda request: with_plans(service, request, attempt))


def carry_out(
    request: Request,
    order: Order,
    db: Connection,
    stored: Stored,
    now: float,
    planned: Game | None = None,
) -> tuple[Stored, View | Refusal]:
    """The `Edit` of a locked game. It needs `planned` if it gives the rival a secret to crack."""
    before, mode, me = stored.game, MODES[stored.game.rules.mode], request.person.id
    # Ids rise with time, and an event from before the game began was meant for the one before.
    if not (_is_theirs(before, request) if order.target else request.event >= before.id):
        raise GameOver
    if before.ending:
        raise DailyOver if before.owner else GameOver
    if order.action not in mode.actions:
        raise NoSuchAction(order.action)
    if order.action == "guess" and not order.target:
        _check_no_daily(db, before, request, now)
    rule, audience, any_round = mode.actions[order.action]
    if order.target and order.target.round not in (0, before.round) and not any_round:
        raise RoundOver
    act = Act(request.person, now, order.text, order.nudge, by_button=order.target is not None)
    doubt = _false_friend(stored, order, me)
    try:
        game = rule(before, act)
    except (BadCode, Repeated) as refusal:
        stored = advance(db, stored, mode.after_refused_guess(before, act), now)
        return stored, CodeRefused(view(stored, Audience.PLAYER, me), refusal, order)
    except Noted as refusal:
        if not doubt:  # a code that is kept for later would never be asked about
            return advance(db, stored, mode.after_refused_guess(before, act), now), refusal
    if doubt:
        stored = advance(db, stored, mode.after_refused_guess(before, act), now)
        return stored, FalseFriend(view(stored, Audience.PLAYER, me), order.action, *doubt)
    if order.knows_initials:
        game = with_players(game, [me], knows_initials=True)
    game = check_planned(replace(game, plans=planned.plans) if planned else game)
    if request.place.reachable and not game.place.reachable:  # let in since the start
        game = replace(game, place=game.place._replace(reachable=True))
    is_news = game.stage != before.stage and not game.owner
    if audience is Audience.IN_PLACE and request.from_private_message:
        audience = Audience.CHANNEL if is_news else Audience.PLAYER
    after = advance(db, stored, game, now + REPLY_GRACE)
    return after, view(after, audience, me, is_news)


def _false_friend(stored: Stored, order: Order, me: int) -> tuple[str, str, str] | None:
    """The code as read, its doubtful initial, and the symbol that they may have meant."""
    game, space = stored.game, stored.game.rules.space
    if not order.typed_in or ((player := game.player(me)) and player.knows_initials):
        return None
    # A player may speak the server's language, whatever their Discord is set to.
    for language in order.typed_in, stored.language or game.place.locale:
        if pair := space.false_friend(order.text, language):
            with suppress(BadCode):
                return space.read(order.text), *pair
    return None


async def rehearse(service: Service, request: Request, order: Order) -> tuple[Board, bool]:
    """Raise what `act` would, but save nothing. Also says whether it would change the game.

    It is for an action that takes no code and cannot end a game.
    """

    def rehearsed(db: Connection, stored: Stored, now: float) -> tuple[Board, bool]:
        request.check_not_barred(db)
        after, seen = carry_out(request, order, db, stored, now)
        if isinstance(seen, Noted):
            return seen.board, True  # so that `act` stores it, and then refuses
        assert isinstance(seen, View) and not seen.board.ending
        return seen.board, after is not stored

    return await _read(service, request, order.target and order.target.game, rehearsed)


async def look(service: Service, request: Request, game_id: int | None = None) -> View:
    """One game, or else the channel's live game or its last result."""

    def seen(_db: Connection, stored: Stored, _now: float) -> View:
        if not _is_theirs(stored.game, request):
            raise GameOver
        return view(stored, Audience.PLAYER, request.person.id)

    with suppress(NoGame):
        return await _read(service, request, game_id, seen)
    here = request.place.channel
    if last := await service.read(lambda db, _: games.last_ended(db, here), request.expires):
        return await _read(service, request, last, seen)
    raise NothingPlayed


async def live_codes(service: Service, request: Request) -> CodeSpace:
    """The codes that the channel's live game takes. Raises as a /guess would."""

    def codes(db: Connection, stored: Stored, now: float) -> CodeSpace:
        if stored.game.ending or request.event < stored.game.id:
            raise GameOver
        _check_no_daily(db, stored.game, request, now)
        return stored.game.rules.space

    return await _read(service, request, None, codes)


def _check_no_daily(db: Connection, game: Game, request: Request, now: float) -> None:
    me = request.person.id
    played = MODES[game.rules.mode].has_played(game, me, now - STILL_PLAYING)
    if not played and games.daily_in_play(db, request.daily_scope, me, now - JUST_ENDED):
        raise DailyUnderWay


async def _read(service: Service, request: Request, game_id: int | None, use: Use[T]) -> T:
    """Use a game as time has left it, loading no more of a race than it takes."""
    key = Key(channel=request.place.channel) if game_id is None else Key(game_id)

    def work(db: Connection, now: float, everyone: bool = False) -> T:
        if (stored := games.load(db, key, request.person.id, everyone=everyone)) is None:
            raise NoGame if game_id is None else GameOver
        try:
            return use(db, stored._replace(game=service.settled(stored.game, now)), now)
        except NeedsEveryone:
            return work(db, now, everyone=True)

    return await service.read(work, request.expires)


def find(db: Connection, request: Request, game_id: int) -> Stored:
    """A game by its id, if it is this channel's or this person's own."""
    stored = games.load(db, Key(game_id), request.person.id)
    if stored is None or not _is_theirs(stored.game, request):
        raise GameOver
    return stored


def _is_theirs(game: Game, request: Request) -> bool:
    if game.owner:
        return game.owner == request.person.id
    return game.place.channel == request.place.channel
