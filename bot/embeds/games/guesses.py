"""Typing a guess: its form and, if it was not played, why not and how to go on from there."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.codes.words import may_repeat
from bot.core.game import Repeated
from bot.service.games.guessing import Meant, WhichGame
from bot.service.games.play import CodeRefused, FalseFriend

from ..boards import controls, rows
from ..codes import LOOKS
from ..codes.base import Quote
from ..kit import phrases
from ..kit.language import N_, _
from ..kit.screen import Button, CustomId, Form, Screen, lines, paragraphs
from ..modes import EMBEDS
from .keypad import sent_screen

SHOW_RESULT = "result"  # in place of a code, for the game that has ended


def guess_form(board: Board, viewer: int, draft: str = "") -> Form:
    """It covers the board, so it has the clues too, and their legend for a newcomer."""
    space, moves = board.rules.space, board.rows_of(viewer)
    newcomer = moves and all(move.player != viewer for move in moves)
    legend = LOOKS[space.kind].wording(space).legend if newcomer else None
    most = rows.ROWS_A_PAGE - (rows.FOR_A_NOTE if legend else 0)
    clues = paragraphs(EMBEDS[board.rules.mode].known(board, moves, most), legend)
    form = controls.code_form(board, "guess_form", N_("Your guess"))
    return form._replace(text=clues, draft=draft)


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
    quote: Quote = phrases.plain
    if not may_repeat(typed):
        typed, quote = "", lambda _text, _width: "…"
    text = lines(
        look.cause(cause, quote),
        _("You typed: {text}").format(text=phrases.plain(typed)) if typed.strip() else None,
        look.wording(cause.space).description,
        _("That cost nothing. A valid code: {example}").format(example=example),
    )
    return Screen(text, buttons=[[embeds.try_again(board, typed)]])


def false_friend_screen(question: FalseFriend) -> Screen:
    board = question.view.board
    look = LOOKS[board.rules.space.kind]
    text = _("The letters here are English: {letter} is {read}. For {meant}, type {other}.")
    text = text.format(
        letter=question.read,
        read=look.symbol(question.read),
        meant=look.symbol(question.meant),
        other=question.meant,
    )
    ask = _("Did you mean {code}?").format(code=look.code_in_text(question.code))
    id = CustomId("as_typed", board.game, board.round, f"{question.action}.{question.code}")
    yes = Button(_("Yes, use it"), id, ButtonStyle.success)
    other = EMBEDS[board.rules.mode].try_again(board, "")._replace(style=ButtonStyle.secondary)
    free = "-# " + _("That cost nothing. Say yes, and I will not ask again in this game.")
    return Screen(lines(text, ask, free), buttons=[[yes, other._replace(label=_("No, change it"))]])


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
