"""A board together with what it takes to deliver it."""

from typing import NamedTuple

from bot.core.board import Board
from bot.core.game import Place
from bot.core.modes import MODES, Audience
from bot.store.games import Stored

REPLY_GRACE = 5
"""Seconds that a reply has to show a game's news, before the sweeper posts it."""


class View(NamedTuple):
    board: Board
    audience: Audience  # the board holds only what they may know
    person: int | None  # who asked
    is_news: bool  # this very request changed the stage, so the channel is to be shown
    place: Place
    message: int | None
    news_at: float | None
    language: str | None


def view(stored: Stored, audience: Audience, who: int | None = None, is_news: bool = False) -> View:
    game, message, news_at, language = stored
    board = MODES[game.rules.mode].board(game, who if audience is Audience.PLAYER else None)
    return View(board, audience, who, is_news, game.place, message, news_at, language)
