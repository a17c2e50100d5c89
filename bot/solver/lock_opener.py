"""Reason from a lock's clues to its answer."""

from bot.core.codes import CodeSpace

from .answers import History
from .lock_codes import sets_of
from .lock_steps import LockStep, Why


def open_lock(space: CodeSpace, clues: History) -> tuple[LockStep, ...]:
    sets = sets_of(space)
    return (LockStep(Why.ONLY_FIT, sets.last(sets.possible(clues))),)
