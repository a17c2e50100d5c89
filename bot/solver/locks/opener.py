"""Reason from a lock's clues to its answer, in as few steps as come easily."""

from collections.abc import Sequence

from bot.core.codes import CodeSpace

from ..answers import History
from .codes import sets_of
from .notes import Finding, Grid, Notes
from .rules import Rule, rules_for
from .steps import BLANK, LockStep, Why


def open_lock(space: CodeSpace, clues: History) -> tuple[LockStep, ...]:
    """The steps from the clues to the answer, which the last one names. Empty if no code fits."""
    sets = sets_of(space)
    codes = sets.possible(clues)
    if not codes:
        return ()
    grid = Grid(space)
    notes, steps = Notes.blank(grid), []
    for found in findings(grid, clues)[0]:
        notes = notes.after(found)
        steps.append(_step(found, notes, clues))
    if notes.is_complete:
        return tuple(steps)
    answer = next(filter(space.may_suggest, sets.spell(codes)), None) or next(sets.spell(codes))
    if is_open(notes):
        return *steps, LockStep(Why.ONLY_WORD, pattern=grid.pattern(notes.placed), answer=answer)
    why = Why.ONLY_FIT if codes.bit_count() == 1 else Why.SEVERAL_FIT
    return *steps, LockStep(why, answer=answer)


def is_open(notes: Notes) -> bool:
    """Whether the notes give the code or, for a word, most of it and no other word."""
    grid = notes.grid
    if grid.space.any_arrangement or notes.is_complete:
        return notes.is_complete
    if 2 * notes.has.bit_count() <= grid.length or notes.placed.bit_count() < 2:
        return False
    sets = sets_of(grid.space)
    words = sets.all
    for slot, letter in grid.bits(notes.placed):
        words &= sets.at[slot][letter]
    for _, letter in grid.bits(notes.has):
        words &= sets.times[letter][1]
    for slot, letter in grid.bits(notes.barred):
        words &= ~sets.at[slot][letter]
    return words.bit_count() == 1


def findings(grid: Grid, clues: History) -> tuple[list[Finding], Notes]:
    """Take the easiest step until the lock is open, then drop each one that it can do without."""
    rules = rules_for(grid, [grid.row(number, *clue) for number, clue in enumerate(clues)])
    trail, used = [Notes.blank(grid)], []
    while not is_open(notes := trail[-1]):
        for rule in rules:
            if found := rule(notes):
                trail.append(notes.after(found))
                used.append(rule)
                break
        else:
            return _replay(used, trail[0])
    for place in reversed(range(len(used))):
        if is_open(_replay(used[place + 1 :], trail[place])[1]):
            del used[place]
    return _replay(used, trail[0])


def _replay(rules: Sequence[Rule], notes: Notes) -> tuple[list[Finding], Notes]:
    """Apply each rule once, in order, and return the findings and the notes that they lead to."""
    made = []
    for rule in rules:
        if found := rule(notes):
            made.append(found)
            notes = notes.after(found)
    return made, notes


def _step(found: Finding, after: Notes, clues: History) -> LockStep:
    """Turn a finding's masks into a step that lists symbols, for a player to read."""
    grid = after.grid
    order = "".join(clues[number][0] for number in found.clues) + grid.space.symbols

    def listed(mask: int) -> str:
        """The mask's symbols in the order of the clues, where the reader looks for them."""
        return "".join(sorted((symbol for _, symbol in grid.bits(mask)), key=order.index))

    gained = sum(grid.columns_in(found.has))
    pattern = grid.pattern(after.placed) if found.placed else ""
    return LockStep(
        found.why,
        found.clues,
        listed(found.cited),
        found.count,
        present=listed(after.has & gained),
        absent=listed(found.lacks & grid.first_row),
        capped=listed(found.lacks & after.next_copies & ~grid.first_row),
        barred=grid.pattern(found.barred) if found.barred else "",
        pattern=pattern,
        answer="" if BLANK in pattern else pattern,
    )
