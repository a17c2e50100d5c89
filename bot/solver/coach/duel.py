"""Crack a word that a person chose, saying only common words for as long as that can be done."""

import numpy as np

from ..bulk import Codes, Indices
from ..search.estimate import estimate

# Enough to judge every common word well within a hint's time.
_SAMPLE = 2000


def common_word_fits(codes: Codes, secrets: Indices) -> bool:
    return bool(np.isin(secrets, codes.guesses).any())


def probes(codes: Codes, secrets: Indices) -> Indices:
    """The common words that tell some of these rare ones apart or, with none, the rare ones."""
    telling = codes.counts(secrets, codes.guesses).max(axis=0) < len(secrets)
    return codes.guesses[telling] if telling.any() else secrets


def best_probe(codes: Codes, secrets: Indices) -> int:
    """The guess that best tells these rare words apart: a common word, if any can."""
    guesses = probes(codes, secrets)
    return int(guesses[estimate(codes, secrets, guesses, _SAMPLE).argmin()])
