"""Daily boards: a server's code of the day, which each player tries once, in private."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from ..board import Board
from ..game import Game
from ..rules import Options
from .base import Action, Audience, unchanged
from .open import Open, OpenBoard, add_guess

GRACE = 3600
"""A board outlives its day for as long as its player comes back within this time."""
# Long enough for the longest day that a change of zone can make, and for boards in their grace.
_STAYS_SECRET = 3 * 24 * 3600


class Daily(Open):
    name, tries = "daily", 10
    actions: ClassVar = {
        "guess": Action(partial(add_guess, idle_life=GRACE), Audience.PLAYER),
        "enter": Action(unchanged, Audience.PLAYER),
        "tap": Action(unchanged, Audience.PLAYER),
    }

    def board(self, game: Game, viewer: int | None) -> Board:
        # The code is still live for the rest of the server after one player is done with it.
        if viewer != game.players[0].id:
            return OpenBoard.of(game, viewer, players=game.players, rows=(), secrets=())
        awaited = () if game.ending else game.players
        return replace(super().board(game, viewer), shared=False, awaited=awaited)

    def revealed(self, game: Game, now: float) -> tuple[str, ...]:
        return super().revealed(game, now) if now >= game.started_at + _STAYS_SECRET else ()


DAILY_RULES = Daily().rules(Options(preset="classic"), None)
