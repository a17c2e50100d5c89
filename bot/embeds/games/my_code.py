"""The form in which a starter sets their own code, and the answers to one that is refused.

Nothing is stored until the game starts, so each id here carries the game that is wished for.
"""

from discord import ButtonStyle

from bot.core.game import FalseFriend
from bot.core.rules import Rules
from bot.service.games.my_code import CodeRefused

from ..boards import controls
from ..kit.language import _
from ..kit.screen import Button, CustomId, Form, Screen
from . import guesses

SENT = {"here": "code_here", "thread": "code_thread"}
"""The action that brings a secret, for that of each button that can ask for one."""
_ASKED = {sent: button for button, sent in SENT.items()}
_BEFORE_CODE = "-"


def secret_form(rules: Rules, button: CustomId) -> Form:
    text = _("The others will try to crack it. It stays hidden until the end.")
    box = controls.code_box(rules.space)
    return Form(_sending(button), _("Your secret code"), (box,), text)


def refused_screen(refused: CodeRefused, typed: str, button: CustomId) -> Screen:
    """Why the game has not started, and a button that opens the form again. It is private."""
    again, cause = Button(_("Set secret"), button, ButtonStyle.primary), refused.cause
    if not isinstance(cause, FalseFriend):
        return Screen(guesses.why_bad(cause, typed), buttons=[[again]])
    yes = _sending(button)._replace(detail=f"{button.detail}{_BEFORE_CODE}{cause.code}")
    return guesses.did_you_mean(refused.rules.space, cause, yes, again)


def asked_for(id: CustomId) -> tuple[CustomId, str]:
    """The button that a secret is sent for, and the code if the id itself confirms one."""
    wished, _mark, code = id.detail.partition(_BEFORE_CODE)
    return id._replace(action=_ASKED[id.action], detail=wished), code


def _sending(button: CustomId) -> CustomId:
    return button._replace(action=SENT[button.action])
