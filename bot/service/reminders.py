"""Mention players who keep others waiting. A reminder is stored as tried before it is sent."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import reminders
from bot.store import games
from bot.store.shards import Shards

from .base import Service
from .stored import BoardView, advance, settle, view


class Reminder(NamedTuple):
    view: BoardView
    players: tuple[int, ...]
    at: float


async def due(service: Service, shards: Shards, limit: int) -> Sequence[int]:
    now = service.clock()
    return await service.database.read(lambda db: games.with_reminders(db, now, shards, limit))


async def claim(service: Service, game_id: int, most: int) -> Reminder | None:
    """Take up to `most` of a game's due reminders. Nobody else will send them."""

    def work(db: Connection) -> Reminder | None:
        if (stored := games.readable(db, game_id, lock=True)) is None:
            return None
        now = service.clock()
        stored = settle(service, db, stored, now)
        players = [player for player, at in reminders.schedule(stored.game).items() if at <= now]
        players = players[:most]
        after = stored._replace(game=reminders.attempted(stored.game, players, now))
        games.save(db, stored, after)  # even if nobody is due, to store when somebody will be
        return Reminder(view(after), tuple(players), now) if players else None

    return await service.database.write(work)


async def delivered(service: Service, reminder: Reminder, took: float) -> None:
    """`took` is the seconds that posting took, which the racers are not charged for."""

    def work(db: Connection) -> None:
        if stored := games.readable(db, reminder.view.board.game, lock=True):
            at = reminder.at
            game = reminders.delivered(stored.game, reminder.players, at, at + took)
            advance(db, stored, game, news_at=at)

    await service.database.write(work)
