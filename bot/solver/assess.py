"""Find the best guess in one position, and weigh others against it, within a work budget."""

from dataclasses import dataclass

import numpy as np

from .bulk import Codes, Indices
from .estimate import UNIT, estimate, shortlist


@dataclass(frozen=True, slots=True)
class Verdict:
    """`means` holds the expected guesses to finish, for `best` and each guess asked about."""

    best: int
    means: dict[int, float]
    exact: bool


def assess(codes: Codes, secrets: Indices, played: tuple[str, ...], asked: list[int]) -> Verdict:
    best = int(shortlist(codes, secrets, codes.all, played, 6_000_000)[0])
    guesses = [best, *asked]
    totals = estimate(codes, secrets, np.array(guesses), 20_000) / UNIT / len(secrets)
    return Verdict(best, dict(zip(guesses, totals.tolist(), strict=True)), len(secrets) <= 2)
