"""The computer at play. The secret stays here: the solver is told only each guess's clue."""

from collections.abc import Awaitable, Callable

from bot.core.codes import CodeSpace
from bot.core.modes import MODES
from bot.core.rules import Rules
from bot.core.scoring import score
from bot.solver.answers import History

from .base import Service

Plans = tuple[tuple[str, ...], ...]


async def rival_plans(service: Service, rules: Rules, secrets: tuple[str, ...]) -> Plans:
    """Every guess that the rival will make at each of a game's secrets that is its to crack.

    They are stored with the game, so a restart or a busy solver cannot stall it mid-race.
    """
    targets = MODES[rules.mode].rival_targets(secrets)
    return tuple([await _plan(service, rules, secret) for secret in targets])


async def _plan(service: Service, rules: Rules, secret: str) -> tuple[str, ...]:
    level, space, random = rules.rival, rules.space, service.random
    assert level
    seed = random.getrandbits(32)
    # Best play is a fixed line, so "solved in 2" would give a race's secret away, and a
    # duellist could learn its worst code. Renaming the symbols hides the line and costs nothing.
    shuffled = "".join(random.sample(space.symbols, len(space.symbols)))
    line = await _play(
        secret.translate(str.maketrans(space.symbols, shuffled)),
        rules.tries,
        lambda history: service.solver.rival_guess(space, history, level, seed),
    )
    return tuple(code.translate(str.maketrans(shuffled, space.symbols)) for code, _ in line)


async def best_line(service: Service, space: CodeSpace, secret: str) -> History:
    async def best(history: History) -> str:
        return (await service.solver.best_guess(space, history)).guess

    return await _play(secret, space.size, best)


async def _play(secret: str, tries: int, choose: Callable[[History], Awaitable[str]]) -> History:
    history: History = ()
    while len(history) < tries and (not history or history[-1][0] != secret):
        code = await choose(history)
        history += ((code, score(secret, code)),)
    return history
