"""The computer racer. Below `perfect` it plays as people do: a code that fits what it recalls."""

from random import Random

import numpy as np

from bot.core.codes import CodeSpace
from bot.core.rules import Level

from .answers import History
from .bulk import codes_of
from .coach import best_guess

# The chance, each turn, of overlooking each clue but the latest.
_OVERLOOKS = {"easy": 0.65, "normal": 0.15}


def rival_guess(space: CodeSpace, history: History, level: Level, seed: int) -> str:
    """The rival's next guess: never one it has made, and the same for the same arguments."""
    if level == "perfect":
        return best_guess(space, history).guess
    # Python promises that `random()` alone keeps its sequence from version to version.
    chance = Random(f"{seed} {len(history)}").random
    recalled = tuple(move for move in history[:-1] if chance() >= _OVERLOOKS[level])
    codes = codes_of(space)
    fitting = codes.possible(recalled + history[-1:])
    fresh = fitting[~np.isin(fitting, [codes.index(guess) for guess, _ in history])]
    return codes.spell(fresh[int(chance() * len(fresh))])
