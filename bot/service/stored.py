"""The one path that a stored game takes: find it, advance it, and show it to one viewer."""

from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import play
from bot.core.board import Board, board
from bot.core.game import Game, GameOver, Place
from bot.core.refusal import Refusal
from bot.store import games
from bot.store.games import Stored

from .base import Request, Service
from .ratings import record

REPLY_GRACE = 5
"""Seconds that a reply has to show a game's news, before the sweeper posts it."""


class NoGame(Refusal):
    pass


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


def find(db: Connection, request: Request, game_id: int, lock: bool = False) -> Stored:
    """A game by its id, if it is this channel's or this person's own."""
    stored = games.by_id(db, lock, id=game_id)
    if stored is None:
        raise GameOver
    game = stored.game
    if game.day is None and game.place.channel == request.place.channel:
        return stored
    if game.day is not None and game.players[0].id == request.person.id:
        return stored
    raise GameOver


def in_play(
    service: Service,
    db: Connection,
    request: Request,
    target: Target | None,
    now: float,
    lock: bool = False,
) -> Stored:
    """The live game that a request is about. With `lock`, a passed deadline is stored."""
    if target:
        stored = find(db, request, target.game, lock)
    elif not (stored_here := games.live(db, lock, channel=request.place.channel)):
        raise NoGame
    elif request.event < stored_here.game.id:
        raise GameOver  # sent before this game began, so meant for the one before
    else:
        stored = stored_here
    if lock:
        stored = settle(service, db, stored, now)
    else:
        stored = stored._replace(game=service.settled(stored.game, now))
    if stored.game.ending and stored.game.day is not None:
        raise DailyOver
    play.check_live(stored.game, now)
    if target and target.round not in (0, stored.game.round):
        raise RoundOver
    return stored


def settle(service: Service, db: Connection, stored: Stored, now: float) -> Stored:
    return advance(db, stored, service.settled(stored.game, now), news_at=now)


def advance(db: Connection, before: Stored, game: Game, news_at: float) -> Stored:
    """Store a locked game's next state. An ending writes its results and ratings with it."""
    if game is before.game:
        return before
    if game.ending and not before.game.ending:
        game = record(db, game)
    after = before._replace(game=game)
    if game.stage != before.game.stage and game.day is None:
        after = after._replace(news_at=news_at)
    games.save(db, before, after)
    return after
