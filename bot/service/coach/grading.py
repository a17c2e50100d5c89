"""Turn the solver's measure of each guess into grades and reasons that a player can use."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.core.codes import CodeSpace
from bot.solver.answers import Step

# Losses are in guesses, on average. A guess that fits the clues usually loses under `_WEAK_FROM`.
_WEAK_FROM = 0.2
_SOLID_UNDER = 1.2
_WORTH_A_LESSON = 0.05
_CLEARLY_FEWER = 0.9
_LUCKY_FROM = 0.5
_FEWEST_TO_JUDGE = 3


class Grade(Enum):
    BEST = auto()
    GOOD = auto()
    WEAK = auto()
    WASTED = auto()  # ruled nothing out
    CRACKED = auto()  # never faulted, however long the odds were


class Reason(Enum):
    """Why a guess got its grade: the one thing that a review says about it."""

    LAST_CODE = auto()
    RIGHT_PICK = auto()  # won while several codes were left
    UNBEATEN = auto()
    CLOSE = auto()
    PROBE = auto()  # could not be the code, and was safer than any that could
    FAIR_PROBE = auto()  # could not be the code, and lost little by that
    ALREADY_KNOWN = auto()  # one code was left, and this was not it
    NOTHING_NEW = auto()
    TOO_RARE = auto()  # a word that fits the clues, but is never a secret
    RISKY = auto()  # could have left more codes than the best guess could
    COULD_NOT_WIN = auto()  # could not be the code, while the best guess could
    SLOWER = auto()  # worse than the best, for no reason that fits in a sentence


class SkillLevel(Enum):
    """How well a whole board was played."""

    UNKNOWN = auto()
    FLAWLESS = auto()
    SHARP = auto()
    SOLID = auto()
    LEARNING = auto()


class Graded(NamedTuple):
    """A guess with its grade, and the reason for that."""

    number: int  # its row on the board
    step: Step
    grade: Grade
    reason: Reason
    better: str | None = None  # a guess to recommend instead


def graded(number: int, step: Step, secret: str, space: CodeSpace) -> Graded:
    """Grade one guess from the solver's analysis of it, and pick the reason to give."""
    if step.guess == secret:
        reason = Reason.LAST_CODE if step.before == 1 else Reason.RIGHT_PICK
        return Graded(number, step, Grade.CRACKED, reason)
    # "You should have played the secret" would read as hindsight, though the solver never saw it.
    better = step.best if step.best != secret and space.may_suggest(step.best) else None
    if step.after == step.before:
        reason = Reason.ALREADY_KNOWN if step.before == 1 else Reason.NOTHING_NEW
        reason = Reason.TOO_RARE if step.ruled_out_by is None else reason
        return Graded(number, step, Grade.WASTED, reason, better)
    grade = Grade.BEST if step.loss == 0 else Grade.GOOD if step.loss < _WEAK_FROM else Grade.WEAK
    if grade is not Grade.WEAK and step.ruled_out_by is not None:
        return Graded(number, step, grade, Reason.PROBE if step.safest else Reason.FAIR_PROBE)
    if grade is Grade.BEST:
        return Graded(number, step, grade, Reason.UNBEATEN)
    if grade is Grade.WEAK and step.ruled_out_by is None and not space.may_be_secret(step.guess):
        reason = Reason.TOO_RARE
    elif step.loss >= _WORTH_A_LESSON and step.best_worst <= _CLEARLY_FEWER * step.worst:
        reason = Reason.RISKY
    elif grade is Grade.GOOD:
        return Graded(number, step, grade, Reason.CLOSE)
    elif step.ruled_out_by is not None and step.best_fits:
        reason = Reason.COULD_NOT_WIN
    else:
        reason = Reason.SLOWER
    return Graded(number, step, grade, reason, better)


def lesson(guesses: Sequence[Graded]) -> Graded:
    """Pick the guess most worth learning from.

    That is the costliest slip or, without one, a good probe, a small gain or the deepest cut.
    """

    def worth(guess: Graded) -> tuple[int, float]:
        if guess.grade in (Grade.WEAK, Grade.WASTED):
            return 3, guess.step.loss
        if guess.reason is Reason.PROBE:
            return 2, -guess.step.loss
        if guess.reason is Reason.RISKY:
            return 1, guess.step.loss
        return 0, 0 if guess.grade is Grade.CRACKED else guess.step.before / guess.step.after

    return max(guesses, key=worth)


def skill(guesses: Sequence[Graded]) -> SkillLevel:
    """Judge a whole board's play by its weak and wasted guesses, and by what they cost."""
    if len(guesses) < _FEWEST_TO_JUDGE:
        return SkillLevel.UNKNOWN
    solved = guesses[-1].grade is Grade.CRACKED
    if solved and all(guess.step.loss == 0 and guess.step.exact for guess in guesses):
        return SkillLevel.FLAWLESS
    slips = sum(guess.grade in (Grade.WEAK, Grade.WASTED) for guess in guesses)
    if not slips:
        return SkillLevel.SHARP
    loss = sum(guess.step.loss for guess in guesses if guess.grade is not Grade.CRACKED)
    return (
        SkillLevel.SOLID
        if loss < _SOLID_UNDER and 2 * slips <= len(guesses)
        else SkillLevel.LEARNING
    )


def luck(saved: float) -> int:
    """Turn the guesses that luck saved into 1 for kind clues, -1 for unkind, or 0 for the usual."""
    return (saved >= _LUCKY_FROM) - (saved <= -_LUCKY_FROM)
