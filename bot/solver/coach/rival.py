"""The computer racer. Below `perfect` it plays as people do: a code that fits what it recalls."""

from random import Random

import numpy as np

from bot.core.codes import CodeSpace
from bot.core.rules import Level

from ..answers import History
from ..book import shipped_book
from ..bulk import Codes, Indices, codes_of, common, reply_of
from .advice import best_guess
from .duel import common_word_fits, probes

# The chance, each turn, of overlooking each clue but the latest.
_OVERLOOKS = {"easy": 0.65, "normal": 0.15}


def rival_guess(space: CodeSpace, history: History, level: Level, seed: int) -> str:
    """The rival's next guess: never one it has made, and the same for the same arguments."""
    # Python promises that `random()` alone keeps its sequence from version to version.
    chance = Random(f"{seed} {len(history)}").random
    if level == "perfect":
        # With one fixed line of words, "solved in 2" would all but give the secret away.
        book = None if history else shipped_book(common(space))
        if book and book.others:
            return book.openings[int(chance() * len(book.openings))].guess
        return best_guess(space, history).guess
    recalled = tuple(move for move in history[:-1] if chance() >= _OVERLOOKS[level])
    recalled += history[-1:]
    if space != common(space):
        codes = codes_of(space, history)
        secrets = codes.possible(history)
        if not common_word_fits(codes, secrets):
            near = _nearest(codes, probes(codes, secrets), recalled)
            return codes.spell(near[int(chance() * len(near))])
    codes = codes_of(common(space), history)
    fitting = codes.possible(recalled)
    fresh = fitting[~np.isin(fitting, [codes.index(guess) for guess, _ in history])]
    return codes.spell(fresh[int(chance() * len(fresh))])


def _nearest(codes: Codes, guesses: Indices, clues: History) -> Indices:
    """The guesses that fit the most clues."""
    fits = [codes.replies(codes.index(guess), guesses) == reply_of(clue) for guess, clue in clues]
    counts = np.sum(fits, axis=0)
    return guesses.compress(counts == counts.max())
