"""News is a change of stage that the channel has not seen: a start, a new round, an ending.

It is stored with the change and cleared only once shown, so a crash or a lost reply delays it
but cannot lose it.
"""

from collections.abc import Sequence
from contextlib import suppress

from bot.core.modes import Audience
from bot.store import games
from bot.store.games import NEXT_INTERACTION, Damaged, Key

from ..base import Service
from .changes import chore
from .locked import Locked
from .views import View, view

__all__ = ["NEXT_INTERACTION"]

_TIME_TO_POST = 60
_FRESH_FOR = 10


def is_fresh(service: Service, news_at: float) -> bool:
    """Whether somebody may be waiting for this news, or it is an outage's backlog."""
    return service.clock() - news_at < _FRESH_FOR


async def public_view(service: Service, game_id: int) -> View | None:
    """The channel's view of a game, or None if it is gone or damaged."""
    with suppress(Damaged):
        if stored := await service.read(lambda db, _: games.load(db, Key(game_id))):
            return view(stored, Audience.CHANNEL)
    return None


async def claim(service: Service, seen: View) -> View | None:
    """Reserve the posting of news for a while. None if the game or another process has moved on."""
    return await _reschedule(service, seen, service.clock() + _TIME_TO_POST)


async def postpone(service: Service, claimed: View) -> None:
    """Leave news that could not be posted for the next interaction in its channel."""
    await _reschedule(service, claimed, NEXT_INTERACTION)


async def _reschedule(service: Service, seen: View, news_at: float) -> View | None:
    def edit(locked: Locked, _now: float) -> View | None:
        stored = locked.get(Key(seen.board.game))
        if (stored.news_at, stored.message) != (seen.news_at, seen.message):
            return None
        return view(locked.put(stored._replace(news_at=news_at)), Audience.CHANNEL)

    return await chore(service, seen.board.game, edit)


async def mark_posted(service: Service, seen: View, message: int | None) -> View | None:
    """Record that the channel has seen this board, and which message follows the game from now.

    Returns the game as it is now, with the message that it had until now.
    """

    def edit(locked: Locked, _now: float) -> View:
        before = locked.get(Key(seen.board.game))
        if before.game.stage == (seen.board.round, seen.board.phase):
            # Ids rise with time, and of two boards the lower one in the channel stays live.
            newest = message and max(message, before.message or 0)
            locked.put(before._replace(message=newest, news_at=None))
        elif before.news_at is not None and before.message is None:
            # The game has moved on already. Whoever posts that will deal with this message.
            locked.put(before._replace(message=message))
        return view(before, Audience.CHANNEL)

    return await chore(service, seen.board.game, edit)


async def unposted(service: Service, channel: int) -> Sequence[int]:
    return await service.database.read(lambda db: games.with_unposted_news(db, channel))
