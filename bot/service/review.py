"""Reviews after a game."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.board import Board
from bot.core.game import Game, Move, Phase, Player
from bot.core.modes import MODES
from bot.core.refusal import Refusal
from bot.solver.answers import History, Review
from bot.store import games
from bot.store.games import Key

from . import daily
from .base import Request, Service
from .computer import best_line
from .play import NothingPlayed, Target, find


class StillLive(Refusal): ...


class NothingToReview(Refusal): ...


class Reviewed(NamedTuple):
    board: Board
    player: Player | None  # None for a shared board
    round: int
    rounds: tuple[int, ...]  # those that can be reviewed
    review: Review
    computer: History
    outdated: bool  # a newer game is live in the channel


async def review(
    service: Service, request: Request, player_id: int | None, target: Target | None
) -> Reviewed:
    """Review a finished round of `target`, or of the channel's last ended game.

    Where none has been played, it is the caller's last daily board.
    With no player named it is the caller's board or, if they only watched, the leader's.
    """
    me = request.person.id

    def load(db: Connection, now: float) -> tuple[Game, bool]:
        if target:
            return service.settled(find(db, request, target.game).game, now), False
        live = games.load(db, Key(channel=request.place.channel), me)
        if live and (game := service.settled(live.game, now)).phase in (Phase.BREAK, Phase.OVER):
            return game, False
        if last := games.load(db, Key(games.last_ended(db, request.place.channel)), me):
            return last.game, live is not None
        if live:
            raise StillLive
        if own := games.load(db, Key(games.last_daily(db, daily.scope_of(request), me))):
            return service.settled(own.game, now), False
        raise NothingPlayed

    game, outdated = await service.read(load, request.expires)
    finished = game.rounds_over
    if not finished or (target and target.round > finished and not game.ending):
        raise StillLive
    mode = MODES[game.rules.mode]
    seen = mode.board(game, me)
    if player_id is None:
        guessers = mode.guessers(game)
        order = [me, *(winner.id for winner in seen.winners), *guessers]
        player_id = next((player for player in order if player in guessers), me)
    player = None if seen.shared else game.player(player_id)
    if mode.loaded_in_part and player_id != me:
        theirs = await service.read(lambda db, _: games.load(db, Key(game.id), player_id))
        game = theirs.game if theirs else game
    moves = [m for m in game.moves if m.round <= finished and seen.counts_for(player_id, m)]
    if not (rounds := tuple(sorted({move.round for move in moves}))):
        raise NothingToReview
    number = target.round if target and target.round in rounds else rounds[-1]
    secret = mode.secret_for(game, player_id, number)
    history = _history(move for move in moves if move.round == number)
    verdict = await service.solver.review(game.rules.space, history)
    line = await best_line(service, game.rules.space, secret)
    return Reviewed(seen, player, number, rounds, verdict, line, outdated)


def _history(moves: Iterable[Move]) -> History:
    return tuple((move.code, move.clue) for move in moves)
