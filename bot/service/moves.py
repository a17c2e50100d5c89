"""Act on a live game, or look at one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from bot.core import duel, play, race
from bot.core.codes.space import BadCode
from bot.core.game import Game, Person, Repeated
from bot.core.refusal import Refusal
from bot.store import games
from bot.store.games import Key, Stored

from .base import Request, Service
from .changes import Change, advance, make
from .computer import rival_plan
from .stored import (
    REPLY_GRACE,
    BoardView,
    NothingPlayed,
    Target,
    check_in_play,
    find,
    in_play,
    key_of,
    view,
)

Rule = Callable[[Game, Person, float], Game]


@dataclass
class CodeRefused(Refusal):
    """It costs nothing, and shows that a racer is still there."""

    view: BoardView
    cause: BadCode | Repeated


class LeavingIsFinal(Refusal):
    """The match would end with this racer last, so a slip of the thumb could not be undone."""


def apply(
    request: Request, target: Target | None, rule: Rule, db: Connection, stored: Stored, now: float
) -> tuple[Stored, BoardView | Refusal]:
    """Apply `rule` to a locked game."""
    check_in_play(stored.game, request, target)
    try:
        game = rule(stored.game, request.person, now)
    except (BadCode, Repeated) as refusal:
        stored = advance(db, stored, play.heard_from(stored.game, request.person, now), now)
        return stored, CodeRefused(view(stored, request.person.id), refusal)
    if request.place.reachable and not game.place.reachable:
        game = game._replace(place=game.place._replace(reachable=True))  # let in since the start
    after = advance(db, stored, game, now + REPLY_GRACE)
    return after, view(after, request.person.id, is_news=game.stage != stored.game.stage)


async def move(service: Service, request: Request, target: Target | None, rule: Rule) -> BoardView:
    edit = partial(apply, request, target, rule)
    return await make(Change(service, key_of(request, target), edit, request))


def guessing(typed: str) -> Rule:
    return lambda game, person, now: play.guess(game, person, typed, now)


async def guess(service: Service, request: Request, typed: str, target: Target | None) -> BoardView:
    return await move(service, request, target, guessing(typed))


async def give_up(service: Service, request: Request) -> BoardView:
    return await move(service, request, None, play.give_up)


async def next_round(service: Service, request: Request, target: Target) -> BoardView:
    return await move(service, request, target, race.next_round)


async def enter_race(service: Service, request: Request, target: Target) -> BoardView:
    return await move(service, request, target, race.enter)


async def keep_thinking(service: Service, request: Request, target: Target) -> BoardView:
    return await move(service, request, target, race.keep_thinking)


async def show_results(service: Service, request: Request, target: Target) -> BoardView:
    return await move(service, request, target, race.show_results)


async def leave_match(service: Service, request: Request, game_id: int, sure: bool) -> BoardView:
    def leave(game: Game, person: Person, now: float) -> Game:
        after = race.leave(game, person, now)
        if after.ending and any(p.left and p.id == person.id for p in after.players) and not sure:
            raise LeavingIsFinal
        return after

    return await move(service, request, Target(game_id, 0), leave)


async def rejoin_match(service: Service, request: Request, game_id: int) -> BoardView:
    return await move(service, request, Target(game_id, 0), race.rejoin)


async def answer_challenge(
    service: Service, request: Request, target: Target, yes: bool
) -> BoardView:
    return await move(service, request, target, lambda g, who, now: duel.answer(g, who, yes, now))


async def set_secret(service: Service, request: Request, typed: str, target: Target) -> BoardView:
    rules = (await check(service, request, target, duel.check_setting)).board.rules
    plans: tuple[tuple[str, ...], ...] = ()
    if rules.rival:
        plans = (await rival_plan(service, rules, rules.space.read(typed)),)
        request = request._replace(expires=None)

    def rule(game: Game, person: Person, now: float) -> Game:
        return duel.set_secret(game, person, typed, now)._replace(plans=plans)

    return await move(service, request, target, rule)


async def check(
    service: Service,
    request: Request,
    target: Target | None,
    allowed: Callable[[Game, int], None] = play.check_guesser,
) -> BoardView:
    """Refuse now what would be refused later, before anyone fills in a form."""

    def work(db: Connection, now: float) -> BoardView:
        stored = in_play(service, db, request, target, now)
        allowed(stored.game, request.person.id)
        return view(stored, request.person.id)

    return await service.read(work, request.expires)


async def look(service: Service, request: Request, game_id: int | None = None) -> BoardView:
    """One game, or else the channel's live game or its last result."""

    def work(db: Connection, now: float) -> BoardView:
        here = request.place.channel
        if game_id:
            stored: Stored | None = find(db, request, game_id)
        else:
            stored = games.load(db, Key(channel=here))
            stored = stored or games.load(db, Key(games.last_ended(db, here)))
        if stored is None:
            raise NothingPlayed
        return view(stored._replace(game=service.settled(stored.game, now)), request.person.id)

    return await service.read(work, request.expires)
