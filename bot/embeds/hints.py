"""A hint, and the questions that come before one."""

from discord import ButtonStyle

from bot.service.hints import Hint
from bot.solver.answers import Advice

from . import controls, phrases
from .codes import LOOKS
from .language import _
from .nudges import nudge_text
from .screen import Accent, Button, CustomId, Screen, lines, paragraphs


def hint_screen(hint: Hint, asker: str) -> Screen:
    board, answer = hint.view.board, hint.answer
    look, buttons = LOOKS[board.rules.space.kind], [controls.guess_button(board)]
    if isinstance(answer, Advice):
        if answer.exact:
            advice = _("A best next guess: {code}")
        else:
            advice = _("The best next guess I found: {code}")
        advice = advice.format(code=look.code_in_text(answer.guess))
    else:
        advice = nudge_text(answer, look)
        more = CustomId("hint", board.game, board.round, "best")
        buttons.append(Button(_("Best move"), more))
    if (me := board.player(board.viewer)) and me.assisted:
        source = _("You are marked as assisted.")
    else:
        source = _("{name} asked.").format(name=phrases.plain(asker))
    title = _("Hint for guess {number}").format(number=hint.guesses + 1)
    text = paragraphs(lines(phrases.codes_left(answer.codes_left), advice), source)
    return Screen("💡 " + title, text, Accent.LIVE, [buttons])


def consent_screen(game: int, round: int, detail: str) -> Screen:
    text = _(
        "A hint marks you as **assisted** on the public board. You will rank after everyone "
        "who solves without one, and be rated as if you had not solved it."
    )
    agree = CustomId("agree", game, round, detail)
    yes = Button(_("Yes, take the hint"), agree, ButtonStyle.primary)
    no = controls.back_to_board(game)
    return Screen("💡 " + _("Take a hint?"), text, Accent.LIVE, [[yes, no]])
