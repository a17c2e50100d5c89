"""The best guess now, and a review of the guesses made."""

from bot.core.codes import CodeSpace
from bot.core.scoring import score

from .answers import Advice, History, Review, Step
from .assess import assess
from .bulk import codes_of


def best_guess(space: CodeSpace, history: History) -> Advice:
    codes = codes_of(space)
    secrets = codes.possible(history)
    verdict = assess(codes, secrets, tuple(guess for guess, _ in history), [])
    return Advice(codes.spell(verdict.best), len(secrets), verdict.exact)


def review(space: CodeSpace, history: History) -> Review:
    codes = codes_of(space)
    secrets, steps, means = codes.all, [], []
    for turn, (guess, clue) in enumerate(history):
        index = codes.index(guess)
        verdict = assess(codes, secrets, tuple(g for g, _ in history[:turn]), [index])
        means.append(verdict.means[verdict.best])
        loss = max(0.0, verdict.means[index] - means[-1])
        left = codes.narrow(secrets, guess, clue)
        ruled = next((i for i, (g, c) in enumerate(history[:turn]) if score(guess, g) != c), None)
        best = codes.spell(verdict.best) if loss else guess
        steps.append(Step(guess, clue, len(secrets), len(left), best, loss, ruled, verdict.exact))
        secrets = left
    verdict = assess(codes, secrets, tuple(g for g, _ in history), [])
    means.append(
        0 if history and history[-1][1].bulls == space.length else verdict.means[verdict.best]
    )
    loss = sum(step.loss for step in steps)
    return Review(tuple(steps), means[0], loss, means[0] + loss - len(steps) - means[-1], False)
