"""Choosing between the daily board and the channel's game: the question, and /board's button."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.service.games.orders import Target
from bot.service.games.which_game import WhichGame

from ..boards import controls
from ..kit.language import _
from ..kit.screen import Button, CustomId, Screen, lines
from ..modes import EMBEDS

FOR_CHANNEL, FOR_DAILY = "channel", "daily"
SHOW_RESULT = "result"  # in place of a code, to show the channel's game


def which_game_screen(question: WhichGame) -> Screen:
    """Ask which game a command was for."""
    if question.action != "guess":
        return _is_it_for_here(question)

    def answer(label: str, meant: str, code: str = question.text) -> Button:
        return Button(
            label, _answer(question.here, question.daily, meant, code), ButtonStyle.primary
        )

    here = answer(_(EMBEDS[question.mode].this_game), FOR_CHANNEL)
    daily = answer(_("Daily code"), FOR_DAILY)
    if question.here_ended:
        text = _("The game here has just ended. Is {code} for your daily code?")
        text += "\n-# " + _("From now on, /guess goes to your daily code.")
        buttons = [daily, answer(_("No, show the result"), FOR_DAILY, SHOW_RESULT)]
    elif question.daily_ended:
        text = _("Your daily board is finished. Is {code} for the game in this channel?")
        buttons = [here, controls.back_to_board(question.daily)]
    else:
        text = _("Is {code} for your daily code, or for the game in this channel?")
        text += "\n-# " + _("From now on, /guess goes to the board that you used last.")
        buttons = [daily, here]
    return Screen(text.format(code=f"`{question.text}`"), buttons=[buttons])


def board_screen(board: Board, passed_over: tuple[Target, str] | None) -> Screen:
    """The answer to /board. A daily board has a way to the channel's game that was passed over."""
    screen = EMBEDS[board.rules.mode].screen(board, page=controls.LAST_PAGE)
    if passed_over is None:
        return screen
    here, mode = passed_over
    other = Button(_(EMBEDS[mode].this_game), _answer(here, board.game, FOR_CHANNEL, SHOW_RESULT))
    first, *rest = screen.buttons
    return screen._replace(buttons=[[*first, other], *rest])


def _is_it_for_here(question: WhichGame) -> Screen:
    """Ask before /giveup or /hint, which a daily board lacks, goes to the channel's game."""
    if question.action == "give_up":
        text, style = _("Do you want to give up the game in this channel?"), ButtonStyle.danger
        label = _("Yes, give up")
    else:
        text, style = _("Do you want a hint for the game in this channel?"), ButtonStyle.primary
        label = _("Hint")
    why = _("You used your daily board last, but that has no hints and cannot be given up.")
    yes = Button(label, CustomId(question.action, *question.here, question.text), style)
    return Screen(lines(text, f"-# {why}"), buttons=[[yes, controls.back_to_board(question.daily)]])


def _answer(here: Target, daily: int, meant: str, code: str) -> CustomId:
    return CustomId("meant", *here, f"{daily}.{meant}.{code}")
