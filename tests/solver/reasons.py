"""Check a step of reasoning by brute force, from nothing but what it names."""

from collections.abc import Sequence

from bot.core.codes import CodeSpace
from bot.core.scoring import score
from bot.solver.answers import History
from bot.solver.reasoning.deduction import Deduction, Fact, Says, Why

from .plain import fitting


def holds(fact: Fact, code: str) -> bool:
    """What a fact means, written apart from the solver's own `Fact.holds`."""
    says, symbols, n, _clue = fact
    found = len(set(symbols) & set(code)) if len(symbols) > 1 else code.count(symbols)
    match says:
        case Says.SLOT_IS:
            return code[n] == symbols
        case Says.SLOT_IS_NOT:
            return code[n] != symbols
        case Says.AT_LEAST:
            return found >= n
        case Says.AT_MOST:
            return found <= n
    return found == n


def allowed(space: CodeSpace, clues: History, facts: Sequence[Fact]) -> list[str]:
    codes = fitting(space.chosen_freely(), clues[:1])
    return [
        code
        for code in codes
        if all(holds(fact, code) for fact in facts)
        and all(score(code, guess) == clue for guess, clue in clues[1:])
    ]


def check_step(space: CodeSpace, clues: History, step: Deduction, earlier: Sequence[Fact]) -> None:
    """Fail unless each claim of a reasoned step follows from the part that it says it does."""

    def follows(fact: Fact, numbers: Sequence[int], facts: Sequence[Fact]) -> bool:
        named = tuple(clues[number] for number in numbers)
        return all(holds(fact, code) for code in allowed(space, named, facts))

    for fact in step.given:
        assert fact in earlier if fact.clue is None else follows(fact, [fact.clue], []), step
    for place, fact in enumerate(step.supposed[1:], 1):
        assert follows(fact, [fact.clue], [*step.given, *step.supposed[:place]]), step
    cited = tuple(clues[number] for number in step.clues)
    if step.supposed:
        assert not allowed(space, cited, [*step.given, *step.supposed]), step
        assert has_that_trouble(space, cited, step), step
    else:
        assert quotes_truly(step, cited), step
    read = sorted({*step.clues, *(fact.clue for fact in step.supposed[1:])})
    assert step.found and all(follows(fact, read, step.given) for fact in step.found), step
    if step.code:
        assert allowed(space, (), [*earlier, *step.found]) == [step.code], step


def has_that_trouble(space: CodeSpace, cited: History, step: Deduction) -> bool:
    """Whether every code that the supposition allows is wrong in the way that the step says."""
    codes = allowed(space, (), [*step.given, *step.supposed])
    if not cited:
        return not codes
    ((guess, clue),) = cited
    wrong = {
        Why.TOO_MANY_RIGHT: lambda got: sum(got) > sum(clue),
        Why.TOO_FEW_RIGHT: lambda got: sum(got) < sum(clue),
        Why.TOO_MANY_IN_PLACE: lambda got: got.bulls > clue.bulls,
        Why.TOO_FEW_IN_PLACE: lambda got: got.bulls < clue.bulls,
        Why.TOO_MANY_MISPLACED: lambda got: got.cows > clue.cows,
    }[step.why]
    return all(wrong(score(code, guess)) for code in codes)


def quotes_truly(step: Deduction, cited: History) -> bool:
    """Whether the counts and symbols that its reason gives are those of its clues."""
    guesses, clues = [guess for guess, _ in cited], [clue for _, clue in cited]
    match step.why:
        case Why.RIGHT_NEEDED:
            return sum(clues[0]) == step.n == len(step.symbols)
        case Why.IN_PLACE | Why.IN_PLACE_NEEDED:
            return clues[0].bulls == step.n
        case Why.NONE_MISPLACED:
            return clues[0].cows == 0
        case Why.CLASH:
            return clues[0].cows == clues[1].bulls == 0
        case Why.SWAP:
            is_swap = sorted(guesses[0] + step.symbols) == sorted(guesses[1] + step.dropped)
            return is_swap and bool(step.symbols) and sum(clues[1]) - sum(clues[0]) == step.n
        case Why.MORE_IN_PLACE:
            return clues[0].bulls - clues[1].bulls == step.n
        case Why.ONLY_SLOT | Why.NO_SLOT | Why.ONLY_SYMBOL:
            return not any(clue.bulls for clue in clues)
    return sum(map(sum, clues)) == step.n
