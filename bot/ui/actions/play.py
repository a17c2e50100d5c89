"""Starting, guessing, giving up and looking."""

from bot.core import duel
from bot.core.board import Board
from bot.core.game import Person, Phase, Presence
from bot.core.rules import Mode, Options
from bot.service import moves, starting
from bot.service.stored import Target

from ..announcer import stands
from ..call import Call
from ..custom_id import CustomId
from ..language import _
from ..screens import controls
from ..screens.boards import board_screen, guess_screen, vote_screen
from ..screens.codes import LOOKS
from ..screens.duel import secret_set_screen
from ..screens.keypad import keypad_screen
from ..screens.screen import Screen
from . import daily
from .showing import show_all, show_mover


async def new_game(call: Call, options: Options, opponent: Person | None) -> None:
    await show_all(call, await starting.new_game(call.service, call.request, options, opponent))


async def play_again(call: Call, id: CustomId) -> None:
    await show_all(call, await starting.play_again(call.service, call.request, id.game))


async def guess(call: Call, typed: str, target: Target | None = None, keypad: bool = False) -> None:
    try:
        view = await moves.guess(call.service, call.request, typed, target)
    except moves.CodeRefused as refusal:
        if stands(refusal.view.board):
            call.client.announcer.wake(refusal.view.board.game)  # a silent racer may be back
        raise
    board = view.board
    if board.rules.mode is Mode.DAILY:
        await daily.show(call, board, guess_screen(board))
    elif board.rules.mode is Mode.RACE:
        await show_mover(call, view, _ready(board) if keypad else guess_screen(board))
    else:
        if keypad:
            await call.update(_ready(board))
        await show_all(call, view, guess_screen)


def _ready(board: Board) -> Screen:
    """The board after a keypad's guess, with the keypad again if it can be used."""
    screen = guess_screen(board)
    may_guess = board.rules.mode is Mode.OPEN or board.player(board.viewer) in board.awaited
    if board.phase is Phase.PLAYING and may_guess:
        return keypad_screen(board)._replace(title=screen.title)
    return screen


async def guess_button(call: Call, id: CustomId) -> None:
    board = (await moves.check(call.service, call.request, id.target)).board
    if board.rules.mode is Mode.RACE:
        board = await _be_waited_for(call, id.target)
    if LOOKS[board.rules.space.kind].emoji:
        await call.update(keypad_screen(board))
    else:
        await call.open_form(controls.guess_form(board))


async def _be_waited_for(call: Call, target: Target) -> Board:
    view = await moves.enter_race(call.service, call.request, target)
    call.client.announcer.moved_unseen(view)
    return view.board


async def guess_form(call: Call, id: CustomId) -> None:
    await guess(call, id.detail, id.target)


async def tap(call: Call, id: CustomId) -> None:
    board = (await moves.check(call.service, call.request, id.target)).board
    me = board.player(board.viewer)
    # A tap is not worth a write, unless the race has taken this player for gone.
    if board.rules.mode is Mode.RACE and me and me.presence is not Presence.ACTIVE:
        board = await _be_waited_for(call, id.target)
    space = board.rules.space
    draft = space.read_symbols(id.detail)[: space.length]
    await call.update(keypad_screen(board, draft))


async def send(call: Call, id: CustomId) -> None:
    await guess(call, id.detail, id.target, keypad=True)


async def give_up(call: Call) -> None:
    view = await moves.give_up(call.service, call.request)
    board = view.board
    if board.rules.mode is not Mode.RACE:
        await show_all(call, view, board_screen if board.ending else vote_screen)
    else:
        note = _("You gave up.") if board.player(board.viewer) and not stands(board) else None
        await show_mover(call, view, board_screen(board, note))


async def show_board(call: Call) -> None:
    view = await moves.look(call.service, call.request)
    # The public board is redrawn too, which brings it back if it was deleted.
    await show_mover(call, view, board_screen(view.board, page=controls.LAST_PAGE))


async def turn_page(call: Call, id: CustomId) -> None:
    board = (await moves.look(call.service, call.request, id.game)).board
    await call.update(board_screen(board, page=id.page))


async def answer_challenge(call: Call, id: CustomId) -> None:
    accept = id.action == "accept"
    view = await moves.answer_challenge(call.service, call.request, id.target, accept)
    # An acceptance is a new message, because an edit would notify nobody.
    await show_all(call, view, in_place=not (accept or call.from_private_message))


async def secret_button(call: Call, id: CustomId) -> None:
    view = await moves.check(call.service, call.request, id.target, duel.check_setting)
    await call.open_form(controls.secret_form(view.board))


async def secret_form(call: Call, id: CustomId) -> None:
    view = await moves.set_secret(call.service, call.request, id.detail, id.target)
    await show_mover(call, view, secret_set_screen(view.board))
