"""Start a channel's game, from options or from a game just played."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.game import Game, Person
from bot.core.modes import MODES, Audience, make_rules
from bot.core.refusal import Refusal
from bot.core.rules import Options, Rules
from bot.store import challenges, scopes
from bot.store.games import Key, Stored

from .base import Request, Service
from .changes import Change, commit
from .computer import check_planned, with_plans
from .play import find
from .views import REPLY_GRACE, View, view


class ChannelTaken(Refusal):
    board: Board


async def new_game(
    service: Service, request: Request, options: Options, opponent: Person | None = None
) -> View:
    return await with_plans(service, request, partial(_start, service, options, opponent))


async def play_again(service: Service, request: Request, game_id: int) -> View:
    """The same rules with a new secret."""
    game = (await service.read(lambda db, _: find(db, request, game_id), request.expires)).game
    opponent = MODES[game.rules.mode].rematch(game, request.person)
    return await with_plans(service, request, partial(_start, service, game.rules, opponent))


async def _start(
    service: Service,
    wanted: Rules | Options,
    opponent: Person | None,
    request: Request,
    planned: Game | None,
) -> View:
    place, people = request.place, (request.person, opponent) if opponent else (request.person,)

    def new(db: Connection, now: float) -> Stored:
        settings = scopes.load_settings(db, place.scope)
        if planned:
            rules, codes, plans = planned.rules, planned.secrets, planned.plans
        else:
            rules = wanted if isinstance(wanted, Rules) else make_rules(wanted, settings.preset)
            codes, plans = MODES[rules.mode].draw_secrets(rules, service.random), ()
        game = MODES[rules.mode].start(request.event, place, rules, codes, people, now)
        return Stored(replace(game, plans=plans), None, now + REPLY_GRACE, settings.language)

    def start(db: Connection, now: float) -> tuple[Stored, View]:
        stored = new(db, now)
        check_planned(stored.game)
        # Asked last, so that a challenge which is refused does not use up the mention.
        if opponent and not challenges.claim_mention(db, request.person.id, opponent.id, now):
            stored = stored._replace(game=replace(stored.game, quiet=True))
        return stored, view(stored, Audience.CHANNEL, request.person.id, is_news=True)

    def taken(db: Connection, live: Stored, now: float) -> tuple[Stored, View]:
        board = view(live, Audience.PLAYER, request.person.id).board
        new(db, now)  # so that nobody ends a game only to learn that their options are wrong
        raise ChannelTaken(board)

    return await commit(Change(service, Key(channel=place.channel), taken, request, start=start))
