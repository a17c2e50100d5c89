"""The only messages that notify anyone: challenges, new rounds and reminders.

Discord notifies for a mention in a new message's content, not in an embed or an edit.
"""

from collections.abc import Sequence

from bot.core.board import Board
from bot.core.game import Phase
from bot.core.rules import Mode
from bot.core.waiting import WARNING

from ..language import _
from . import controls, race, words
from .boards import board_screen
from .screen import Screen

MOST_MENTIONS = 80
"""Each takes up to 23 of a message's 2,000 characters, which leaves room for a sentence."""


def news_screen(board: Board) -> Screen:
    """The board of a stage that has just begun, which mentions whoever must act now."""
    screen, awaited = board_screen(board), [player.id for player in board.awaited]
    if board.phase is Phase.CHALLENGE and not board.quiet:
        text = _("You are challenged to a duel by **{name}**.")
        return _calling(screen, awaited, text.format(name=words.name(board.players[0])))
    if board.phase is Phase.SETTING and not board.rules.rival and board.players[0].id in awaited:
        text = _("Your challenge was accepted by **{name}**.") + " " + _("Set your secret code.")
        return _calling(screen, awaited[:1], text.format(name=words.name(board.players[1])))
    if board.phase is Phase.PLAYING and board.round > 1:
        return _calling(screen, awaited, _("Round {number} has begun.").format(number=board.round))
    return screen


def reminder_screen(board: Board, players: Sequence[int], at: float) -> Screen:
    if board.rules.mode is Mode.DUEL and board.phase is Phase.PLAYING:
        # With the board, because the clues have scrolled away by now.
        text = _("It is your turn, and half of your time is gone.")
        return _calling(board_screen(board), players, text)
    text = words.time_runs_out(board.deadline)
    if board.rules.mode is Mode.DUEL:
        text, buttons = _("Set your secret code.") + " " + text, controls.buttons(board)
    elif at + WARNING < board.deadline:
        text, buttons = race.warning(at + WARNING), controls.warned_buttons(board)
    else:
        buttons = [controls.guess_button(board)]
    return _calling(Screen(None, "", buttons=[buttons]), players, text)


def _calling(screen: Screen, players: Sequence[int], sentence: str) -> Screen:
    if not (called := tuple(players[:MOST_MENTIONS])):
        return screen
    mentions = " ".join(f"<@{player}>" for player in called)
    return screen._replace(content=f"{mentions} {sentence}", mentions=called)
