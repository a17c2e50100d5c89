"""Judge guesses without searching, by the sizes of the groups that they leave."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace

from .book import shipped_summary
from .bulk import Codes, Counts, Indices, codes_of
from .symmetry import distinct, in_order, unplayed

# Estimates are whole numbers of this fraction of a guess, so ties fall alike on every machine.
UNIT = 1024
Totals = NDArray[np.int64]


def _growth(sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    # Up to about this many codes, one guess usually tells nearly all of them apart.
    few = 9
    return np.log1p(np.maximum(sizes - 2, 0) / few)


@lru_cache(maxsize=256)
def _pace(space: CodeSpace) -> float:
    """Guesses needed per unit of information: from the book, or else from the best opening."""
    if summary := shipped_summary(space):
        return (summary.total / space.size - 2) / float(_growth(np.array(space.size, float)))
    codes = codes_of(space)
    openings = in_order(codes, codes.all, space.symbols)
    openings = openings[distinct(codes, openings, ())]
    shares = codes.counts(sample(codes.all, 20_000), openings) / min(space.size, 20_000)
    information = -(shares * np.log(np.maximum(shares, 1e-12))).sum(axis=0)
    return round(1 / float(information.max()), 3)


def group_totals(sizes: NDArray[np.float64], pace: float) -> Totals:
    """About how many guesses groups of these sizes need in all. Exact for one or two codes."""
    totals = np.maximum(2 * sizes - 1, 0) + pace * sizes * _growth(sizes)
    return np.rint(totals * UNIT).astype(np.int64)


def estimate(codes: Codes, secrets: Indices, guesses: Indices, most: int) -> Totals:
    """Each guess's total over the secrets, judged on at most `most` of them."""
    tried = sample(secrets, most)
    counts: Counts = codes.counts(tried, guesses)[: codes.win]
    sizes = np.arange(counts.max() + 1) * (len(secrets) / len(tried))
    totals: Totals = group_totals(sizes, _pace(codes.space))[counts].sum(axis=0)
    return totals + len(secrets) * UNIT


def sample(codes: Indices, most: int) -> Indices:
    """At most `most` of the codes, evenly spread, and the same ones every time."""
    if len(codes) <= most:
        return codes
    # One from each stretch of the list. A fixed stride would keep hitting the same last symbol.
    edges = np.arange(most + 1) * len(codes) // most
    noise = (np.random.PCG64(most).random_raw(most) >> 1).astype(np.intp)
    return codes[edges[:-1] + noise % np.diff(edges)]


def shortlist(
    codes: Codes, secrets: Indices, guesses: Indices, played: tuple[str, ...], scores: int
) -> Indices:
    """Promising guesses, best first, found in about `scores` scorings.

    Many guesses meet a few secrets, then the best of them meet more.
    """
    free = unplayed(codes.space, played)
    round_size = scores // 3
    field = max(16, round_size // max(32, min(len(secrets), 256)))
    # A possible code always makes progress, so some are always in the running.
    pool = np.union1d(
        sample(in_order(codes, secrets, free), field // 2),
        sample(in_order(codes, guesses, free), field),
    )
    while True:
        most = max(256, round_size // len(pool))
        pool = pool[estimate(codes, secrets, pool, most).argsort(kind="stable")]
        if most >= len(secrets) or len(pool) <= max(16, field // 64):
            return pool
        pool = pool[: max(16, len(pool) // 8)]
