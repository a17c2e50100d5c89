"""A step towards a puzzle's answer, in words: a sentence of why, and one of what follows."""

from bot.solver.locks.steps import LockStep, Why

from ..codes import Look
from ..kit.language import _, ngettext

_OPEN_SLOT = "❔"


def step_text(step: LockStep, look: Look) -> str:
    def listed(symbols: str) -> str:
        # Code spans tell a digit of the code from the counts and clue numbers around it.
        return ", ".join(look.pictures(s) + s if look.emoji else look.code(s) for s in symbols)

    def slots(pattern: str) -> str:
        pictures = "".join(look.emoji.get(symbol, _OPEN_SLOT) for symbol in pattern)
        return f"\n{pictures} `{pattern}`" if look.emoji else look.code(pattern)

    numbers = [clue + 1 for clue in step.clues]
    text = _reason(step) if step.why is Why.SEVERAL_FIT else f"{_reason(step)} {_result(step)}"
    return text.format(
        **dict(zip(("clue", "other"), numbers, strict=False)),
        clues=", ".join(map(str, numbers)),
        n=step.count or len(step.symbols),
        slot=step.count + 1,
        times=len(step.present),
        symbols=listed(step.symbols),
        present=listed(step.present),
        absent=listed(step.absent),
        capped=listed(step.capped),
        pattern=slots(step.pattern or step.barred),
        code=look.code_in_text(step.answer),
    )


def _reason(step: LockStep) -> str:
    """The sentence that says why a step holds, with its placeholders unfilled."""
    n, clues = len(step.symbols), len(step.clues)
    match step.why:
        case Why.RIGHT_KNOWN if not n:
            return _("Clue {clue} has nothing right.")
        case Why.RIGHT_KNOWN:
            return _("Clue {clue} has {n} right, already known to be {symbols}.")
        case Why.RIGHT_NEEDED:
            return _("Clue {clue} has {n} right, which can only be {symbols}.")
        case Why.REST_TOO_FEW:
            return _("Clue {clue} has {n} right, and cannot reach that without {symbols}.")
        case Why.ONE_IN_DOUBT:
            return _("Clue {clue} has {n} right, and only {symbols} is still in doubt there.")
        case Why.IN_PLACE_KNOWN if not n:
            return _("Clue {clue} has nothing in place.")
        case Why.IN_PLACE_KNOWN:
            return _("Clue {clue} has {n} in place, already known to be {symbols}.")
        case Why.IN_PLACE_NEEDED:
            return _("Clue {clue} has {n} in place, which can only be {symbols}.")
        case Why.NONE_MISPLACED:
            return _("The code has {symbols}, and clue {clue} has nothing misplaced.")
        case Why.CLASH:
            return _(
                "{symbols} cannot be both in place in clue {clue} and misplaced in clue {other}."
            )
        case Why.MORE_RIGHT:
            return _(
                "Clue {clue} has {n} more right than clue {other}, "
                "and only {symbols} can make the difference."
            )
        case Why.WHOLE_CODE:
            return _(
                "Clues {clue} and {other} share nothing that can be right, "
                "and their {n} right make up the whole code."
            )
        case Why.MORE_IN_PLACE:
            return _(
                "Clue {clue} has {n} more in place than clue {other}, "
                "and only {symbols} can make the difference."
            )
        case Why.ONLY_SLOT if clues:
            return ngettext(
                "Clue {clues} has nothing in place, which leaves no choice of slot for {symbols}.",
                "Clues {clues} have nothing in place, "
                "which leaves no choice of slot for {symbols}.",
                clues,
            )
        case Why.ONLY_SLOT:
            return _("There is nowhere else left for {symbols}.")
        case Why.NO_SLOT:
            return ngettext(
                "Clue {clues} has nothing in place, which leaves no slot for {symbols}.",
                "Clues {clues} have nothing in place, which leaves no slot for {symbols}.",
                clues,
            )
        case Why.ONLY_SYMBOL if clues:
            return ngettext(
                "Clue {clues} has nothing in place, which leaves only {symbols} for slot {slot}.",
                "Clues {clues} have nothing in place, which leaves only {symbols} for slot {slot}.",
                clues,
            )
        case Why.ONLY_SYMBOL:
            return _("Only {symbols} is left for slot {slot}.")
        case Why.ONLY_WORD:
            return _("Only one word fits both {pattern} and the steps above.")
        case Why.ONLY_FIT:
            return _("From here it takes trial and error: only one answer fits every clue.")
        case Why.SEVERAL_FIT:
            return _("More than one answer now fits every clue, such as {code}.")


def _result(step: LockStep) -> str:
    """The sentence that says what follows from a step, with its placeholders unfilled."""
    if step.answer:
        return _("So the code is {code}.")
    if step.pattern:
        return _("That gives {pattern}.")
    if step.barred:
        return _("So none of these is in its slot: {pattern}.")
    if step.present and step.capped:
        return ngettext(
            "So {symbols} is in the code exactly {times} time.",
            "So {symbols} is in the code exactly {times} times.",
            len(step.present),
        )
    if step.present and step.absent:
        return _("So the code has {present}, and what only clue {other} has is out: {absent}.")
    if step.present:
        return _("So the code has {present}.")
    if step.absent and step.capped:
        return _("So the code has no {absent}, and no more of {capped}.")
    if step.capped:
        return _("So the code has no more of {capped}.")
    return ngettext("So {absent} is out.", "So {absent} are out.", len(step.absent))
