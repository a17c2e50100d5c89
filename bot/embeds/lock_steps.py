"""A step towards a lock's answer, in words."""

from bot.solver.lock_steps import LockStep

from .codes import Look
from .language import _


def step_text(step: LockStep, look: Look) -> str:
    return _("Only {code} fits every clue.").format(code=look.code_in_text(step.pattern))
