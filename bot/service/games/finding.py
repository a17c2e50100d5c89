"""Find the game that a request is about: the one that its button names, or by `which_game.py`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from bot.core.codes import CodeSpace
from bot.core.game import Game, GameOver, NeedsEveryone
from bot.core.modes import Audience
from bot.core.modes.daily import DailyGame
from bot.core.refusal import Refusal
from bot.store import games, notes
from bot.store.games import Damaged, Key, Stored

from ..base import Request, Service
from . import which_game
from .changes import JUST_ENDED
from .locked import NoGame
from .orders import Order, Target
from .views import View, view

T = TypeVar("T")
Find = Callable[[Key], Stored | None]
"""A function that returns the game for a key, as time has left it, or else None or NoGame."""


class NothingPlayed(Refusal): ...


class Prompt(NamedTuple):
    """What autocomplete knows of the game that a guess is being typed for."""

    codes: CodeSpace
    notes: str = ""  # the caller's own


class Looked(NamedTuple):
    """What /board shows."""

    view: View
    passed_over: tuple[Target, str] | None = None  # the channel's game and its mode, if a daily won


def key_of(request: Request, target: Target | None) -> Key:
    """The key of the game that `target` names or, with none, of the channel's live game."""
    return Key(target.game) if target else Key(channel=request.place.channel)


def for_order(
    db: Connection, find: Find, daily_id: int | None, request: Request, order: Order, now: float
) -> Stored:
    """The game that an order goes to: its target, the channel's, or the caller's daily board.

    `daily_id` is that board, if they have one in play.
    """
    here = None
    with suppress(NoGame):
        here = find(key_of(request, order.target))
    if order.target:
        return if_theirs(here, request)
    # Ids rise with time, and an event from before the game began was not meant for it.
    is_too_new = here and request.event < here.game.id
    if (daily := find(Key(daily_id)) if daily_id else None) is None:
        if here is None or is_too_new:
            raise GameOver if here else NoGame
        return here
    if here is None or is_too_new:
        here = None  # unless the order comes a moment too late for the last one
        with suppress(Damaged):
            last = Key(games.last_ended(db, request.place.channel))
            here = games.load(db, last, request.person.id, everyone=False)
    board = own_daily(daily.game, request)
    if here and which_game.to_act_on(here.game, board, order, request.person, now) is here.game:
        return here
    if board.ending and (here is None or here.game.ending):
        raise NoGame
    return daily


async def read_for_order(
    service: Service, request: Request, order: Order, use: Callable[[Connection, Stored, float], T]
) -> T:
    """Read the game that an order would go to, and `use` it with the time. Nothing is locked."""

    def work(db: Connection, now: float, everyone: bool) -> T:
        request.check_not_barred(db)
        daily_id = None if order.target else daily_in_play(request, db, now)
        find = partial(load, db, service, request, now=now, everyone=everyone)
        return use(db, for_order(db, find, daily_id, request, order, now), now)

    return await read_in_part(service, request, work)


def daily_in_play(request: Request, db: Connection, now: float) -> int | None:
    """The id of the caller's daily board, if it is live or has just ended."""
    me = request.daily_player
    return games.dailies_in_play(db, [me], now - JUST_ENDED).get(me)


async def prompt(service: Service, request: Request, typed: str) -> Prompt:
    """The prompt for the game that /guess would give `typed` to, or would ask about."""

    def of_the_game(db: Connection, stored: Stored, _now: float) -> Prompt:
        if stored.game.ending:
            raise NoGame
        return prompt_for(db, stored.game, request)

    try:
        return await read_for_order(service, request, Order("guess", typed), of_the_game)
    except which_game.WhichGame as question:
        return Prompt(question.codes)
    except GameOver:
        raise NoGame from None


def prompt_for(db: Connection, game: Game, request: Request) -> Prompt:
    return Prompt(game.rules.space, notes.load(db, game.id, game.round, request.person.id))


async def look(service: Service, request: Request, target: Target | None = None) -> Looked:
    """The caller's view of one game, or else of the channel's latest or their daily board."""
    me = request.person.id

    def work(db: Connection, now: float, everyone: bool) -> Looked:
        here = load(db, service, request, key_of(request, target), now, everyone)
        if target:
            return Looked(view(if_theirs(here, request), Audience.PLAYER, me))
        last_here = None if here else games.last_ended(db, request.place.channel)
        here = here or load(db, service, request, Key(last_here), now, everyone)
        daily = load(db, service, request, Key(games.last_daily(db, *request.daily_player)), now)
        if here and daily and daily.game.ending and not here.game.ending:
            daily = None  # a game in play comes before a result
        if (shown := shown_of(here, daily, request, now)) is None:
            raise NothingPlayed
        if here is None or shown is here:
            return Looked(view(shown, Audience.PLAYER, me))
        other = Target(here.game.id, here.game.round), here.game.rules.mode
        return Looked(view(shown, Audience.PLAYER, me), other)

    return await read_in_part(service, request, work)


def shown_of(
    here: Stored | None, daily: Stored | None, request: Request, now: float
) -> Stored | None:
    """The one of these that /board or /review shows, if there is either."""
    if here is None or daily is None:
        return here or daily
    game = which_game.to_look_at(here.game, own_daily(daily.game, request), request.person, now)
    return here if game is here.game else daily


def by_id(db: Connection, request: Request, game_id: int) -> Stored:
    """Load a whole game, or refuse if it is neither this channel's nor this person's own."""
    return if_theirs(games.load(db, Key(game_id), request.person.id), request)


def own_daily(game: Game, request: Request) -> DailyGame:
    """The game as the caller's daily board, or a refusal if it is anything else."""
    if not isinstance(game, DailyGame) or game.owner != request.person.id:
        raise GameOver
    return game


def load(
    db: Connection, service: Service, request: Request, key: Key, now: float, everyone: bool = True
) -> Stored | None:
    """Load a game with the caller's moves, as time has left it."""
    stored = games.load(db, key, request.person.id, everyone=everyone) if any(key) else None
    return stored and stored._replace(game=service.settled(stored.game, now))


def if_theirs(stored: Stored | None, request: Request) -> Stored:
    """Refuse a game that is gone, another channel's, or another person's daily board."""
    if stored is None:
        raise GameOver
    game, is_here = stored.game, stored.game.place.channel == request.place.channel
    if not (game.owner == request.person.id if game.owner else is_here):
        raise GameOver
    return stored


async def read_in_part(
    service: Service, request: Request, work: Callable[[Connection, float, bool], T]
) -> T:
    """Run `work(db, now, everyone)`, with no more of a race loaded than it takes."""

    def in_part_first(db: Connection, now: float) -> T:
        try:
            return work(db, now, False)
        except NeedsEveryone:
            return work(db, now, True)

    return await service.read(in_part_first, request)
