"""Judge guesses without searching, by the sizes of the groups that they leave."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace

from ..bulk import Codes, Counts, Indices, Played, codes_of, merged
from .symmetry import in_order, openings, unplayed

# Estimates are whole numbers of this fraction of a guess, so ties fall alike on every machine.
UNIT = 1024
Totals = NDArray[np.int64]

# Enough secrets to tell good guesses from poor ones.
_FAIR_SAMPLE = 255
# Up to about this many codes, one guess usually tells nearly all of them apart.
_FEW = 9
# Guesses judged at a time, so that their counts take little memory.
_BATCH = 8192


@lru_cache(maxsize=256)
def _pace(space: CodeSpace) -> float:
    """Guesses needed per unit of information: one over what the best opening yields."""
    codes = codes_of(space)
    shares = codes.counts(sample(codes.all, 20_000), openings(codes)) / min(codes.size, 20_000)
    information = -(shares * np.log(np.maximum(shares, 1e-12))).sum(axis=0)
    return round(1 / float(information.max()), 3)


def totals_of(space: CodeSpace, counts: Counts, scale: float = 1.0) -> Totals:
    """Estimate each guess's total, in `UNIT`s, from a column with the sizes of its parts.

    It is exact for parts of one or two codes.
    """
    sizes = np.arange(counts.max(initial=0) + 1) * scale
    information = np.log1p(np.maximum(sizes - 2, 0) / _FEW)
    each = np.maximum(2 * sizes - 1, 0) + _pace(space) * sizes * information
    totals: Totals = np.rint(each * UNIT).astype(np.int64).take(counts).sum(axis=0)
    return totals


def estimate(codes: Codes, secrets: Indices, guesses: Indices, most: int) -> Totals:
    """Estimate each guess's total over the secrets, in `UNIT`s, from at most `most` of them."""
    tried = sample(secrets, most)
    scale = len(secrets) / len(tried)
    totals = [
        totals_of(codes.space, codes.counts(tried, batch)[: codes.win], scale)
        for batch in np.array_split(guesses, len(guesses) // _BATCH + 1)
    ]
    return np.concatenate(totals) + len(secrets) * UNIT


def sample(codes: Indices, most: int) -> Indices:
    """At most `most` of the codes, evenly spread, and the same ones every time."""
    if len(codes) <= most:
        return codes
    # One from each stretch of the list. A fixed stride would keep hitting the same last symbol.
    edges = np.arange(most + 1) * len(codes) // most
    noise = (np.random.PCG64(most).random_raw(most) >> 1).astype(np.intp)
    return codes.take(edges[:-1] + noise % np.diff(edges))


def shortlist(
    codes: Codes, secrets: Indices, guesses: Indices, played: Played, scores: int
) -> Indices:
    """Promising guesses, best first, found in about `scores` scorings.

    Many guesses meet a few secrets, then the best of them meet more.
    """
    round_size = scores if len(secrets) <= _FAIR_SAMPLE else scores // 3
    # Adding up a guess's parts costs about as much as scoring it against 40 secrets.
    field = max(16, round_size // (min(len(secrets), _FAIR_SAMPLE) + 40))
    if played:
        free = unplayed(codes.space, played) if 32 * len(guesses) <= scores else ""
        # A possible code always makes progress, so some are always in the running.
        possible = sample(in_order(codes, secrets, free), field // 3)
        pool = merged(possible, sample(in_order(codes, guesses, free), field - len(possible)))
    else:
        pool = openings(codes)
    for _ in range(3):
        most = max(_FAIR_SAMPLE, round_size // len(pool))
        pool = pool[estimate(codes, secrets, pool, most).argsort(kind="stable")]
        if most >= len(secrets):
            break
        pool = pool[: max(8, len(pool) // 8)]
    return pool
