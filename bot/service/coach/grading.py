"""Turn the solver's measure of each guess into grades and reasons that a player can use."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.core.codes import CodeSpace
from bot.core.scoring import first_clue_against
from bot.solver.answers import History, Step
from bot.solver.reasoning.deduction import Deduction

from .evidence import Evidence, alike, broken_clue, rare_letters, untried

# Losses are in guesses, on average. A guess that fits the clues usually loses under `_WEAK_FROM`.
_WEAK_FROM = 0.2
_SOLID_UNDER = 1.2
_WORTH_A_LESSON = 0.05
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
    COULD_NOT_WIN = auto()  # could not be the code, while the best guess could
    POOR_PROBE = auto()  # could not be the code, and the best guess is a better probe
    SLOWER = auto()  # could be the code, but the best guess sorts the codes left better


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
    evidence: Evidence | None = None  # what the player could have seen of it
    better: str | None = None  # a guess to recommend instead
    better_fits: bool = True

    @property
    def is_slip(self) -> bool:
        return self.grade in (Grade.WEAK, Grade.WASTED)

    @property
    def missed(self) -> Deduction | None:
        """The deduction that a slip went against, if it takes more than the clue that it broke."""
        step = self.step.missed
        return step if step and self.is_slip and len(step.named_clues) > 1 else None

    @property
    def cut(self) -> float:
        """How many times fewer codes the guess left."""
        return self.step.before / self.step.after


def graded(earlier: History, step: Step, secret: str, space: CodeSpace) -> Graded:
    """Grade the guess that followed these clues, and pick the reason to give."""
    number = len(earlier) + 1
    if step.guess == secret:
        reason = Reason.LAST_CODE if step.before == 1 else Reason.RIGHT_PICK
        return Graded(number, step, Grade.CRACKED, reason)
    # "You should have played the secret" would read as hindsight, though the solver never saw it.
    better = step.best if step.best != secret and space.may_suggest(step.best) else None
    fits = first_clue_against(step.best, earlier) is None
    broken = broken_clue(step.guess, earlier)
    if step.after == step.before:
        reason = Reason.ALREADY_KNOWN if step.before == 1 else Reason.NOTHING_NEW
        return Graded(number, step, Grade.WASTED, reason, broken, better, fits)
    grade = Grade.BEST if step.loss == 0 else Grade.GOOD if step.loss < _WEAK_FROM else Grade.WEAK
    if broken and grade is Grade.WEAK:
        reason = Reason.COULD_NOT_WIN if fits else Reason.POOR_PROBE
        return Graded(number, step, grade, reason, broken, better, fits)
    if broken:
        reason = Reason.PROBE if step.safest else Reason.FAIR_PROBE
        return Graded(number, step, grade, reason, broken)
    if grade is Grade.BEST:
        return Graded(number, step, grade, Reason.UNBEATEN)
    seen = alike(step, space) or rare_letters(step, earlier, space) or untried(step, earlier)
    if grade is Grade.GOOD and not (seen and step.loss >= _WORTH_A_LESSON):
        return Graded(number, step, grade, Reason.CLOSE)
    return Graded(number, step, grade, Reason.SLOWER, seen, better, fits)


def lesson(guesses: Sequence[Graded]) -> Graded:
    """Pick the guess most worth learning from.

    That is the costliest slip that the player could have seen. Without one it is a good probe,
    a small gain that they could have seen, any other slip, or the deepest cut.
    """

    def worth(guess: Graded) -> tuple[int, float]:
        if guess.is_slip:
            return 4 if guess.evidence else 1, guess.step.loss
        if guess.reason is Reason.PROBE:
            return 3, -guess.step.loss
        if guess.reason is Reason.SLOWER:
            return 2, guess.step.loss
        return 0, 0 if guess.grade is Grade.CRACKED else guess.cut

    return max(guesses, key=worth)


def skill(guesses: Sequence[Graded]) -> SkillLevel:
    """Judge a whole board's play by its weak and wasted guesses, and by what they cost."""
    if len(guesses) < _FEWEST_TO_JUDGE:
        return SkillLevel.UNKNOWN
    solved = guesses[-1].grade is Grade.CRACKED
    if solved and all(guess.step.loss == 0 and guess.step.exact for guess in guesses):
        return SkillLevel.FLAWLESS
    slips = sum(guess.is_slip for guess in guesses)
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
