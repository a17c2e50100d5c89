"""Daily boards: a server's code of the day, which each player tries once, in private."""

import datetime
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from ..game import Yardsticks
from ..rules import Options, Rules
from .base import Action, Audience, unchanged
from .open import Open, OpenBoard, OpenGame, add_guess

GRACE = 3600
"""Seconds that a board stays open after its last use, even past the end of its day."""
# Long enough for the longest day that a change of zone can make, and for boards in their grace.
_STAYS_SECRET = 3 * 24 * 3600


class Answer(NamedTuple):
    """A player's choice between this board and a channel's game: when asked, or by its button."""

    game: int  # the channel's
    for_channel: bool
    at: float


@dataclass(frozen=True, kw_only=True, repr=False)
class DailyGame(OpenGame):
    date: datetime.date | None = None  # a board from before format 0006 has none
    posted: bool = False  # its player has shared it
    answers: tuple[Answer, ...] = ()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> dict[str, Any]:
        date = stored.get("date") and datetime.date.fromisoformat(stored["date"])
        answers = tuple(map(Answer._make, stored.get("answers", ())))
        return stored | {"date": date, "answers": answers}


@dataclass(frozen=True, kw_only=True, repr=False)
class DailyBoard(OpenBoard):
    date: datetime.date | None
    posted: bool


class Daily(Open[DailyGame]):
    name, tries, game_type = "daily", 10, DailyGame
    options = ()
    actions: ClassVar = {
        "guess": Action(partial(add_guess, idle_life=GRACE), Audience.PLAYER),
        "enter": Action(unchanged, Audience.PLAYER),
        "tap": Action(unchanged, Audience.PLAYER),
        "notes": Action(unchanged, Audience.PLAYER),
    }

    def board(self, game: DailyGame, viewer: int | None) -> DailyBoard:
        known = {"players": game.players, "date": game.date, "posted": game.posted}
        board = DailyBoard.of(game, viewer, rows=(), secrets=(), **known)
        # The code is still live for the rest of the server after one player is done with it,
        # and the computer's count would be a clue to it.
        if viewer != game.players[0].id:
            return replace(board, players=(game.players[0]._replace(yardsticks=Yardsticks()),))
        own, awaited = super().board(game, viewer), () if game.ending else game.players
        return replace(
            board, rows=own.rows, secrets=own.secrets, winners=own.winners, awaited=awaited
        )

    def about(self, game: DailyGame, player_id: int) -> dict[str, object]:
        answers = [one._asdict() | {"game": str(one.game)} for one in game.answers]
        return {"shared": game.posted, "answers_to_which_game": answers}

    def revealed(self, game: DailyGame, player_id: int | None, now: float) -> tuple[str, ...]:
        is_old = now >= game.started_at + _STAYS_SECRET
        return super().revealed(game, player_id, now) if is_old else ()


def daily_rules(preset: str | None) -> Rules:
    return Daily().rules(Options(preset=preset), None)
