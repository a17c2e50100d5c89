"""A guess's grade, and the reason for it, in words."""

from bot.service.coach.evidence import Alike, BrokenClue, Evidence, RareLetters, Untried
from bot.service.coach.grading import Grade, Graded, Reason

from ..codes import Look
from ..kit.language import N_, _

# Each icon has a shape of its own, and none could be taken for a peg.
ICONS = {
    Grade.BEST: "💎",
    Grade.GOOD: "👍",
    Grade.WEAK: "⚠️",
    Grade.WASTED: "❌",
    Grade.CRACKED: "🎉",
}
_NAMES = {
    Grade.BEST: N_("Best"),
    Grade.GOOD: N_("Good"),
    Grade.WEAK: N_("Weak"),
    Grade.WASTED: N_("Wasted"),
    Grade.CRACKED: N_("Cracked"),
}


def label(grade: Grade) -> str:
    """A grade's icon and translated name."""
    return f"{ICONS[grade]}\u00a0{_(_NAMES[grade])}"


def explanation(guess: Graded, look: Look, brief: bool = False) -> str:
    """Say what the player could have seen, why the guess got its grade, and what was better.

    If it is to be `brief`, what a slip's evidence shows goes without saying.
    """
    seen = guess.evidence and _evidence(guess.evidence, look)
    reason = None if brief and seen and guess.is_slip else _reason(guess)
    return " ".join(filter(None, (seen, reason, _advice(guess, look))))


def _evidence(evidence: Evidence, look: Look) -> str:
    match evidence:
        case BrokenClue(clue, _in_place, allowed, kept):
            text = _how_broken(evidence)
            amount, symbols = look.amount(len(kept)), look.symbols_in_text(kept)
            return text.format(clue=clue + 1, n=allowed, amount=amount, symbols=symbols)
        case Alike(codes):
            text = _("These all fit, and it could not tell them apart: {codes}.")
            return text.format(codes=", ".join(f"`{code}`" for code in codes))
        case Untried(symbols):
            text = _("It tried too little that was new, and left {symbols} untried.")
            return text.format(symbols=look.symbols_in_text(symbols))
        case RareLetters(letters):
            text = _("Few words have {symbols}, and commoner letters tell more.")
            return text.format(symbols=look.symbols_in_text(letters))


def _how_broken(broken: BrokenClue) -> str:
    """The sentence that sets a guess against a clue, with its placeholders unfilled."""
    if broken.in_place and broken.kept:
        return _(
            "Clue {clue} has {n} in place, "
            "but this guess keeps {amount} in the same slot: {symbols}."
        )
    if broken.in_place:
        return _("Clue {clue} has {n} in place, but this guess changes every slot.")
    if broken.kept:
        return _("Clue {clue} has {n} right, but this guess keeps {amount} from it: {symbols}.")
    return _("Clue {clue} has {n} right, but this guess keeps nothing from it.")


def _reason(guess: Graded) -> str | None:
    """Why the guess got its grade, where the evidence leaves that to be said."""
    match guess.reason:
        case Reason.LAST_CODE:
            return _("It was the only code left.")
        case Reason.RIGHT_PICK:
            return _("The right pick, with a chance of 1 in {n}.").format(n=guess.step.before)
        case Reason.UNBEATEN if guess.step.exact:
            return _("No guess was better here.")
        case Reason.UNBEATEN:
            return _("I found no better guess here.")
        case Reason.CLOSE:
            return _("Nearly as good as the best guess I found.")
        case Reason.PROBE:
            return _("So it could not win, but it was a good probe: safer than any that could.")
        case Reason.FAIR_PROBE:
            return _("So it could not win, but as a probe it told about as much.")
        case Reason.ALREADY_KNOWN:
            return _("Only one code still fitted.")
        case Reason.NOTHING_NEW:
            return _("So it could not win, and it told nothing new.")
        case Reason.COULD_NOT_WIN:
            return _("So it could not win.")
        case Reason.POOR_PROBE:
            return _("So it could not win, and as a probe it told too little.")
        case Reason.SLOWER if guess.evidence and guess.better:
            return None
        case Reason.SLOWER:
            return _("Another guess sorts the codes left better, so it tends to win sooner.")


def _advice(guess: Graded, look: Look) -> str | None:
    if guess.better is None:
        return None
    if guess.better_fits:
        text = _("Better: {code}")
    elif isinstance(guess.evidence, BrokenClue):
        text = _("A better probe: {code}")
    else:
        text = _("Better, though it cannot win: {code}")
    return text.format(code=look.code_in_text(guess.better))
