"""Slow, obvious versions of what the solver does, and games to try them on."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import permutations, product
from random import Random

from bot.core.codes import CodeSpace
from bot.core.codes.digits import DIGITS, Digits
from bot.core.codes.words import Words
from bot.core.scoring import Clue, score
from bot.solver.answers import History


def board(length: int, symbols: int, repeats: bool) -> CodeSpace:
    return Digits(length, DIGITS[:symbols], repeats)


@cache
def every_code(space: CodeSpace) -> tuple[str, ...]:
    if isinstance(space, Words):
        return space.secrets
    if space.repeats:
        return tuple(map("".join, product(space.symbols, repeat=space.length)))
    return tuple(map("".join, permutations(space.symbols, space.length)))


@cache
def fitting(space: CodeSpace, history: History) -> tuple[str, ...]:
    if not history:
        return every_code(space)
    guess, clue = history[-1]
    return tuple(code for code in fitting(space, history[:-1]) if score(code, guess) == clue)


def parts(secrets: Iterable[str], guess: str) -> dict[Clue, tuple[str, ...]]:
    """The secrets that the guess leaves unsolved, by clue."""
    found = defaultdict(list)
    for secret in secrets:
        if secret != guess:
            found[score(secret, guess)].append(secret)
    return {clue: tuple(part) for clue, part in found.items()}


@cache
def least_total(space: CodeSpace, secrets: tuple[str, ...]) -> int:
    if len(secrets) <= 2:
        return 2 * len(secrets) - 1
    useful = (g for g in every_code(space) if secrets not in parts(secrets, g).values())
    return min(total_after(space, secrets, guess) for guess in useful)


def total_after(space: CodeSpace, secrets: tuple[str, ...], guess: str) -> int:
    return len(secrets) + sum(least_total(space, part) for part in parts(secrets, guess).values())


def history_of(secret: str, guesses: Iterable[str]) -> History:
    return tuple((guess, score(secret, guess)) for guess in guesses)


def careless_game(space: CodeSpace, seed: int, guesses: int) -> History:
    """That many random wrong guesses, and then the secret."""
    random = Random(seed)
    secret, wrong = space.draw(random), []
    while len(wrong) < guesses:
        if (guess := space.draw(random)) != secret:
            wrong.append(guess)
    return history_of(secret, [*wrong, secret])
