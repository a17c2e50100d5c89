"""Start a channel's game, from options or from a game just played."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.game import Person
from bot.core.modes import MODES, Audience, make_rules
from bot.core.refusal import Refusal
from bot.core.rules import Options, Rules
from bot.store import challenges, scopes
from bot.store.games import Key, Stored

from .base import Request, Service
from .changes import Change, commit
from .computer import Plans, rival_plans
from .play import find
from .views import REPLY_GRACE, View, view


class ChannelTaken(Refusal):
    board: Board


async def new_game(
    service: Service, request: Request, options: Options, opponent: Person | None = None
) -> View:
    if options.rival:
        # The rival's game is planned before the transaction, so its rules are needed now.
        load = partial(scopes.load_settings, scope=request.place.scope)
        usual = (await service.database.read(load, request.expires)).preset
        return await _start(service, request, make_rules(options, usual), opponent)
    return await _start(service, request, options, opponent)


async def play_again(service: Service, request: Request, game_id: int) -> View:
    """The same rules with a new secret."""
    game = (await service.read(lambda db, _: find(db, request, game_id), request.expires)).game
    opponent = MODES[game.rules.mode].rematch(game, request.person)
    return await _start(service, request, game.rules, opponent)


async def _start(
    service: Service, request: Request, wanted: Rules | Options, opponent: Person | None
) -> View:
    place, people = request.place, (request.person, opponent) if opponent else (request.person,)
    secrets: tuple[str, ...] = ()
    plans: Plans = ()
    if isinstance(wanted, Rules) and wanted.rival:
        secrets = MODES[wanted.mode].draw_secrets(wanted, service.random)
        if plans := await rival_plans(service, wanted, secrets):
            request = request._replace(expires=None)

    def new(db: Connection, now: float) -> Stored:
        settings = scopes.load_settings(db, place.scope)
        rules = wanted if isinstance(wanted, Rules) else make_rules(wanted, settings.preset)
        codes = secrets or MODES[rules.mode].draw_secrets(rules, service.random)
        game = MODES[rules.mode].start(request.event, place, rules, codes, people, now)
        return Stored(replace(game, plans=plans), None, now + REPLY_GRACE, settings.language)

    def start(db: Connection, now: float) -> tuple[Stored, View]:
        stored = new(db, now)
        # Asked last, so that a challenge which is refused does not use up the mention.
        if opponent and not challenges.claim_mention(db, request.person.id, opponent.id, now):
            stored = stored._replace(game=replace(stored.game, quiet=True))
        return stored, view(stored, Audience.CHANNEL, request.person.id, is_news=True)

    def taken(db: Connection, live: Stored, now: float) -> tuple[Stored, View]:
        board = view(live, Audience.PLAYER, request.person.id).board
        new(db, now)  # so that nobody ends a game only to learn that their options are wrong
        raise ChannelTaken(board)

    return await commit(Change(service, Key(channel=place.channel), taken, request, start=start))
