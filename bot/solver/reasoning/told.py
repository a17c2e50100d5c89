"""The nudges that a board has been given, as a game stores them: each as a line of JSON."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from .deduction import Deduction, Fact, Says, Why


class Told(NamedTuple):
    """A nudge as it was given, so that it can be shown again in any language with no search."""

    number: int  # among the board's nudges, whoever asked for them
    guesses: int  # on the board at the time
    deduction: Deduction

    @property
    def stored(self) -> str:
        return json.dumps(self, separators=(",", ":"))


def told_in(stored: Iterable[str]) -> list[Told]:
    """Read nudges, the oldest first. One from before format 0012 has no reason, and is left out."""
    nudges = []
    for number, guesses, parts in (json.loads(one) for one in set(stored) if one.startswith("[")):
        why, clues, given, found, supposed, *rest = parts
        facts = (tuple(Fact(Says(f[0]), *f[1:]) for f in some) for some in (given, found, supposed))
        deduction = Deduction._make((Why(why), tuple(clues), *facts, *rest))
        nudges.append(Told(number, guesses, deduction))
    return sorted(nudges, key=lambda told: (told.number, told.stored))
