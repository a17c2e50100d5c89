"""Hints during a game."""

from typing import NamedTuple

from bot.core.board import Board
from bot.core.modes import AGREED, MODES
from bot.core.refusal import Refusal
from bot.solver.answers import Advice, Nudge
from bot.solver.reasoning.told import Told, told_in

from ..base import Request, Service
from ..games import play
from ..games.computer import asker
from ..games.orders import Order, Target
from ..games.views import View


class HintIsTheSecret(Refusal):
    """The clues leave only the secret, and a hint would be public, so the caller is asked."""

    game: int
    round: int


class Hint(NamedTuple):
    view: View
    answer: Nudge | Advice


async def hint(service: Service, request: Request, best: bool, order: Order) -> Hint:
    """Work out a nudge or the `best` guess, and note on the game that it was given."""
    board, _changes_game = await play.rehearse(service, request, order)
    me, told = request.person.id, told_in(board.nudges)
    space = MODES[board.rules.mode].possible_secrets(board.rules, me)
    history = board.clues_of(me)
    answer: Nudge | Advice
    with service.solver.job(asker(request)) as job:
        if best:
            answer = await job.best_guess(space, history)
        else:
            answer = await job.nudge(space, history, tuple(one.deduction for one in told))
            if answer.deduction:
                order = order._replace(nudge=Told(len(told), len(history), answer.deduction).stored)
    # Judged by the clues. Comparing with the secret would make the question itself a leak.
    if answer.codes_left == 1 and order.text != AGREED and _must_ask(board, best):
        raise HintIsTheSecret(board.game, board.round)
    # Marked after the search, so that "busy" costs nothing, and before the hint is shown.
    order = order._replace(target=Target(board.game, board.round))
    return Hint(await play.act(service, request, order), answer)


def _must_ask(board: Board, best: bool) -> bool:
    """Whether others would see the secret. One yes serves all of a player's nudges in a turn."""
    me = board.player(board.viewer)
    agreed = me and any(told.guesses == len(board.rows) for told in told_in(me.nudges))
    return board.shared and not board.place.is_own_dm and (best or not agreed)
