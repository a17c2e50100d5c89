"""The buttons and forms that modes share. The main action always comes first."""

from discord import ButtonStyle as Style

from bot.core.board import Board
from bot.core.codes import CodeSpace
from bot.core.modes import MODES

from ..codes import LOOKS
from ..kit.language import _
from ..kit.screen import CODE_BOX, Box, Button, CustomId, Form, parse_id

LAST_PAGE = 99


def button(board: Board, label: str, action: str, style: Style = Style.secondary) -> Button:
    return Button(label, CustomId(action, board.game, board.round), style)


def guess_button(board: Board, typed: str = "") -> Button:
    """The **Guess** button. Its form opens with what was `typed`, if an id can carry that."""
    id = CustomId("guess", board.game, board.round)
    if typed and parse_id(str(with_draft := id._replace(detail="".join(typed.split())))):
        id = with_draft
    return Button(_("Guess"), id, Style.primary)


def notes_button(board: Board) -> Button:
    return button(board, _("Notes"), "notes")


def turn_buttons(board: Board) -> list[Button]:
    """**Guess**, and **Notes** for the side that waits, to whom the guess form is closed."""
    return [guess_button(board), notes_button(board)]


def playing_buttons(board: Board) -> list[Button]:
    hint = [button(board, _("Hint"), "hint")] if "hint" in MODES[board.rules.mode].actions else []
    return [guess_button(board), *hint]


def ended_buttons(board: Board, label: str | None = None, action: str = "again") -> list[Button]:
    """**Play again**, or another first button, and **Review** if there is something to review."""
    first = button(board, label or _("Play again"), action, Style.primary)
    return [first, review_button(board)] if board.can_be_reviewed else [first]


def review_button(board: Board) -> Button:
    return button(board, _("Review"), "review")


def back_to_board(game: int) -> Button:
    return Button(_("No, back to my board"), CustomId("page", game, detail=str(LAST_PAGE)))


def code_form(board: Board, action: str, title: str) -> Form:
    id = CustomId(action, board.game, board.round)
    return Form(id, _(title), (code_box(board.rules.space),))


def code_box(space: CodeSpace) -> Box:
    wording = LOOKS[space.kind].wording(space)
    sample = _("From {symbols}. For example: {example}")
    sample = sample.format(symbols=wording.palette, example=space.example)
    return Box(CODE_BOX, wording.shape, sample)
