"""Start a channel's game, from options or from a game just played."""

from dataclasses import dataclass

from sqlalchemy import Connection

from bot.core import play
from bot.core.board import Board, board
from bot.core.game import NotPlaying, Person
from bot.core.refusal import Refusal
from bot.core.rules import Mode, Options, Rules, make_rules
from bot.store import challenges, scopes
from bot.store.games import Key, Stored

from .base import Request, Service
from .changes import Change, make
from .computer import rival_plan
from .stored import REPLY_GRACE, BoardView, find, view


@dataclass
class ChannelTaken(Refusal):
    board: Board


class OpponentGone(Refusal):
    """They have erased their data."""


async def new_game(
    service: Service, request: Request, options: Options, opponent: Person | None = None
) -> BoardView:
    if options.rival:
        # The rival's game is planned before the transaction, so its rules are needed now.
        scope = request.place.scope
        usual = (
            await service.read(lambda db, _: scopes.load_settings(db, scope), request.expires)
        ).preset
        return await _start(service, request, make_rules(options, usual), opponent)
    return await _start(service, request, options, opponent)


async def play_again(service: Service, request: Request, game_id: int) -> BoardView:
    """The same rules with a new secret. In a duel, it challenges the other duellist, if any."""
    game = (await service.read(lambda db, _: find(db, request, game_id), request.expires)).game
    opponent = None
    if game.rules.mode is Mode.DUEL and not game.rules.rival and len(game.players) == 2:
        if not game.player(request.person.id):
            raise NotPlaying(game.rules.mode)
        opponent = next(Person(p.id, p.name) for p in game.players if p.id != request.person.id)
        if opponent.id < 0:
            raise OpponentGone
    return await _start(service, request, game.rules, opponent)


async def _start(
    service: Service, request: Request, wanted: Rules | Options, opponent: Person | None
) -> BoardView:
    place, people = request.place, (request.person, opponent) if opponent else (request.person,)
    secrets: tuple[str, ...] = ()
    plans: tuple[tuple[str, ...], ...] = ()
    if isinstance(wanted, Rules) and wanted.rival and wanted.mode is Mode.RACE:
        secrets = play.draw_secrets(wanted, service.random)
        plans = tuple([await rival_plan(service, wanted, secret) for secret in secrets])
        request = request._replace(expires=None)

    def start(db: Connection, now: float) -> tuple[Stored, BoardView]:
        settings = scopes.load_settings(db, place.scope)
        rules = wanted if isinstance(wanted, Rules) else make_rules(wanted, settings.preset)
        codes = secrets or play.draw_secrets(rules, service.random)
        game = play.start(request.event, place, rules, codes, people, now)._replace(plans=plans)
        # Asked last, so that a challenge which is refused does not use up the mention.
        if opponent and not challenges.claim_mention(db, request.person.id, opponent.id, now):
            game = game._replace(quiet=True)
        stored = Stored(game, None, now + REPLY_GRACE, settings.language)
        return stored, view(stored, is_news=True)

    def taken(_db: Connection, live: Stored, _now: float) -> tuple[Stored, BoardView]:
        raise ChannelTaken(board(live.game, request.person.id))

    return await make(Change(service, Key(channel=place.channel), taken, request, start=start))
