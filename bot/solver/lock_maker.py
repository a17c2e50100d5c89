"""Make a lock puzzle."""

from random import Random

from bot.core.codes import CodeSpace
from bot.core.scoring import score

from .answers import History
from .lock_codes import sets_of
from .lock_steps import Lock


def make_lock(space: CodeSpace, history: History, seed: int) -> Lock:
    random, sets = Random(seed), sets_of(space)
    answer = space.draw(random)
    clues: History = ()
    while sets.possible(clues).bit_count() > 1:
        if (guess := space.draw(random)) != answer:
            clues += ((guess, score(answer, guess)),)
    for place in reversed(range(len(clues))):
        if sets.possible(rest := clues[:place] + clues[place + 1 :]).bit_count() == 1:
            clues = rest
    return Lock(clues, answer)
