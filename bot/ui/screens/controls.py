"""The buttons and forms of a game. The main action always comes first."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.game import Phase
from bot.core.rules import Mode

from ..custom_id import CustomId
from ..language import _
from .codes import LOOKS
from .screen import Button, Form

LAST_PAGE = 99


def button(
    board: Board, label: str, action: str, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, CustomId(action, board.game, board.round), style)


def guess_button(board: Board) -> Button:
    return button(board, _("Guess"), "guess", ButtonStyle.primary)


def buttons(board: Board) -> list[Button]:
    mode, main = board.rules.mode, ButtonStyle.primary
    match board.phase:
        case Phase.CHALLENGE:
            accept = button(board, _("Accept"), "accept", ButtonStyle.success)
            no = _("Decline") if board.awaited else _("Withdraw")
            return [accept, button(board, no, "decline")]
        case Phase.SETTING:
            return [set_secret_button(board.game)]
        case Phase.PLAYING if mode in (Mode.OPEN, Mode.RACE):
            return [guess_button(board), button(board, _("Hint"), "hint")]
        case Phase.PLAYING:
            return [guess_button(board)]
    if board.phase is Phase.BREAK:
        first = button(board, _("Next round"), "next", main)
    elif mode is Mode.DAILY:
        first = button(board, _("Share"), "share", main)
    else:
        first = button(board, _("Play again"), "again", main)
    played = any(standing.played for standing in board.standings)
    return [first, button(board, _("Review"), "review")] if played else [first]


def warned_buttons(board: Board) -> list[Button]:
    thinking = button(board, _("Still thinking"), "thinking")
    return [guess_button(board), thinking, *leave_or_rejoin(board)]


def leave_or_rejoin(board: Board) -> list[Button]:
    if (me := board.player(board.viewer)) and me.left:
        return [button(board, _("Rejoin"), "rejoin")]
    return [button(board, _("Leave match"), "leave")] if board.rules.rounds > 1 else []


def back_to_board(game: int) -> Button:
    return Button(_("No, back to my board"), CustomId("page", game, detail=str(LAST_PAGE)))


def set_secret_button(game: int) -> Button:
    return Button(_("Set secret"), CustomId("secret", game, 1), ButtonStyle.primary)


def guess_form(board: Board) -> Form:
    return _code_form(board, "guess_form", _("Your guess"))


def secret_form(board: Board) -> Form:
    return _code_form(board, "secret_form", _("Your secret code"))


def _code_form(board: Board, action: str, title: str) -> Form:
    space = board.rules.space
    wording = LOOKS[space.kind].wording(space)
    sample = _("From {symbols}. For example: {example}")
    return Form(
        CustomId(action, board.game, board.round),
        title,
        wording.shape,
        sample.format(symbols=wording.palette, example=space.example),
    )
