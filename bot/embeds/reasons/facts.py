"""Facts about a code, in words: as part of a sentence, or as a line that sums them up."""

from collections.abc import Iterable, Sequence
from functools import reduce

from bot.core.codes import CodeSpace
from bot.solver.reasoning.deduction import Fact, Says
from bot.solver.reasoning.known import Grid, Known

from ..codes import LOOKS, Look
from ..kit.language import _, ngettext


def clauses(facts: Iterable[Fact], look: Look) -> str:
    """Facts as one part of a sentence. Each that is read from a clue names it."""
    alike: dict[Fact, str] = {}
    for fact in facts:
        is_in = fact.says is Says.AT_LEAST and fact.n == 1 and not fact.is_of_a_group
        joins = fact.is_out or is_in or fact.says is Says.SLOT_IS_NOT
        key = fact._replace(symbols="") if joins else fact
        alike[key] = alike.get(key, "") + fact.symbols
    by_clue: dict[int | None, list[str]] = {}
    for fact, symbols in alike.items():
        text = _count(fact) if fact.is_of_a_group else _clause(fact, len(symbols))
        shown = look.symbols_in_text(symbols)
        by_clue.setdefault(fact.clue, []).append(
            text.format(symbols=shown, n=fact.n, slot=fact.n + 1)
        )
    return _joined(
        [
            _joined(some)
            if clue is None
            else _("{facts} (clue {clue})").format(facts=_joined(some), clue=clue + 1)
            for clue, some in by_clue.items()
        ]
    )


def _joined(parts: Sequence[str]) -> str:
    return reduce(lambda a, b: _("{first}, {second}").format(first=a, second=b), parts or [""])


def _clause(fact: Fact, symbols: int) -> str:
    match fact.says, fact.n:
        case Says.SLOT_IS, _slot:
            return _("slot {slot} is {symbols}")
        case Says.SLOT_IS_NOT, _slot:
            return _("slot {slot} is not {symbols}")
        case Says.AT_LEAST, 1:
            return ngettext("{symbols} is in", "{symbols} are in", symbols)
        case Says.AT_LEAST, _times:
            return _("{symbols} is in at least {n} times")
        case _most, 0:
            return ngettext("{symbols} is out", "{symbols} are out", symbols)
        case _most, 1:
            return _("there is no second {symbols}")
    return _("{symbols} is in at most {n} times")


def _count(group: Fact) -> str:
    n = group.n
    if group.says is Says.AT_LEAST:
        return ngettext("at least {n} of {symbols} is in", "at least {n} of {symbols} are in", n)
    if group.says is Says.AT_MOST:
        return ngettext("at most {n} of {symbols} is in", "at most {n} of {symbols} are in", n)
    return ngettext("exactly {n} of {symbols} is in", "exactly {n} of {symbols} are in", n)


def so_far(space: CodeSpace, facts: Iterable[Fact]) -> str:
    """What a player would have on paper: slots that are filled, and symbols in and out."""
    grid, look = Grid(space), LOOKS[space.kind]
    known = Known.blank(grid).given(facts)
    filled = dict(grid.bits(known.placed))
    slots = "".join(filled.get(slot, "?") for slot in range(space.length))
    loose = list(grid.symbols(known.has))
    for symbol in filled.values():
        loose.remove(symbol)
    # Once every symbol is found, that the others are out goes without saying.
    out = grid.symbols(known.lacks & grid.first_row) if known.doubt else ""
    parts = (
        filled and f"`{slots}`",
        loose and _("In: {symbols}").format(symbols=look.symbols("".join(sorted(loose)))),
        out and _("Out: {symbols}").format(symbols=look.symbols(out)),
    )
    return " · ".join(part for part in parts if part)
