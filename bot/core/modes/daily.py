"""Daily boards: a server's code of the day, which each player tries once, in private."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import ClassVar

from ..game import Game
from ..rules import Options, Rules
from .base import Action, Audience, unchanged
from .open import Open, OpenBoard, add_guess

GRACE = 3600
"""A board outlives its day for as long as its player comes back within this time."""
# Long enough for the longest day that a change of zone can make, and for boards in their grace.
_STAYS_SECRET = 3 * 24 * 3600


@dataclass(frozen=True, kw_only=True, repr=False)
class DailyBoard(OpenBoard):
    date: date | None  # a board from before format 0006 has none
    posted: bool  # its player has shared it


class Daily(Open):
    name, tries = "daily", 10
    actions: ClassVar = {
        "guess": Action(partial(add_guess, idle_life=GRACE), Audience.PLAYER),
        "enter": Action(unchanged, Audience.PLAYER),
        "tap": Action(unchanged, Audience.PLAYER),
    }

    def board(self, game: Game, viewer: int | None) -> DailyBoard:
        day = date.fromisoformat(game.extra["date"]) if "date" in game.extra else None
        known = {"players": game.players, "date": day, "posted": bool(game.extra.get("posted"))}
        board = DailyBoard.of(game, viewer, rows=(), secrets=(), **known)
        # The code is still live for the rest of the server after one player is done with it.
        if viewer != game.players[0].id:
            return board
        own, awaited = super().board(game, viewer), () if game.ending else game.players
        return replace(
            board, rows=own.rows, secrets=own.secrets, winners=own.winners, awaited=awaited
        )

    def revealed(self, game: Game, now: float) -> tuple[str, ...]:
        return super().revealed(game, now) if now >= game.started_at + _STAYS_SECRET else ()


def daily_rules(preset: str | None) -> Rules:
    return Daily().rules(Options(preset=preset), None)
