"""Reviews after a game."""

from typing import NamedTuple

from bot.core.board import Board
from bot.core.game import COMPUTER, Move, Player, Riddle
from bot.core.modes import MODES
from bot.core.modes.puzzle import PuzzleGame
from bot.core.modes.racing.state import RaceGame
from bot.core.refusal import Refusal
from bot.solver.answers import History
from bot.solver.reasoning.deduction import Deduction
from bot.store import games
from bot.store.games import Key

from ..base import Request, Service
from ..games.computer import asker, best_line
from ..games.orders import Target
from . import grading
from .choosing import PastDaily, StillLive, choose
from .grading import Graded


class NothingToReview(Refusal): ...


class DidNotGuess(Refusal):
    """The player whose review was asked for made no guess."""


class Reviewed(NamedTuple):
    """One round of one board, with each guess graded."""

    board: Board
    player: Player | None  # None for the whole of a shared board
    round: int
    rounds: tuple[int, ...]  # those that can be reviewed
    guesses: tuple[Graded, ...]  # the player's own
    moves: tuple[Move, ...]  # on the board, by anyone
    luck: int  # as `grading.luck` gives it
    computer: History
    outdated: bool  # a newer game is live in the channel
    codes: int  # that the secret could be, before any clue
    past_daily: PastDaily | None = None
    open_step: Deduction | None = None  # as in the solver's `Review`

    @property
    def solved(self) -> bool:
        return self.moves[-1].cracked

    @property
    def has_company(self) -> bool:
        """Whether the graded guesses are by more than one player."""
        return len({self.moves[guess.number - 1].player for guess in self.guesses}) > 1


class Solution(NamedTuple):
    """How a riddle could be reasoned out, which is the same for every player."""

    board: Board
    round: int
    rounds: tuple[int, ...]
    riddle: Riddle
    steps: tuple[Deduction, ...]
    answer: str
    outdated: bool


async def review(
    service: Service, request: Request, player_id: int | None, target: Target | None
) -> Reviewed | Solution:
    """Review a finished round of `target`, or else of the game that `choosing.py` picks.

    With no player named it is the caller's board or, if they only watched, the leader's.
    Of a shared board it is all guesses, or just those of the player named.
    """
    me = request.person.id
    game, outdated, past_daily = await service.read(
        lambda db, now: choose(db, service, request, player_id, target, now), request
    )
    named = player_id is not None
    # A finisher may review at once, but only their own board or the lock that they have opened.
    if not named and game.rounds_over_for(me) > game.rounds_over:
        player_id = me
    finished = game.rounds_over_for(me if player_id == me else None)
    if not finished or (target and target.round > finished and not game.ending):
        raise StillLive
    mode = MODES[game.rules.mode]
    seen = mode.board(game, me)
    if isinstance(game, PuzzleGame):
        number = min((target and target.round) or finished, finished)
        riddle, answer = game.riddles[number - 1], game.secrets[number - 1]
        with service.solver.job(asker(request)) as job:
            steps = await job.open_lock(game.rules.space, riddle)
        return Solution(seen, number, (*range(1, finished + 1),), riddle, steps, answer, outdated)
    if seen.shared and target and player_id == COMPUTER:
        named = False  # a button says "everyone" with 0, and no rival plays on a shared board
    if player_id is None:
        guessers = mode.guessers(game)
        order = [me, *(winner.id for winner in seen.winners), *guessers]
        player_id = next((player for player in order if player in guessers), me)
    player = game.player(player_id) if named or not seen.shared else None
    if isinstance(game, RaceGame) and player_id != me:  # it was loaded with my moves alone
        theirs = await service.read(lambda db, _: games.load(db, Key(game.id), player_id))
        game = theirs.game if theirs else game
    moves = [m for m in game.moves if m.round <= finished and seen.counts_for(player_id, m)]
    their_share = named and seen.shared  # any other board is reviewed whole, whoever guessed on it
    if named and not any(move.player == player_id or not their_share for move in moves):
        raise DidNotGuess
    if not (rounds := tuple(sorted({move.round for move in moves}))):
        raise NothingToReview
    number = target.round if target and target.round in rounds else rounds[-1]
    secret = mode.secret_for(game, player_id, number)
    moves = [move for move in moves if move.round == number]
    history = tuple((move.code, move.clue) for move in moves)
    space = mode.possible_secrets(game.rules, player_id)
    with service.solver.job(asker(request)) as job:
        found = await job.review(space, history)
        computer = await best_line(job, space, secret)
    guesses = tuple(
        grading.graded(history[:turn], step, secret, space)
        for turn, (move, step) in enumerate(zip(moves, found.steps, strict=True))
        if not their_share or move.player == player_id
    )
    return Reviewed(
        board=seen,
        player=player and player._replace(secrets=()),
        round=number,
        rounds=rounds,
        guesses=guesses,
        moves=tuple(moves),
        luck=grading.luck(found.luck),
        computer=computer,
        codes=found.steps[0].before,
        outdated=outdated,
        past_daily=past_daily,
        open_step=found.open_step,
    )
