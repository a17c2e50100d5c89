"""Have the solver make a rival's guesses and a puzzle's riddles, outside any transaction.

A rival's secret stays here: the solver is told only each guess's clue.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from bot.core.codes import CodeSpace
from bot.core.game import COMPUTER, Game
from bot.core.modes import MODES
from bot.core.modes.puzzle import PuzzleGame
from bot.core.refusal import Refusal
from bot.core.rules import TRIES, Rules
from bot.core.scoring import score
from bot.solver.answers import History
from bot.solver.worker.jobs import Job
from bot.solver.worker.shares import Asker

from ..base import Request, Service
from .changes import Change, commit
from .finding import key_of
from .locked import Locked
from .orders import Order
from .play import carry_out
from .views import View

T = TypeVar("T")


class NeedsPlans(Refusal):
    """The game lacks its riddles or its rival's guesses. `with_plans` catches this."""

    game: Game


def asker(request: Request) -> Asker:
    """Whose share of the solver a request uses."""
    return Asker(request.person.id, request.place.scope)


def check_planned(game: Game) -> Game:
    """Raise NeedsPlans if the game lacks its riddles or its rival's guesses.

    Both are stored with a game, so that a busy solver cannot stall it.
    """
    if game.rules.rival and not game.plans and MODES[game.rules.mode].rival_targets(game.secrets):
        raise NeedsPlans(game)
    if isinstance(game, PuzzleGame) and not game.riddles:
        raise NeedsPlans(game)
    return game


def as_planned(game: Game, planned: Game | None) -> Game:
    """Copy into a game what the solver has made for an earlier attempt at it."""
    if isinstance(game, PuzzleGame) and isinstance(planned, PuzzleGame):
        game = replace(game, riddles=planned.riddles)
    return replace(game, plans=planned.plans) if planned else game


async def set_secret(service: Service, request: Request, order: Order) -> View:
    """Carry out an order that may give the computer a secret to crack, with its plan for it."""
    key = key_of(request, order.target)

    def edit(planned: Game | None, locked: Locked, now: float) -> View:
        before = locked.settle(key, now)
        seen = carry_out(request, order, locked, now)
        after = locked.get(key)
        locked.put(before)  # which stays, unless the plans are there
        locked.put(after._replace(game=check_planned(as_planned(after.game, planned))))
        return seen

    def attempt(planned: Game | None) -> Awaitable[View]:
        return commit(Change(service, key, partial(edit, planned), request))

    return await with_plans(service, request, attempt)


async def with_plans(
    service: Service, request: Request, attempt: Callable[[Game | None], Awaitable[T]]
) -> T:
    """Attempt a change and, if it raises NeedsPlans, again with the game as planned.

    The solver is too slow to run inside a transaction. Attempting first means that whatever can
    be refused, a repeated event included, is refused before it costs a search.
    """
    with suppress(NeedsPlans):
        return await attempt(None)
    async with service.solver.planning(asker(request), request.place.channel) as job:
        try:
            return await attempt(None)  # whoever planned here meanwhile may have won
        except NeedsPlans as need:
            game = need.game
        return await attempt(await _planned(job, game, service.random))


async def _planned(job: Job, game: Game, random: Random) -> Game:
    """The game with its riddles and its rival's guesses, as the solver makes them."""
    rules, mode = game.rules, MODES[game.rules.mode]
    if isinstance(game, PuzzleGame):
        locks = [await job.make_lock(rules.space, random.getrandbits(64)) for _ in game.secrets]
        secrets, riddles = tuple(lock.answer for lock in locks), tuple(lock.clues for lock in locks)
        game = replace(game, secrets=secrets, riddles=riddles)
    targets = mode.rival_targets(game.secrets) if rules.rival else ()
    return replace(game, plans=tuple([await _plan(job, rules, code, random) for code in targets]))


async def _plan(job: Job, rules: Rules, secret: str, random: Random) -> tuple[str, ...]:
    """Every guess that the rival will make at one secret."""
    level, space = rules.rival, MODES[rules.mode].possible_secrets(rules, COMPUTER)
    assert level
    seed = random.getrandbits(32)
    # Best play is a fixed line, so "solved in 2" would give a race's secret away, and a
    # duellist could learn its worst code. Renaming the symbols hides the line and costs nothing.
    # Words cannot be renamed, so the seed picks their opening instead.
    shuffled = space.symbols
    if space.any_arrangement:
        shuffled = "".join(random.sample(space.symbols, len(space.symbols)))
    line = await _play(
        secret.translate(str.maketrans(space.symbols, shuffled)),
        rules.tries,
        lambda history: job.rival_guess(space, history, level, seed),
    )
    return tuple(code.translate(str.maketrans(shuffled, space.symbols)) for code, _ in line)


async def best_line(job: Job, space: CodeSpace, secret: str) -> History:
    """The guesses and clues with which best play cracks this secret."""

    async def best(history: History) -> str:
        return (await job.best_guess(space, history)).guess

    return await _play(secret, TRIES[-1], best)


async def _play(secret: str, tries: int, choose: Callable[[History], Awaitable[str]]) -> History:
    history: History = ()
    while len(history) < tries and (not history or history[-1][0] != secret):
        code = await choose(history)
        history += ((code, score(secret, code)),)
    return history
