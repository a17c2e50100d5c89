"""Start a channel's game, from options or from a game just played."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.game import Game, Person
from bot.core.modes import MODES, Audience, make_rules
from bot.core.modes.base import TooLong
from bot.core.refusal import Refusal
from bot.core.rules import Options, Rules
from bot.store import bars, pairs, scopes
from bot.store.games import Key, Stored

from ..base import Request, Service
from .changes import Change, commit
from .computer import check_planned, with_plans
from .play import find
from .views import REPLY_GRACE, View, view


class ChannelTaken(Refusal):
    board: Board


class OpponentBarred(Refusal): ...


class Wish(NamedTuple):
    """A game that somebody wants to start."""

    rules: Rules | Options
    opponent: Person | None = None


async def new_game(
    service: Service, request: Request, options: Options, opponent: Person | None = None
) -> View:
    return await with_plans(service, request, partial(start, service, Wish(options, opponent)))


async def play_again(service: Service, request: Request, game_id: int) -> View:
    wish = await same_again(service, request, game_id)
    return await with_plans(service, request, partial(start, service, wish))


async def same_again(service: Service, request: Request, game_id: int) -> Wish:
    """The same rules with a new secret."""
    game = (await service.read(lambda db, _: find(db, request, game_id), request.expires)).game
    return Wish(game.rules, MODES[game.rules.mode].rematch(game, request.person))


async def start(service: Service, wish: Wish, request: Request, planned: Game | None) -> View:
    me, opponent = request.person.id, wish.opponent

    def free(db: Connection, now: float) -> tuple[Stored, View]:
        stored = made(service, wish, request, planned, db, now)
        check_planned(stored.game)
        # Asked last, so that a challenge which is refused does not use up the mention.
        if opponent and not pairs.claim_mention(db, me, opponent.id, now):
            stored = stored._replace(game=replace(stored.game, quiet=True))
        return stored, view(stored, Audience.CHANNEL, me, is_news=True)

    def taken(db: Connection, live: Stored, now: float) -> tuple[Stored, View]:
        board = view(live, Audience.PLAYER, me).board
        # So that nobody ends a game only to learn that their options are wrong.
        made(service, wish, request, planned, db, now)
        raise ChannelTaken(board)

    key = Key(channel=request.place.channel)
    return await commit(Change(service, key, taken, request, start=free))


def made(
    service: Service, wish: Wish, request: Request, planned: Game | None, db: Connection, now: float
) -> Stored:
    """The new game, not yet saved. It has the rules, secrets and plans of `planned`, if given."""
    place, opponent = request.place, wish.opponent
    settings = scopes.load_settings(db, place.scope)
    if opponent and bars.among(db, [(place.scope, opponent.id)]):
        raise OpponentBarred
    rules = planned.rules if planned else _rules(wish.rules, settings)
    mode, people = MODES[rules.mode], (request.person, opponent) if opponent else (request.person,)
    codes = planned.secrets if planned else mode.draw_secrets(rules, service.random)
    game = mode.start(request.event, place, rules, codes, people, now)
    if settings.max_minutes:
        game = mode.limited(game, settings.max_minutes)
    if planned:
        game = replace(game, plans=planned.plans, riddles=planned.riddles)
    return Stored(game, None, now + REPLY_GRACE, settings.language)


def _rules(wanted: Rules | Options, settings: scopes.ScopeSettings) -> Rules:
    rules = wanted if isinstance(wanted, Rules) else make_rules(wanted, settings.preset)
    if not settings.max_minutes:
        return rules
    fitting = MODES[rules.mode].shortened(rules, settings.max_minutes)
    # A default is cut to fit, but not what was typed.
    if fitting != rules and isinstance(wanted, Options) and wanted.minutes:
        raise TooLong(settings.max_minutes)
    return fitting
