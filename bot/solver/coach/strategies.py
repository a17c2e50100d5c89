"""Play a whole board: every secret against one strategy."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace

from ..answers import History
from ..bulk import Codes, Counts, Indices, codes_of, split
from ..search.symmetry import in_order, unplayed
from .advice import advise

Strategy = Callable[[Codes, Indices, History], int]


def _best(codes: Codes, secrets: Indices, history: History) -> int:
    return codes.index(advise(codes, secrets, history).guess)


def _largest_part(counts: Counts) -> NDArray[np.integer]:
    largest: Counts = counts.max(axis=0)
    return largest


def _uncertainty(counts: Counts) -> NDArray[np.integer]:
    """For each guess, the bits of information still missing after it, summed over the secrets."""
    # In fixed point, because floating-point sums would break ties by the order of the parts.
    sizes = np.arange(counts.max() + 1)
    bits = np.rint(np.log2(np.maximum(sizes, 1)) * 2**32).astype(np.int64)
    uncertainty: NDArray[np.int64] = (sizes * bits).take(counts).sum(axis=0)
    return uncertainty


def _greedy(cost: Callable[[Counts], NDArray[np.integer]]) -> Strategy:
    """A strategy that plays the guess of least `cost`.

    Ties go to a code that is still possible, then to the lowest.
    """

    def choose(codes: Codes, secrets: Indices, history: History) -> int:
        if len(secrets) <= len(codes.clues):
            tells_all = codes.counts(secrets, secrets).max(axis=0) == 1
            if tells_all.any():
                return int(secrets[tells_all.argmax()])
        free = unplayed(codes.space, tuple(guess for guess, _ in history))
        guesses = in_order(codes, codes.guesses, free)
        counts = codes.counts(secrets, guesses)
        return int(guesses[(2 * cost(counts) - counts[codes.win]).argmin()])

    return choose


STRATEGIES: dict[str, Strategy] = {
    "best": _best,
    "knuth": _greedy(_largest_part),
    "entropy": _greedy(_uncertainty),
}


def play_all(space: CodeSpace, strategy: Strategy) -> Iterator[list[str]]:
    """Play every secret with one strategy, and yield each game's guesses, the secret last."""
    codes = codes_of(space)

    def play(secrets: Indices, history: History) -> Iterator[list[str]]:
        guess = strategy(codes, secrets, history) if len(secrets) > 2 else int(secrets[0])
        code = codes.spell(guess)
        for reply, part in split(secrets, codes.replies(guess, secrets)):
            if reply == codes.win:
                yield [*(earlier for earlier, _ in history), code]
            else:
                yield from play(part, (*history, (code, codes.clues[reply])))

    return play(codes.all, ())
