"""A hint, and the questions that come before one."""

from discord import ButtonStyle

from bot.service.coach.hints import Hint
from bot.solver.answers import Advice

from ..boards import controls
from ..codes import LOOKS
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Accent, Button, CustomId, Screen, heading, lines
from .nudges import nudge_text

_BULB = "💡 "
_MOST_NUDGES_SHOWN = 4


def hint_screen(hint: Hint, asker: str, earlier: str = "") -> Screen:
    """Show a nudge or a best guess, with buttons to play on or to ask for more.

    `earlier` is the headline of the hint that this replaces, whose nudges stay in sight.
    """
    board, answer = hint.view.board, hint.answer
    look, guess = LOOKS[board.rules.space.kind], controls.guess_button(board)
    if isinstance(answer, Advice):
        if answer.exact:
            advice = _("A best next guess: {code}")
        else:
            advice = _("The best next guess I found: {code}")
        advice = advice.format(code=look.code_in_text(answer.guess))
        play = CustomId("play", board.game, board.round, answer.guess)
        buttons = [Button(_("Play it"), play, ButtonStyle.success), guess]
    else:
        advice, id = nudge_text(answer, look), CustomId("hint", board.game, board.round)
        again = Button(_("Next hint"), id._replace(detail="next"))
        best = Button(_("Best move"), id._replace(detail="best"))
        buttons = [guess, again, best] if answer.key else [guess, best]
    if (me := board.player(board.viewer)) and me.assisted:
        source = _("You are marked as assisted.")
    else:
        source = _("{name} asked.").format(name=phrases.plain(asker))
    title = heading(_("Hint for guess {number}").format(number=hint.guesses + 1))
    text = lines(title, phrases.codes_left(answer.codes_left), source)
    said = [*earlier.split(_BULB)[1:], advice][-_MOST_NUDGES_SHOWN:]
    return Screen(lines(*(_BULB + one.strip() for one in said)), text, Accent.LIVE, [buttons])


def consent_screen(game: int, round: int, best: bool) -> Screen:
    """Ask whether to take a hint that marks the player as assisted."""
    text = _(
        "A hint marks you as **assisted** on the public board. You will rank after everyone "
        "who solves without one, and be rated as if you had not solved it."
    )
    return _question(text, CustomId("agree", game, round, "best" if best else ""))


def spoiler_screen(game: int, round: int) -> Screen:
    """Ask whether to take a hint that would show the secret to the whole channel."""
    text = _("Only one code is left, so this hint would show the secret to the whole channel.")
    return _question(text, CustomId("agree", game, round, "best"))


def _question(text: str, agree: CustomId) -> Screen:
    yes = Button(_("Yes, take the hint"), agree, ButtonStyle.primary)
    buttons = [yes, controls.back_to_board(agree.game)]
    return Screen(lines(heading(_BULB + _("Take a hint?")), text), buttons=[buttons])
