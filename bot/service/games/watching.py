"""Watch a racer. It loads a handful of racers however many there are, and changes nothing."""

from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.game import GameOver
from bot.core.modes.racing.boards import WatchedBoard, watched_board
from bot.core.modes.racing.state import RaceGame
from bot.store import games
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
    """One racer's round as it stands or, if they are not in the race, that of the page's first."""

    def work(db: Connection, now: float, everyone: bool) -> Watched:
        listed = games.leaders(db, game_id, page * RACERS_A_PAGE, RACERS_A_PAGE + 1)
        wanted = [racer_id] if racer_id is not None else []
        wanted += [racer.id for racer in listed[:1]]
        stored = if_theirs(games.load(db, Key(game_id), *wanted, everyone=everyone), request)
        if not isinstance(game := service.settled(stored.game, now), RaceGame):
            raise GameOver
        racers = (one.id for one in map(game.player, wanted) if one and one.joined)
        board = watched_board(game, next(racers, None), listed[:RACERS_A_PAGE])
        next_page = page + 1 if len(listed) > RACERS_A_PAGE else 0 if page else None
        return Watched(board, page, next_page, now)

    return await read_in_part(service, request, work)
