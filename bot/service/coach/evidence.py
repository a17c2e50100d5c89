"""What a player could have seen about a guess, with nothing but the board to go on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from bot import dictionary
from bot.core.codes import CodeSpace
from bot.core.codes.words import Words
from bot.core.scoring import Clue, score
from bot.solver.answers import History, Step

_MOST_ALIKE = 3
# Of all words, the share that a rare letter is in.
_RARE_UNDER = 0.1


class BrokenClue(NamedTuple):
    """An earlier clue, counted from 0, whose code the guess keeps too much or too little of.

    The clue has `allowed` symbols, `in_place` or else anywhere, and the guess has `kept`.
    """

    clue: int
    in_place: bool
    allowed: int
    kept: str


class Alike(NamedTuple):
    """Codes that fit every clue and give the guess one answer, but each another to the best."""

    codes: tuple[str, ...]


class Untried(NamedTuple):
    """Symbols that no guess had tried, this one included, and that the best guess tries."""

    symbols: str


class RareLetters(NamedTuple):
    """Letters that few words have, and that the guess was the first to try."""

    letters: str


Evidence = BrokenClue | Alike | Untried | RareLetters


def broken_clue(guess: str, earlier: History) -> BrokenClue | None:
    """The clue that most plainly shows that the guess could not win, or None if all fit."""

    def plainness(broken: BrokenClue) -> tuple[bool, bool, bool, int]:
        # A clue of nothing needs no counting, and what is there is easier to see than what is not.
        excess = len(broken.kept) - broken.allowed
        return broken.allowed == 0, excess > 0, not broken.in_place, abs(excess)

    return max(_broken_clues(guess, earlier), key=plainness, default=None)


def _broken_clues(guess: str, earlier: History) -> Iterator[BrokenClue]:
    for number, (code, clue) in enumerate(earlier):
        shared = "".join((Counter(code) & Counter(guess)).elements())
        unmoved = "".join(old for old, new in zip(code, guess, strict=True) if old == new)
        for in_place, count, kept in ((False, sum(clue), shared), (True, clue.bulls, unmoved)):
            if len(kept) != count:
                yield BrokenClue(number, in_place, count, kept)


def alike(step: Step, space: CodeSpace) -> Alike | None:
    """A few codes that the guess lumps together, if the best guess sorts the codes left better."""
    lumps, finer = _by_clue(step.left, step.guess), _by_clue(step.left, step.best)
    if _pairs(finer) >= _pairs(lumps):
        return None
    nameable = ([code for code in lump if space.may_suggest(code)] for lump in lumps)
    apart = max((_by_clue(lump, step.best) for lump in nameable), key=len)
    return Alike(tuple(part[0] for part in apart[:_MOST_ALIKE])) if len(apart) > 1 else None


def _by_clue(codes: Sequence[str], guess: str) -> list[list[str]]:
    """The codes, grouped by the clue that each would give to the guess."""
    groups: dict[Clue, list[str]] = defaultdict(list)
    for code in codes:
        groups[score(code, guess)].append(code)
    return list(groups.values())


def _pairs(groups: list[list[str]]) -> int:
    """How many pairs of codes share a group, and so are not told apart."""
    return sum(comb(len(group), 2) for group in groups)


def untried(step: Step, earlier: History) -> Untried | None:
    """The new symbols that only the best guess tries, if it tries more of them than the guess."""
    played, best = _new(step.guess, earlier), _new(step.best, earlier)
    return Untried("".join(sorted(best - played))) if len(best) > len(played) else None


def rare_letters(step: Step, earlier: History, space: CodeSpace) -> RareLetters | None:
    """The rare letters that a word tried, if the best guess does without any."""
    if not isinstance(space, Words):
        return None
    played, best = (_new(word, earlier) - _usual(space.length) for word in (step.guess, step.best))
    return RareLetters("".join(sorted(played))) if played and not best else None


def _new(code: str, earlier: History) -> set[str]:
    return set(code).difference(*(guess for guess, _clue in earlier))


@cache
def _usual(length: int) -> frozenset[str]:
    """The letters that are not rare in words of this length."""
    words = dictionary.secrets(length)
    counts = Counter("".join(words))
    return frozenset(letter for letter, n in counts.items() if n >= _RARE_UNDER * len(words))
