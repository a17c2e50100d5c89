"""Suppose one thing, read a clue or two in its light, and find that a count goes wrong."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from .deduction import Fact, Says, Why
from .known import Finding, Known, Row
from .rules import Findings, Rule, in_place_known, rules_of_one_clue

_MOST_TO_FOLLOW = 3  # facts in one supposition, besides symbols that are out
_OPPOSITE = {
    Says.AT_LEAST: "lacks",
    Says.AT_MOST: "has",
    Says.SLOT_IS: "barred",
    Says.SLOT_IS_NOT: "placed",
}


def suppositions(
    rows: Sequence[Row], known: Known, trials: list[Fact], depth: int
) -> Iterator[Rule]:
    """The rules that refute one of the `trials` by reading `depth` clues on the way."""
    readings = rules_of_one_clue(known.grid, rows) + [partial(in_place_known, r) for r in rows]

    def follow(trial: Fact, so_far: Known, path: tuple[Rule, ...]) -> Iterator[Rule]:
        if len(path) == depth:
            for trouble in _troubles(rows, so_far):
                yield partial(_refute, trial, path, rows, trouble)
            return
        for rule in readings:
            if found := next(rule(so_far), None):
                yield from follow(trial, so_far.after(found), (*path, rule))

    for trial in trials:
        yield from follow(trial, known.given([trial]), ())


def big_trials(rows: Sequence[Row], known: Known) -> list[Fact]:
    """What is worth supposing because its opposite puts a symbol in, out or in its slot."""
    grid, tried, bulls = known.grid, 0, 0
    for row in rows:
        tried, bulls = tried | row.copies, bulls | (row.cells if row.in_place else 0)
    # Of the 26 letters, those that nobody has tried are too many to go through.
    copies = known.next_copies & (grid.all if grid.space.any_arrangement else tried)
    return grid.facts(Known(grid, copies, copies, 0, bulls & ~(known.placed | known.barred)))


def small_trials(known: Known) -> list[Fact]:
    """What is worth supposing only to cross a slot off: where a symbol that is in may stand."""
    cells = sum(known.grid.columns_in(known.has)) & ~(known.placed | known.barred)
    return known.grid.facts(Known(known.grid, 0, 0, cells, 0))


def needed(facts: Sequence[Fact], are_enough: Callable[[list[Fact]], bool]) -> tuple[Fact, ...]:
    """The facts without each one that can be spared, trying the first ones first."""
    kept = list(facts)
    for fact in facts:
        if are_enough(fewer := [other for other in kept if other != fact]):
            kept = fewer
    return tuple(kept)


def _refute(
    trial: Fact, path: tuple[Rule, ...], rows: Sequence[Row], trouble: Finding, known: Known
) -> Findings:
    """Find the opposite of `trial`, if these readings lead from it to this trouble."""

    def follow(shown: Container[Fact] | None = None) -> list[Fact]:
        """The facts on the way to the trouble, using only those `shown`. Empty if it is missed."""
        facts = [trial]
        for rule in path:
            if found := next(rule(known.given(facts)), None):
                read = known.grid.facts(found, found.clues[0])
                facts += [fact for fact in read if shown is None or fact in shown]
        return facts if trouble in _troubles(rows, known.given(facts)) else []

    if facts := follow():
        supposed = follow(needed(facts[1:], lambda fewer: bool(follow(fewer))))
        opposite: dict[str, Any] = {_OPPOSITE[trial.says]: known.grid.bit(trial)}
        fills = known.has.bit_count() < known.given(supposed).has.bit_count() == known.grid.length
        if sum(not fact.is_out for fact in supposed[1:]) <= _MOST_TO_FOLLOW:
            n = known.grid.length if fills else 0
            yield replace(trouble, n=n, supposed=tuple(supposed), **opposite)


def _troubles(rows: Sequence[Row], known: Known) -> Iterator[Finding]:
    """Each count, of a clue or of the code, that could not be as it is if all this were so."""
    grid = known.grid
    for row in rows:
        if (row.copies & known.has).bit_count() > row.right:
            yield Finding(Why.TOO_MANY_RIGHT, (row.number,))
        if (row.copies & ~known.lacks).bit_count() < row.right:
            yield Finding(Why.TOO_FEW_RIGHT, (row.number,))
        if (row.cells & known.placed).bit_count() > row.in_place:
            yield Finding(Why.TOO_MANY_IN_PLACE, (row.number,))
        if (row.cells & ~known.barred).bit_count() < row.in_place:
            yield Finding(Why.TOO_FEW_IN_PLACE, (row.number,))
        if (right := row.copies & known.has).bit_count() > row.misplaced:
            astray = right & ~sum(grid.columns_in(row.cells & ~known.barred))
            if astray.bit_count() > row.misplaced:
                yield Finding(Why.TOO_MANY_MISPLACED, (row.number,))
    if known.has.bit_count() > grid.length:
        yield Finding(Why.TOO_MANY_SYMBOLS)
    if (grid.all & ~known.lacks).bit_count() < grid.length:
        yield Finding(Why.TOO_FEW_SYMBOLS)
