"""Hints during a game."""

from typing import NamedTuple

from bot.solver.answers import Advice, Nudge

from . import play
from .base import Request, Service
from .play import Order, Target
from .views import View


class Hint(NamedTuple):
    view: View
    guesses: int
    answer: Nudge | Advice


async def hint(service: Service, request: Request, best: bool, order: Order) -> Hint:
    board, _changes_game = await play.rehearse(service, request, order)
    history = tuple((move.code, move.clue) for move in board.rows_of(request.person.id))
    ask = service.solver.best_guess if best else service.solver.nudge
    answer: Nudge | Advice = await ask(board.rules.space, history)
    # Marked after the search, so that "busy" costs nothing, and before the hint is shown.
    order = order._replace(target=Target(board.game, board.round))
    marked = await play.act(service, request._replace(expires=None), order)
    return Hint(marked, len(history), answer)
