"""Watch a racer. It loads a handful of racers however many there are, and changes nothing."""

from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.game import GameOver
from bot.core.modes.racing.boards import WatchedBoard, watched_board
from bot.core.modes.racing.state import RaceGame
from bot.store import games, racers
from bot.store.games import Key

from ..base import Request, Service
from .finding import if_theirs, read_in_part

RACERS_A_PAGE = 24
"""How many racers there are to pick from at once. A menu takes one more line, for the next page."""


class Watched(NamedTuple):
    board: WatchedBoard
    page: int  # of the racers to pick from, counted from 0
    next_page: int | None  # after the last comes the first; None if there is only one
    at: float


async def watch(
    service: Service, request: Request, game_id: int, racer_id: int | None, page: int
) -> Watched:
    """One racer's round as it stands.

    With none named it is the leader of those who are still playing, or else the page's first.
    """
    me = request.person.id

    def work(db: Connection, now: float, everyone: bool) -> Watched:
        listed = games.leaders(db, game_id, page * RACERS_A_PAGE, RACERS_A_PAGE + 1)
        first = racer_id
        if first is None and page == 0:
            first = racers.best_still_playing(db, game_id, but=me)
        # The caller has their own board already, so they come last.
        others = sorted((racer.id for racer in listed), key=lambda one: one == me)
        wanted = [one for one in (first, *others[:1]) if one is not None]
        stored = if_theirs(games.load(db, Key(game_id), *wanted, everyone=everyone), request)
        if not isinstance(game := service.settled(stored.game, now), RaceGame):
            raise GameOver
        found = (one.id for one in map(game.player, wanted) if one and one.joined)
        board = watched_board(game, next(found, None), listed[:RACERS_A_PAGE], me)
        next_page = page + 1 if len(listed) > RACERS_A_PAGE else 0 if page else None
        return Watched(board, page, next_page, now)

    return await read_in_part(service, request, work)
