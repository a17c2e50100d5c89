"""The buttons that only a race or a match has."""

from bot.core.board import Board
from bot.service import moves

from ..call import Call
from ..custom_id import CustomId
from ..language import _
from ..screens.boards import board_screen
from ..screens.mentions import news_screen
from ..screens.race import leaving_screen
from .showing import show_all, show_mover


async def still_thinking(call: Call, id: CustomId) -> None:
    view = await moves.keep_thinking(call.service, call.request, id.target)
    note = _("The others will wait for you. After 2 more minutes of silence, I will ask again.")
    await show_mover(call, view, board_screen(view.board, note))


async def show_results(call: Call, id: CustomId) -> None:
    view = await moves.show_results(call.service, call.request, id.target)
    # The last call takes over as the public board, so it is redrawn if a newcomer cancels it.
    await show_all(call, view._replace(is_news=True), lambda board: board_screen(_public(board)))


async def next_round(call: Call, id: CustomId) -> None:
    view = await moves.next_round(call.service, call.request, id.target)
    if call.from_private_message and not view.is_news:
        await show_mover(call, view, board_screen(view.board))
        return
    # Until everyone is ready, the standings that hold the button show who is.
    await show_all(call, view, lambda board: news_screen(_public(board)), in_place=not view.is_news)


async def leave_match(call: Call, id: CustomId) -> None:
    try:
        view = await moves.leave_match(call.service, call.request, id.game, id.detail == "sure")
    except moves.LeavingIsFinal:
        await call.reply(leaving_screen(id.game))
        return
    note = _("You have left the match.")
    if not view.board.ending:
        note += " " + _("You rank last, unless you rejoin.")
    await show_mover(call, view, board_screen(view.board, note))


async def rejoin_match(call: Call, id: CustomId) -> None:
    view = await moves.rejoin_match(call.service, call.request, id.game)
    await show_mover(call, view, board_screen(view.board, _("You are back in the match.")))


def _public(board: Board) -> Board:
    return board._replace(viewer=None, rows=())
