"""The clue that a guess earns."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple


class Clue(NamedTuple):
    """Bulls (hits) and cows (pseudo-hits). Prints as `1A2B`."""

    bulls: int
    cows: int

    def __str__(self) -> str:
        return f"{self.bulls}A{self.cows}B"


def score(secret: Sequence[Hashable], guess: Sequence[Hashable]) -> Clue:
    """Count right symbols in the right slot (bulls) and in a wrong slot (cows).

    Symbols are any hashable values. Each slot of either code counts once, bulls first.
    Takes linear time, and raises ValueError if the lengths differ.

    >>> print(score("1807", "7810"))
    1A3B
    """
    if len(secret) != len(guess):
        raise ValueError(f"the secret has {len(secret)} symbols but the guess has {len(guess)}")
    unmatched: dict[Hashable, int] = {}
    misplaced = []
    for hidden, guessed in zip(secret, guess, strict=True):
        if hidden != guessed:
            unmatched[hidden] = unmatched.get(hidden, 0) + 1
            misplaced.append(guessed)
    cows = 0
    for guessed in misplaced:
        if unmatched.get(guessed):
            unmatched[guessed] -= 1
            cows += 1
    return Clue(len(secret) - len(misplaced), cows)


def first_clue_against(code: str, clues: Iterable[tuple[str, Clue]]) -> int | None:
    """The index of the first clue that rules out `code` as the secret, or None if all fit."""
    return next((i for i, (guess, clue) in enumerate(clues) if score(code, guess) != clue), None)
