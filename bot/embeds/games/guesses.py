"""Typing a guess: its form and, if it was not played, why not and how to go on from there."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.codes import CodeSpace
from bot.core.codes.space import BadCode
from bot.core.codes.words import may_repeat
from bot.core.game import FalseFriend
from bot.service.games.play import Refused

from ..boards import controls, rows
from ..codes import LOOKS
from ..codes.base import Quote
from ..kit import phrases
from ..kit.language import N_, _
from ..kit.screen import Button, CustomId, Form, Screen, lines, paragraphs
from ..modes import EMBEDS
from .keypad import keypad_screen, sent_screen
from .notes import notes_box


class RefusedOnKeypad(Refused):
    """A key was refused. The answer replaces the keypad, and has the keys if they are of use."""

    notes: str = ""


def guess_form(board: Board, viewer: int, draft: str = "", notes: str = "") -> Form:
    """The form for a guess. It hides the board, so it has the clues, and a newcomer's legend."""
    space, moves = board.rules.space, board.rows_of(viewer)
    newcomer = moves and all(move.player != viewer for move in moves)
    legend = LOOKS[space.kind].wording(space).legend if newcomer else None
    most = rows.ROWS_A_PAGE - (rows.FOR_A_NOTE if legend else 0)
    clues = paragraphs(EMBEDS[board.rules.mode].known(board, moves, most), legend)
    form = controls.code_form(board, "guess_form", N_("Your guess"))
    code = form.boxes[0]._replace(text=draft, required=False)  # notes can be sent alone
    return form._replace(text=clues, boxes=(code, notes_box(notes)))


def repeated_screen(refused: Refused, number: int) -> Screen:
    """The board again, headed by the clue that this code got as guess `number`."""
    board = refused.board
    move = board.rows_of(board.viewer)[number - 1]
    note = _("That was already guess {number}, so it cost nothing.").format(number=number)
    if isinstance(refused, RefusedOnKeypad):
        return sent_screen(board, note, move, refused.notes)
    return EMBEDS[board.rules.mode].screen(board, note, move=move)._replace(replaces=True)


def bad_code_screen(refused: Refused, cause: BadCode) -> Screen:
    """What is wrong with a typed code, and a button to try again."""
    board, typed = refused.board, refused.order.text
    if isinstance(refused, RefusedOnKeypad):
        look = LOOKS[cause.space.kind]
        why = look.cause(cause, phrases.plain) if typed else _("Tap the colours, then **Send**.")
        return keypad_screen(board, typed, why, refused.notes)
    again = EMBEDS[board.rules.mode].try_again(board, typed if may_repeat(typed) else "")
    return Screen(why_bad(cause, typed), buttons=[[again]])


def why_bad(cause: BadCode, typed: str) -> str:
    """What is wrong with a typed code, and what a right one looks like."""
    look = LOOKS[cause.space.kind]
    example = look.code_in_text(cause.space.example)
    quote: Quote = phrases.plain
    if not may_repeat(typed):
        typed, quote = "", lambda _text, _width: "…"
    return lines(
        look.cause(cause, quote),
        _("You typed: {text}").format(text=phrases.plain(typed)) if typed.strip() else None,
        look.wording(cause.space).description,
        _("That cost nothing. A valid code: {example}").format(example=example),
    )


def false_friend_screen(refused: Refused, question: FalseFriend) -> Screen:
    """Ask about a colour's initial in a game, which remembers a yes."""
    board = refused.board
    yes = CustomId("as_typed", board.game, board.round, f"{refused.order.action}.{question.code}")
    again = EMBEDS[board.rules.mode].try_again(board, "")
    screen = did_you_mean(board.rules.space, question, yes, again)
    free = "-# " + _("That cost nothing. Say yes, and I will not ask again in this game.")
    return screen._replace(headline=lines(screen.headline, free))


def did_you_mean(space: CodeSpace, question: FalseFriend, yes: CustomId, again: Button) -> Screen:
    """Ask whether a colour's initial was meant in English, as it was read."""
    look = LOOKS[space.kind]
    text = _("The letters here are English: {letter} is {read}. For {meant}, type {other}.")
    text = text.format(
        letter=question.read,
        read=look.symbol(question.read),
        meant=look.symbol(question.meant),
        other=question.meant,
    )
    ask = _("Did you mean {code}?").format(code=look.code_in_text(question.code))
    use = Button(_("Yes, use it"), yes, ButtonStyle.success)
    change = again._replace(label=_("No, change it"), style=ButtonStyle.secondary)
    return Screen(lines(text, ask), buttons=[[use, change]])
