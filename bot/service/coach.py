"""Hints during a game, and reviews after it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import duel, play
from bot.core.board import Board, board
from bot.core.game import Game, Move, Phase, Player
from bot.core.refusal import Refusal
from bot.core.rules import Mode
from bot.solver.answers import Advice, History, Nudge, Review
from bot.store import games
from bot.store.games import Key

from . import daily
from .base import Request, Service
from .computer import best_line
from .moves import move
from .stored import BoardView, NothingPlayed, Target, find, in_play


@dataclass
class HintNeedsConsent(Refusal):
    """A racer's first hint costs them places, so they are asked."""

    target: Target


class StillLive(Refusal):
    pass


class NothingToReview(Refusal):
    pass


class Hint(NamedTuple):
    view: BoardView
    guesses: int
    answer: Nudge | Advice


class Reviewed(NamedTuple):
    board: Board
    player: Player | None  # None for an open game's shared board
    round: int
    rounds: tuple[int, ...]  # those that can be reviewed
    review: Review
    computer: History
    outdated: bool  # a newer game is live in the channel


async def hint(
    service: Service, request: Request, best: bool, target: Target | None, agreed: bool = False
) -> Hint:
    def load(db: Connection, now: float) -> Game:
        game = in_play(service, db, request, target, now).game
        play.take_hint(game, request.person, now)
        me = game.player(request.person.id)
        if game.rules.mode is Mode.RACE and me and not (me.assisted or agreed):
            raise HintNeedsConsent(Target(game.id, game.round))
        return game

    game = await service.read(load, request.expires)
    history = _history(board(game, request.person.id).rows)
    ask = service.solver.best_guess if best else service.solver.nudge
    answer: Nudge | Advice = await ask(game.rules.space, history)
    # Marked after the search, so that "busy" costs nothing, and before the hint is shown.
    request = request._replace(expires=None)
    view = await move(service, request, Target(game.id, game.round), play.take_hint)
    return Hint(view, len(history), answer)


async def review(
    service: Service, request: Request, player_id: int | None, target: Target | None
) -> Reviewed:
    """Review a finished round of `target`, or of the channel's last ended game.

    Where none has been played, it is the caller's last daily board.

    With no player named it is the caller's board or, if they only watched, the leader's.
    """

    def load(db: Connection, now: float) -> tuple[Game, bool]:
        if target:
            return service.settled(find(db, request, target.game).game, now), False
        live = games.load(db, Key(channel=request.place.channel))
        if live and (game := service.settled(live.game, now)).phase in (Phase.BREAK, Phase.OVER):
            return game, False
        if last := games.load(db, Key(games.last_ended(db, request.place.channel))):
            return last.game, live is not None
        if live:
            raise StillLive
        if own := games.load(
            db, Key(games.last_daily(db, daily.scope_of(request), request.person.id))
        ):
            return service.settled(own.game, now), False
        raise NothingPlayed

    game, outdated = await service.read(load, request.expires)
    finished = game.rounds_over
    if not finished or (target and target.round > finished and not game.ending):
        raise StillLive
    seen = board(game, request.person.id)
    moves = [move for move in game.moves if move.round <= finished]
    player = None
    if game.rules.mode is not Mode.OPEN:
        if player_id is None:
            order = [request.person.id, *(standing.player.id for standing in seen.standings)]
            player_id = next((p for p in order if any(m.player == p for m in moves)), None)
        moves = [move for move in moves if move.player == player_id]
        player = seen.player(player_id)
    if not (rounds := tuple(sorted({move.round for move in moves}))):
        raise NothingToReview
    number = target.round if target and target.round in rounds else rounds[-1]
    secret = game.secrets[number - 1]
    if player and game.rules.mode is Mode.DUEL:
        secret = duel.target(game, player.id)
    history = _history(move for move in moves if move.round == number)
    verdict = await service.solver.review(game.rules.space, history)
    line = await best_line(service, game.rules.space, secret)
    return Reviewed(seen, player, number, rounds, verdict, line, outdated)


def _history(moves: Iterable[Move]) -> History:
    return tuple((move.code, move.clue) for move in moves)
