"""What follows from the clues: the next thing worth telling, or that no secret fits."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from bot.core.codes import CodeSpace
from bot.core.scoring import Clue

from ..answers import (
    Absent,
    Contradiction,
    Count,
    Deduction,
    EitherOf,
    Example,
    Fact,
    History,
    Likely,
    NotBoth,
    Nudge,
    Opening,
    Present,
    SlotIsNot,
    SlotIsOneOf,
)
from ..bulk import Codes, codes_of
from ..search.estimate import estimate, sample
from .advice import best_guess
from .facts import Pool
from .keys import fact_of, key_of
from .letters import letter_facts

_LIKELY = 0.55
# Among fewer codes than this, an example would too often be the secret.
_FEWEST_FOR_AN_EXAMPLE = 10


def nudge(space: CodeSpace, history: History, told: tuple[str, ...] = ()) -> Nudge:
    """Count the codes left, and say the most useful thing that is neither plain nor `told`."""
    codes = codes_of(space, history)
    secrets = Pool(codes, codes.possible(history))
    found: Iterator[Deduction]
    if not history:
        # Without repeats, one arrangement is any other with its symbols renamed.
        alike = space.any_arrangement and not space.repeats
        found = iter([Opening(None if alike else best_guess(space, ()).guess)])
    elif space.any_arrangement:
        found = _best_first(secrets, history, told)
    else:
        found = _best_first_for_words(secrets, history, told)
    new = next((deduction for deduction in found if key_of(deduction) not in told), None)
    return Nudge(len(secrets), new, key_of(new) if new else "")


def clashing_clues(space: CodeSpace, history: History) -> History:
    """Cut a contradictory history down to clues that are all needed for the contradiction."""
    codes = codes_of(space, history)
    for turn in reversed(range(len(history))):
        without = history[:turn] + history[turn + 1 :]
        try:
            codes.possible(without)
        except Contradiction:
            history = without
    return history


def _best_first(secrets: Pool, history: History, told: tuple[str, ...]) -> Iterator[Deduction]:
    """Everything that a nudge could say about digits or colours, the most useful first."""
    codes = secrets.codes
    everything = Pool(codes, codes.all)

    @cache
    def fitting(pool: Pool, guess: str, clue: Clue) -> Pool:
        return Pool(codes, codes.narrow(pool.members, guess, clue))

    def from_one_clue(fact: Fact) -> bool:
        pools = everything.few, everything
        return any(all(fitting(pool, *move).implies(fact) for pool in pools) for move in history)

    lesser = []
    for fact in _new_facts(secrets, history, told):
        if not from_one_clue(fact):
            yield fact
        elif not _only_rewords_a_clue(fact):
            lesser.append(fact)
    yield from _likely(secrets, everything, told)
    yield from _example(secrets, told)
    yield from lesser


def _best_first_for_words(
    secrets: Pool, history: History, told: tuple[str, ...]
) -> Iterator[Deduction]:
    """Everything that a nudge could say about a word, the most useful first."""
    yield from letter_facts(secrets, history, _facts_told(secrets, told))
    yield from _likely(secrets, Pool(secrets.codes, secrets.codes.all), told)
    yield from _example(secrets, told)


def _facts_told(secrets: Pool, told: tuple[str, ...]) -> list[Fact]:
    """The certainties that the keys of earlier nudges stand for, if they still hold."""
    facts = (fact_of(key, secrets.space) for key in dict.fromkeys(told))
    return [fact for fact in facts if fact and secrets.implies(fact)]


def _new_facts(secrets: Pool, history: History, told: tuple[str, ...]) -> Iterator[Fact]:
    """The certainties that the player cannot be taken to know, the most useful first."""
    codes, space = secrets.codes, secrets.space
    plain = _plainly_possible(codes, history)
    known, said = plain, Pool(codes, codes.all)
    for earlier in _facts_told(secrets, told):
        known, said = known.where(earlier), said.where(earlier)

    def is_new(fact: Fact) -> bool:
        # Crossing off all but one symbol takes work, even if each crossing is plain.
        by_elimination = _fills_a_slot(fact) and plain.implies(fact)
        return not (said if by_elimination else known).implies(fact)

    untried = "".join(s for s in space.symbols if all(s not in guess for guess, _ in history))
    facts = sorted(secrets.facts(untried), key=lambda fact: (_rank(fact), known.few.count(fact)))
    return filter(is_new, facts)


def _rank(fact: Fact) -> int:
    """Order facts by kind: a lower number for one that is easier to use."""
    if _fills_a_slot(fact) or isinstance(fact, Present | Absent):
        return 0
    return 1 + [SlotIsOneOf, Count, EitherOf, NotBoth, SlotIsNot].index(type(fact))


def _fills_a_slot(fact: Fact) -> bool:
    return isinstance(fact, SlotIsOneOf) and len(fact.symbols) == 1


def _only_rewords_a_clue(fact: Fact) -> bool:
    """Whether a fact that one clue implies says no more than that clue plainly does."""
    if isinstance(fact, Count):
        return len(fact.symbols) == 1
    return not isinstance(fact, SlotIsOneOf)


def _likely(secrets: Pool, everything: Pool, told: tuple[str, ...]) -> Iterator[Likely]:
    """What the clues have made probable, the surest first."""
    space, found = secrets.space, []
    for slot in (*range(space.length), None):
        for symbol in space.symbols:
            fact = Present(symbol) if slot is None else SlotIsOneOf(slot, symbol)
            if secrets.few.count(fact) < len(secrets.few) / 2:
                continue
            share = secrets.count(fact) / len(secrets)
            at_first = everything.few.count(fact) / len(everything.few)
            if max(_LIKELY, at_first + 0.05) <= share < 1:
                found.append((share, Likely(symbol, slot, min(9, round(10 * share)))))
    # Equal chances mostly mean that the clues treat symbols alike, so one speaks for them all.
    spent = {share for share, likely in found if key_of(likely) in told}
    found.sort(key=lambda one: -one[0])
    return (likely for share, likely in found if share not in spent)


def _example(secrets: Pool, told: tuple[str, ...]) -> Iterator[Example]:
    """A code that fits and is a fair guess, unless the one given earlier still fits."""
    codes, choices = secrets.codes, secrets.members
    if not codes.has_every_guess:
        choices = choices[np.isin(choices, codes.guesses)]
    if len(choices) < _FEWEST_FOR_AN_EXAMPLE:
        return
    for key in told:
        kind, _, code = key.partition(":")
        if kind == "example" and secrets.has(code):
            return
    guesses = sample(choices, 32)
    best = guesses[estimate(codes, secrets.members, guesses, 1000).argmin()]
    yield Example(codes.spell(int(best)))


def _plainly_possible(codes: Codes, history: History) -> Pool:
    """The codes left to a player who reads only the clues that speak for themselves."""
    space = codes.space
    banned, needed = [""] * space.length, set()
    for guess, clue in history:
        matches = clue.bulls + clue.cows
        if clue.bulls == 0:
            banned = [symbols + played for symbols, played in zip(banned, guess, strict=True)]
        for symbol in space.symbols:
            if matches == (0 if symbol in guess else space.length):
                banned = [symbols + symbol for symbols in banned]
            elif symbol in guess and matches > space.length - guess.count(symbol):
                needed.add(symbol)
    pool = Pool(codes, codes.avoiding(banned))
    for symbol in needed:
        pool = pool.where(Present(symbol))
    return pool
