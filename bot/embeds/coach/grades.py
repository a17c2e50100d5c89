"""A guess's grade, and the reason for it, in words."""

from bot.service.coach.grading import Grade, Graded, Reason

from ..codes import Look
from ..kit.language import N_, _, ngettext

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


def explanation(guess: Graded, look: Look) -> str:
    """Say why a guess got its grade, and name a better guess if there is one to recommend."""
    step = guess.step
    clue = None if step.ruled_out_by is None else step.ruled_out_by + 1
    match guess.reason:
        case Reason.LAST_CODE:
            return _("It was the only code left.")
        case Reason.RIGHT_PICK:
            return _("The right pick, with a chance of 1 in {n}.").format(n=step.before)
        case Reason.UNBEATEN if step.exact:
            return _("No guess was better here.")
        case Reason.UNBEATEN:
            return _("I found no better guess here.")
        case Reason.CLOSE:
            return _("Nearly as good as the best guess I found.")
        case Reason.PROBE:
            text = _(
                "A good probe: clue {clue} meant it could not win, but it was sure to cut the "
                "codes left from {before} to {worst} or fewer."
            )
            return text.format(clue=clue, before=step.before, worst=step.worst)
        case Reason.FAIR_PROBE:
            text = _(
                "Clue {clue} meant it could not win, but as a probe it told about as much as a "
                "code that could."
            )
            return text.format(clue=clue)
        case Reason.ALREADY_KNOWN:
            text = _("Only one code was left, and this one did not fit clue {clue}.")
            return text.format(clue=clue)
        case Reason.NOTHING_NEW:
            text = _("It did not fit clue {clue}, and its own clue could tell nothing new.")
            cause = text.format(clue=clue)
        case Reason.TOO_RARE:
            cause = _("It fits the clues, but my secrets are common words in their base form.")
        case Reason.RISKY:
            text = ngettext(
                "It risked leaving {n} code; a better guess leaves {best} at most.",
                "It risked leaving {n} codes; a better guess leaves {best} at most.",
                step.worst,
            )
            cause = text.format(n=step.worst, best=step.best_worst)
        case Reason.COULD_NOT_WIN:
            text = _("Clue {clue} ruled it out, and here a guess that could win was worth more.")
            cause = text.format(clue=clue)
        case Reason.SLOWER:
            cause = _("Another guess sorts the codes left better, so it tends to win sooner.")
    if guess.better is None:
        return cause
    if step.best_fits:
        advice = _("Better: {code}")
    else:
        advice = _("Better, as a probe that cannot win but tells more: {code}")
    return f"{cause} {advice.format(code=look.code_in_text(guess.better))}"
