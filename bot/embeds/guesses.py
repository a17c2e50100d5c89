"""A guess that was not played: what was typed, why not, and how to go on from there."""

from discord import ButtonStyle

from bot.core.game import Repeated
from bot.service.guessing import Meant, WhichGame
from bot.service.play import CodeRefused

from . import controls, phrases
from .codes import LOOKS
from .keypad import sent_screen
from .language import _
from .modes import EMBEDS
from .screen import Button, CustomId, Screen, lines

SHOW_RESULT = "result"  # in place of a code, for the game that has ended


def code_refused_screen(refused: CodeRefused) -> Screen:
    board, cause, typed = refused.view.board, refused.cause, refused.order.text
    embeds = EMBEDS[board.rules.mode]
    if isinstance(cause, Repeated):
        move = board.rows_of(board.viewer)[cause.number - 1]
        note = _("That was already guess {number}, so it cost nothing.").format(number=cause.number)
        draw = sent_screen if refused.order.keypad else embeds.screen
        return draw(board, note, move=move)._replace(replaces=True)
    look = LOOKS[cause.space.kind]
    example = look.code_in_text(cause.space.example)
    text = lines(
        look.cause(cause, phrases.plain),
        _("You typed: {text}").format(text=phrases.plain(typed[:200])) if typed.strip() else None,
        look.wording(cause.space).description,
        _("That cost nothing. A valid code: {example}").format(example=example),
    )
    return Screen(text, buttons=[[embeds.try_again(board, typed)]])


def which_game_screen(question: WhichGame) -> Screen:
    def answer(label: str, meant: Meant, code: str = question.code) -> Button:
        detail = f"{question.daily}.{meant}.{code}"
        return Button(label, CustomId("meant", *question.here, detail), ButtonStyle.primary)

    here = answer(_(EMBEDS[question.mode].this_game), Meant.CHANNEL)
    if question.here_ended:
        text = _("The game here has just ended. Is {code} for your daily code?")
        text += "\n-# " + _("From now on, /guess goes to your daily code.")
        daily = answer(_("Daily code"), Meant.DAILY_NOW)
        buttons = [daily, answer(_("No, show the result"), Meant.DAILY_NOW, SHOW_RESULT)]
    elif question.daily_ended:
        text = _("Your daily board is finished. Is {code} for the game in this channel?")
        buttons = [here, controls.back_to_board(question.daily)]
    else:
        text = _("Is {code} for your daily code, or for the game in this channel?")
        text += "\n-# " + _("I ask only once a game.")
        buttons = [answer(_("Daily code"), Meant.DAILY), here]
    return Screen(text.format(code=f"`{question.code}`"), buttons=[buttons])
