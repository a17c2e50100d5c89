"""The daily code."""

from contextlib import suppress

from bot.core.board import Board
from bot.service import daily, moves
from bot.service.base import Unavailable

from ..call import Call
from ..custom_id import CustomId
from ..screens.boards import board_screen, guess_screen
from ..screens.daily import age_note, share_screen, with_summary
from ..screens.screen import Screen
from .showing import publish


async def play(call: Call, typed: str | None) -> None:
    board, age = await daily.board(call.service, call.request, typed)
    note = age_note(board, age)
    await show(call, board, (board_screen if typed is None else guess_screen)(board, note))


async def show(call: Call, board: Board, screen: Screen) -> None:
    if board.ending:
        # The guess is stored, so its clue is shown even if the summary cannot be.
        with suppress(Unavailable):
            summary = await daily.summary(call.service, call.request, board.game)
            screen = with_summary(screen, summary)
    await call.update(screen)


async def share(call: Call, id: CustomId) -> None:
    board = (await moves.look(call.service, call.request, id.game)).board
    summary = await daily.summary(call.service, call.request, id.game)
    await publish(call, lambda: share_screen(board, summary))
