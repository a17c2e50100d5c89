"""Hints during a game."""

from typing import NamedTuple

from bot.core.modes import AGREED
from bot.core.refusal import Refusal
from bot.solver.answers import Advice, Nudge

from ..base import Request, Service
from ..games import play
from ..games.computer import asker
from ..games.orders import Order, Target
from ..games.views import View


class HintIsTheSecret(Refusal):
    """The best guess is the secret, which would end a shared game, so the caller is asked."""

    game: int
    round: int


class Hint(NamedTuple):
    view: View
    guesses: int
    answer: Nudge | Advice


async def hint(service: Service, request: Request, best: bool, order: Order) -> Hint:
    """Work out a nudge or the `best` guess, and note on the game that it was given."""
    board, _changes_game = await play.rehearse(service, request, order)
    me, space = request.person.id, board.rules.space
    history = tuple((move.code, move.clue) for move in board.rows_of(me))
    answer: Nudge | Advice
    with service.solver.job(asker(request)) as job:
        if best:
            answer = await job.best_guess(space, history)
            # Judged by the clues. Comparing with the secret would make the question itself a leak.
            if answer.codes_left == 1 and board.shared and order.text != AGREED:
                raise HintIsTheSecret(board.game, board.round)
        else:
            told = (key for p in board.players if board.shared or p.id == me for key in p.nudges)
            answer = await job.nudge(space, history, tuple(told))
            order = order._replace(nudge=answer.key)
    # Marked after the search, so that "busy" costs nothing, and before the hint is shown.
    order = order._replace(target=Target(board.game, board.round))
    marked = await play.act(service, request, order)
    return Hint(marked, len(history), answer)
