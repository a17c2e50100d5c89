"""Mention players who keep others waiting. A reminder is stored as tried before it is sent."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import reminders
from bot.core.modes import MODES
from bot.core.modes.base import Audience
from bot.store import games
from bot.store.games import Stored
from bot.store.shards import Shards

from .base import Service
from .changes import chore
from .views import View, view


class Reminder(NamedTuple):
    view: View
    players: tuple[int, ...]
    at: float


async def due(service: Service, shards: Shards, limit: int) -> Sequence[int]:
    now = service.clock()
    return await service.database.read(lambda db: games.due(db, "remind_at", now, shards, limit))


async def claim(service: Service, game_id: int, most: int) -> Reminder | None:
    """Take up to `most` of a game's due reminders. Nobody else will send them."""

    def edit(_db: Connection, stored: Stored, now: float) -> tuple[Stored, Reminder | None]:
        game = stored.game
        schedule = {} if game.ending else MODES[game.rules.mode].reminders(game)
        players = tuple(player for player, at in schedule.items() if at <= now)[:most]
        # Saved even if nobody is due, to store when somebody will be.
        stored = stored._replace(game=reminders.attempted(game, players, now))
        return stored, Reminder(view(stored, Audience.CHANNEL), players, now) if players else None

    return await chore(service, game_id, edit)


async def delivered(service: Service, reminder: Reminder, took: float) -> None:
    """`took` is the seconds that posting took, which the racers are not charged for."""

    def edit(_db: Connection, stored: Stored, _now: float) -> tuple[Stored, None]:
        game = reminders.delivered(stored.game, reminder.players, reminder.at, reminder.at + took)
        return stored._replace(game=game), None

    await chore(service, reminder.view.board.game, edit, settle=False)
