"""Find the game that a request is about, and show it to one viewer."""

from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.board import Board, board
from bot.core.game import Game, GameOver, Place
from bot.core.refusal import Refusal
from bot.store import games
from bot.store.games import Key, Stored

from .base import Request, Service
from .changes import NoGame

REPLY_GRACE = 5
"""Seconds that a reply has to show a game's news, before the sweeper posts it."""


class NothingPlayed(Refusal):
    pass


class DailyOver(Refusal):
    pass


class RoundOver(Refusal):
    pass


class Target(NamedTuple):
    """The game and round that a button or a form was made for. Round 0 is any round."""

    game: int
    round: int


class BoardView(NamedTuple):
    """A board, and what it takes to keep its channel informed."""

    board: Board
    place: Place
    message: int | None
    news_at: float | None
    language: str | None
    is_news: bool  # this very request changed the stage, so its reply is to show the channel


def view(stored: Stored, viewer: int | None = None, is_news: bool = False) -> BoardView:
    game, message, news_at, language = stored
    return BoardView(board(game, viewer), game.place, message, news_at, language, is_news)


def key_of(request: Request, target: Target | None) -> Key:
    return Key(target.game) if target else Key(channel=request.place.channel)


def find(db: Connection, request: Request, game_id: int) -> Stored:
    """A game by its id, if it is this channel's or this person's own."""
    stored = games.load(db, Key(game_id))
    if stored is None or not _is_theirs(stored.game, request):
        raise GameOver
    return stored


def _is_theirs(game: Game, request: Request) -> bool:
    if game.owner:
        return game.owner == request.person.id
    return game.place.channel == request.place.channel


def check_in_play(game: Game, request: Request, target: Target | None) -> None:
    """Raise unless this settled game is the live one that the request was meant for."""
    # An event from before the game began was meant for the one before.
    if not (_is_theirs(game, request) if target else request.event >= game.id):
        raise GameOver
    if game.ending:
        raise DailyOver if game.owner else GameOver
    if target and target.round not in (0, game.round):
        raise RoundOver


def in_play(
    service: Service, db: Connection, request: Request, target: Target | None, now: float
) -> Stored:
    if (stored := games.load(db, key_of(request, target))) is None:
        raise GameOver if target else NoGame
    stored = stored._replace(game=service.settled(stored.game, now))
    check_in_play(stored.game, request, target)
    return stored
