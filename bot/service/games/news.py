"""News is a change of stage that the channel has not seen: a start, a turn, a round, an ending.

It is stored with the change and cleared only once shown, so a crash or a lost reply delays it
but cannot lose it.
"""

from collections.abc import Sequence
from contextlib import suppress

from bot.core.modes import Audience
from bot.store import games
from bot.store.games import NEXT_INTERACTION, Damaged, Key

from ..base import Service
from . import messages
from .changes import chore
from .locked import Locked
from .messages import Kind, Posted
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
        if (stored.news_at, stored.messages) != (seen.news_at, seen.messages):
            return None
        return view(locked.put(stored._replace(news_at=news_at)), Audience.CHANNEL)

    return await chore(service, seen.board.game, edit)


async def sort_out(
    service: Service, game_id: int, new: Posted | None = None
) -> tuple[View, list[Posted]] | None:
    """Record a message that the channel has seen, and forget those that are out of date.

    Returns the game as it is now, and the forgotten messages, which the caller is to shrink.
    """

    def edit(locked: Locked, _now: float) -> tuple[View, list[Posted]]:
        stored = locked.get(Key(game_id))
        seen = view(stored, Audience.CHANNEL)
        board, known, news_at = seen.board, list(seen.messages), seen.news_at
        if new:
            known = messages.with_message(known, new, board)
            if new.kind is Kind.BOARD and new.stage == board.stage:
                news_at = None
        kept = messages.that_hold(known, board, news_at is not None)
        locked.put(stored._replace(messages=kept, news_at=news_at))
        return seen._replace(messages=kept, news_at=news_at), [m for m in known if m not in kept]

    return await chore(service, game_id, edit)


async def unposted(service: Service, channel: int) -> Sequence[int]:
    return await service.database.read(lambda db: games.with_unposted_news(db, channel))
