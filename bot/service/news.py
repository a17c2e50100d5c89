"""News is a change of stage that the channel has not seen: a start, a new round, an ending.

It is stored with the change and cleared only once shown, so a crash or a lost reply delays it
but cannot lose it.
"""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from bot.store import games
from bot.store.games import NEXT_INTERACTION, Damaged, Key, Stored

from .base import Service
from .changes import chore
from .stored import BoardView, view

__all__ = ["NEXT_INTERACTION", "claim", "postpone", "public_view", "told", "untold"]

_TIME_TO_TELL = 60


async def public_view(service: Service, game_id: int) -> BoardView | None:
    with suppress(Damaged):
        return await service.read(lambda db, _: (one := games.load(db, Key(game_id))) and view(one))
    return None


async def claim(service: Service, seen: BoardView) -> BoardView | None:
    """Reserve the telling for a while. None if the game or another process has moved on."""
    return await _reschedule(service, seen, service.clock() + _TIME_TO_TELL)


async def postpone(service: Service, claimed: BoardView) -> None:
    await _reschedule(service, claimed, NEXT_INTERACTION)


async def _reschedule(service: Service, seen: BoardView, news_at: float) -> BoardView | None:
    def edit(_db: Connection, stored: Stored, _now: float) -> tuple[Stored, BoardView | None]:
        if (stored.news_at, stored.message) != (seen.news_at, seen.message):
            return stored, None
        stored = stored._replace(news_at=news_at)
        return stored, view(stored)

    return await chore(service, seen.board.game, edit, settle=False)


async def told(service: Service, seen: BoardView, message: int | None) -> BoardView | None:
    """Record that the channel has seen this board, and which message to keep up to date.

    Returns the game as it is now, with the message that was kept up to date until now.
    """

    def edit(_db: Connection, before: Stored, _now: float) -> tuple[Stored, BoardView]:
        after = before
        if before.game.stage == (seen.board.round, seen.board.phase):
            after = before._replace(message=message, news_at=None)
        elif before.news_at is not None and before.message is None:
            # The game has moved on already. Whoever posts that will deal with this message.
            after = before._replace(message=message)
        return after, view(before)

    return await chore(service, seen.board.game, edit, settle=False)


async def untold(service: Service, channel: int) -> Sequence[int]:
    return await service.database.read(lambda db: games.with_unposted_news(db, channel))
