"""A board together with what it takes to deliver it."""

from typing import NamedTuple

from bot.core.board import Board
from bot.core.game import Place
from bot.core.modes import MODES, Audience
from bot.store.games import Stored

from .messages import Kind, Posted, lowest

REPLY_GRACE = 5
"""Seconds that a reply has to show a game's news, before the sweeper posts it."""


class View(NamedTuple):
    """A game as it leaves the service."""

    board: Board
    audience: Audience  # the board holds only what they may know
    own_board: Board  # for a private reply: the asker's, or else the same as `board`
    is_news: bool  # this very request changed the stage, so the channel is to be shown
    messages: tuple[Posted, ...]
    news_at: float | None
    language: str | None

    @property
    def place(self) -> Place:
        return self.board.place

    @property
    def live(self) -> Posted | None:
        """The message that follows the game: its tracker, its live board or its ending."""
        return lowest(self.messages, Kind.BOARD)


def view(stored: Stored, audience: Audience, who: int | None = None, is_news: bool = False) -> View:
    """What an audience may see of a game and, if a private reply may be needed, what `who` may."""
    game, messages, news_at, language = stored
    own = MODES[game.rules.mode].board(game, who)
    are_alike = who is None or audience is Audience.PLAYER
    board = own if are_alike else MODES[game.rules.mode].board(game, None)
    return View(board, audience, own, is_news, messages, news_at, language)
