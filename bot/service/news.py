"""News is a change of stage that the channel has not seen: a start, a new round, an ending.

It is stored with the change and cleared only once shown, so a crash or a lost reply delays it
but cannot lose it.
"""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from bot.core.rules import Mode
from bot.store import games
from bot.store.games import NEXT_INTERACTION
from bot.store.lane import Ahead

from .base import Service
from .stored import BoardView, view

__all__ = ["NEXT_INTERACTION", "claim", "postpone", "public_view", "told", "untold"]

_TIME_TO_TELL = 60


async def public_view(service: Service, game_id: int) -> BoardView | None:
    stored = await service.database.read(lambda db: games.readable(db, game_id))
    return stored and view(stored)


async def claim(service: Service, seen: BoardView) -> BoardView | None:
    """Reserve the telling for a while. None if the game or another process has moved on."""
    return await _reschedule(service, seen, service.clock() + _TIME_TO_TELL)


async def postpone(service: Service, claimed: BoardView) -> None:
    await _reschedule(service, claimed, NEXT_INTERACTION)


async def _reschedule(service: Service, seen: BoardView, news_at: float) -> BoardView | None:
    def work(db: Connection) -> BoardView | None:
        before = games.readable(db, seen.board.game, lock=True)
        if before is None or (before.news_at, before.message) != (seen.news_at, seen.message):
            return None
        games.save(db, before, after := before._replace(news_at=news_at))
        return view(after)

    return await service.database.write(work, ahead=Ahead(channel=seen.place.channel))


async def told(service: Service, seen: BoardView, message: int | None) -> BoardView | None:
    """Record that the channel has seen this board, and which message to keep up to date.

    Returns the game as it is now, with the message that was kept up to date until now, or
    None if it has no such messages.
    """
    shown = seen.board
    if shown.rules.mode is Mode.OPEN:
        clear = partial(games.clear_news, game_id=shown.game, news_at=seen.news_at)
        await service.database.write(clear, ahead=Ahead())
        return None

    def work(db: Connection) -> BoardView | None:
        before = games.readable(db, shown.game, lock=True)
        if before is None:
            return None
        if before.game.stage == (shown.round, shown.phase):
            games.save(db, before, before._replace(message=message, news_at=None))
        elif before.news_at is not None and before.message is None:
            # The game has moved on already. Whoever tells that will deal with this message.
            games.save(db, before, before._replace(message=message))
        return view(before)

    return await service.database.write(work, ahead=Ahead(channel=seen.place.channel))


async def untold(service: Service, channel: int) -> Sequence[int]:
    return await service.database.read(lambda db: games.untold(db, channel))
