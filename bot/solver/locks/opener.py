"""Reason from a lock's clues to its answer, in as few steps as come easily."""

from collections.abc import Iterable, Sequence

from bot import dictionary
from bot.core.codes import CodeSpace
from bot.core.codes.words import Words

from ..answers import Contradiction, History
from ..bulk import codes_of
from ..reasoning.chain import deductions, explained
from ..reasoning.deduction import Deduction, Fact, Why
from ..reasoning.known import Grid, Known
from ..reasoning.rules import Rule, rules_for


def open_lock(space: CodeSpace, clues: History) -> tuple[Deduction, ...]:
    """The steps from the clues to the answer, which the last one names. Empty if no code fits."""
    codes = codes_of(space.chosen_freely(), clues)
    try:
        fitting = [*map(codes.spell, codes.possible(clues))]
    except Contradiction:
        return ()
    known, steps, facts = Known.blank(Grid(space)), list[Deduction](), list[Fact]()
    for rule in shortest_way(known.grid, clues)[0]:
        steps.append(explained(rule, next(rule(known)), known, facts, clues))
        facts, known = [*facts, *steps[-1].found], known.given(steps[-1].found)
    # The maker looks for locks that need no supposing, but may not find one.
    harder = (step for step in deductions(space, clues, facts) if not step.found[0].is_of_a_group)
    while not is_open(known) and (step := next(harder, None)):
        steps, known = [*steps, step], known.given(step.found)
    if known.code:
        return tuple(steps)
    answer = next(filter(space.may_suggest, fitting), fitting[0])
    unique = Why.ONLY_WORD if is_open(known) else Why.EVERY_CODE
    return *steps, Deduction(unique if len(fitting) == 1 else Why.SEVERAL_FIT, code=answer)


def is_open(known: Known) -> bool:
    """Whether what is known gives the code or, for a word, most of it and no other word."""
    grid, space = known.grid, known.grid.space
    if known.code or not isinstance(space, Words):
        return bool(known.code)
    if 2 * known.has.bit_count() <= grid.length or known.placed.bit_count() < 2:
        return False
    words: Iterable[str] = dictionary.words(grid.length)
    for slot, letter in grid.bits(known.placed):
        words = [word for word in words if word[slot] == letter]
    facts = grid.facts(known)
    return sum(all(fact.holds(word) for fact in facts) for word in words) == 1


def shortest_way(grid: Grid, clues: History) -> tuple[list[Rule], Known]:
    """Take the easiest step until the lock is open, then drop each one that it can do without."""
    rules = rules_for(grid, [grid.row(number, *clue) for number, clue in enumerate(clues)])
    trail, used = [Known.blank(grid)], list[Rule]()
    while not is_open(known := trail[-1]):
        if (step := next(((rule, f) for rule in rules for f in rule(known)), None)) is None:
            return used, known
        trail.append(known.after(step[1]))
        used.append(step[0])
    for place in reversed(range(len(used))):
        if is_open(_replay(used[place + 1 :], trail[place])[1]):
            del used[place]
    return _replay(used, trail[0])


def _replay(rules: Sequence[Rule], known: Known) -> tuple[list[Rule], Known]:
    """Apply each rule once, in order, and return those that found something, and where they led."""
    used = []
    for rule in rules:
        if found := next(rule(known), None):
            used.append(rule)
            known = known.after(found)
    return used, known
