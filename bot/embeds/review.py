"""A review of a finished board."""

from textwrap import indent

from bot.core.codes import CodeSpace
from bot.core.game import COMPUTER, Move
from bot.core.scoring import Clue
from bot.service.review import Reviewed
from bot.solver.answers import Review, Step

from . import phrases
from .codes import LOOKS
from .language import _, ngettext
from .screen import Accent, Button, CustomId, Screen, lines, page_buttons, paragraphs

STEPS_A_PAGE = 8


def review_screen(reviewed: Reviewed, page: int) -> Screen:
    board, player, round, rounds, review, computer, outdated = reviewed
    space = board.rules.space
    pages = -(-len(review.steps) // STEPS_A_PAGE)
    page = min(page, pages - 1)
    numbered = list(enumerate(review.steps, 1))[page * STEPS_A_PAGE :][:STEPS_A_PAGE]
    whose = [f"**{phrases.name(player)}**"] if player else [_("The shared board")]
    if board.rules.rounds > 1:
        whose.append(_("Round {number}").format(number=round))
    heading = ngettext(
        "🤖 **The computer** would have taken {n} guess:",
        "🤖 **The computer** would have taken {n} guesses:",
        len(computer),
    )
    rows = (_row(space, n, *move) for n, move in enumerate(computer, 1))
    text = paragraphs(
        lines(
            _("This is the previous game: the live one can be reviewed once it has ended.")
            if outdated
            else None,
            " · ".join(whose),
        ),
        *(_step(number, step, space) for number, step in numbered),
        lines(_skill(review), _luck(review)),
        lines(heading.format(n=len(computer)), *rows),
    )
    footer = lines(
        _("Guesses lost are an average over the codes that were still possible."),
        None if review.exact else _("≈ marks an estimate: the full search was too long."),
    )
    id = CustomId("review_page", board.game, round, f"{player.id if player else 0}.")
    paging = page_buttons(id, page, pages)
    label = _("Round {number}")
    others = [Button(label.format(number=n), id._replace(round=n)) for n in rounds if n != round]
    solved = review.steps[-1].clue.bulls == space.length
    accent = Accent.WON if solved else Accent.LOST
    return Screen("🔍 " + _("Review"), text, accent, [paging, others[:3], others[3:]], footer)


def _row(space: CodeSpace, number: int, code: str, clue: Clue) -> str:
    return LOOKS[space.kind].rows(space, [(number, Move(COMPUTER, code, *clue, 1, 0))])


def _amount(guesses: float, exact: bool) -> str:
    return ("" if exact else "≈") + (f"{guesses:.2f}" if guesses >= 0.005 else "<0.01")


def _step(number: int, step: Step, space: CodeSpace) -> str:
    look = LOOKS[space.kind]
    narrowed = _("Codes left: {before} → {after}").format(before=step.before, after=step.after)
    if step.best == step.guess and step.before == 1:
        verdict = _("✅ The only code left")
    elif step.best == step.guess:
        verdict = _("✅ A best guess") + ("" if step.exact else " (≈)")
    else:
        if step.clue.bulls == space.length:
            text = _("A lucky pick: on average, {code} saves {guesses} guesses.")
        else:
            text = _("Lost {guesses} guesses. Best: {code}")
        loss = _amount(step.loss, step.exact)
        verdict = text.format(guesses=loss, code=look.code_in_text(step.best))
    impossible = None
    if step.ruled_out_by is not None:
        impossible = _("Could not be the code: clue {number} ruled it out.")
        impossible = impossible.format(number=step.ruled_out_by + 1)
    row = _row(space, number, step.guess, step.clue)
    if step.clue.bulls == space.length:
        row += " 🎉"
    return lines(row, indent(lines(narrowed, verdict, impossible), "> "))


def _skill(review: Review) -> str:
    if review.loss == 0:
        text = _("🧠 **Skill: flawless.** No choice could have been better.")
        return text if review.exact else text + " (≈)"
    if review.loss < 0.3:
        text = _("🧠 **Skill: sharp.** The choices cost just {guesses} guesses against best play.")
    elif review.loss < 1.2:
        text = _("🧠 **Skill: solid.** The choices cost {guesses} guesses against best play.")
    else:
        text = _(
            "🧠 **Skill: room to grow.** The choices cost {guesses} guesses against best play. "
            "Try guesses that fit every clue so far."
        )
    return text.format(guesses=_amount(review.loss, review.exact))


def _luck(review: Review) -> str:
    if review.luck >= 0.25:
        text = _("🍀 **Luck: good.** Kind clues saved {guesses} guesses.")
    elif review.luck <= -0.25:
        text = _("🌧️ **Luck: bad.** Unkind clues cost {guesses} guesses.")
    else:
        return _("🎲 **Luck: average.** The clues were as helpful as usual.")
    return text.format(guesses=_amount(abs(review.luck), review.exact))
