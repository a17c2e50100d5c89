"""Choose each next step, and work out which earlier facts it rests on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.core.codes import CodeSpace
from bot.core.scoring import Clue

from .counting import next_count
from .deduction import Deduction, Fact, Says
from .known import Finding, Grid, Known, Row
from .rules import Rule, in_place_known, rest_of_code, right_known, right_needed, rules_for
from .supposing import big_trials, needed, small_trials, suppositions

Clues = Sequence[tuple[str, Clue]]

_PLAIN = right_known, right_needed, in_place_known
_MOST_CLUES = 8  # that are set against each other, which costs the cube of their number
_COMPARED = 12  # ways to suppose, of which the shortest is told
_DEPTHS = range(3)  # clues read under a supposition. More would not make a short sentence


def plain_facts(space: CodeSpace, clues: Clues) -> list[Fact]:
    """What each clue says by itself: nothing is right, everything is, or nothing is in place."""
    blank, facts = Known.blank(grid := Grid(space)), []
    for number, (guess, clue) in enumerate(clues):
        row = grid.row(number, guess, clue)
        plain = [found for rule in _PLAIN for found in rule(row, blank)]
        for found in *plain, *rest_of_code([row], blank):
            facts += grid.facts(found, number)
    return facts


def ruled_out(space: CodeSpace, clues: Clues) -> str:
    """The symbols that some single clue plainly excludes."""
    # Every board asks, and most have no such clue.
    if not (telling := [(guess, clue) for guess, clue in clues if sum(clue) in (0, space.length)]):
        return ""
    blank, out = Known.blank(grid := Grid(space)), 0
    for row in (grid.row(0, *scored) for scored in telling):
        for found in rest_of_code([row], blank) if row.right else right_known(row, blank):
            out |= found.lacks
    return grid.symbols(out & grid.first_row)


def deductions(space: CodeSpace, clues: Clues, told: Sequence[Fact] = ()) -> Iterator[Deduction]:
    """The steps that go beyond the plain facts and those `told`, each building on the last."""
    grid, facts = Grid(space), [*told, *plain_facts(space, clues)]
    rows = [grid.row(number, *clue) for number, clue in enumerate(clues)]
    while not (known := Known.blank(grid).given(facts)).code:
        steps = (
            [explained(rule, found, known, facts, clues) for rule, found in ways]
            for ways in _ways(rows, known, facts)
        )
        if not (easiest := next(filter(None, steps), None)):
            return
        yield (step := min(easiest, key=lambda step: len(step.given) + len(step.supposed)))
        facts = [*step.found, *facts]


def _ways(
    rows: list[Row], known: Known, facts: Sequence[Fact]
) -> Iterator[Iterable[tuple[Rule, Finding]]]:
    """The ways to take a step, in lists that each ask more of a person or tell them less."""

    def applied(rules: Iterable[Rule]) -> Iterator[tuple[Rule, Finding]]:
        return ((rule, found) for rule in rules for found in rule(known))

    settled = known.placed | known.barred
    rows = [row for row in rows if row.cells & ~settled or row.copies & known.doubt]
    rows = rows[-_MOST_CLUES:]
    yield islice(applied(rules_for(known.grid, rows)), 1)
    for depth in _DEPTHS:
        yield islice(applied(suppositions(rows, known, big_trials(rows, known), depth)), _COMPARED)
    yield next_count(rows, known, facts)
    for depth in _DEPTHS:
        yield islice(applied(suppositions(rows, known, small_trials(known), depth)), _COMPARED)


def explained(
    rule: Rule, found: Finding, known: Known, facts: Sequence[Fact], clues: Clues
) -> Deduction:
    """Turn what a rule has found into a step that gives just the facts it cannot do without."""
    grid = known.grid

    def again(given: Sequence[Fact]) -> Finding | None:
        findings = rule(Known.blank(grid).given(given))
        return next((one for one in findings if one.covers(found)), None)

    once = {fact._replace(clue=None): fact for fact in reversed(facts) if not fact.is_of_a_group}
    # Crossed-off slots are dropped first, so that the few facts that say much are the ones to stay.
    spare_first = sorted(once.values(), key=lambda fact: fact.says is not Says.SLOT_IS_NOT)
    given = needed(spare_first, lambda fewer: again(fewer) is not None)
    reason = again(given) or found
    order = "".join(clues[number][0] for number in reason.clues) + grid.space.symbols

    def listed(mask: int) -> str:
        """The mask's symbols in the order of the clues, where the reader looks for them."""
        return "".join(sorted(grid.symbols(mask), key=order.index))

    return Deduction(
        reason.why,
        reason.clues,
        given=tuple(sorted(given, key=_reading_order)),
        found=(found.group,) if found.group else tuple(grid.facts(found)),
        supposed=reason.supposed,
        symbols=listed(reason.symbols),
        dropped=listed(reason.dropped),
        n=reason.n,
        code=known.after(found).code,
    )


def _reading_order(fact: Fact) -> tuple[int, Says, int, str]:
    return -1 if fact.clue is None else fact.clue, fact.says, fact.n, fact.symbols
