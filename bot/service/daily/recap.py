"""What the daily post says of the day before."""

from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.codes import CodeSpace
from bot.core.game import Game
from bot.core.modes.daily import DailyGame
from bot.solver.worker.process import WorkerFailed
from bot.solver.worker.shares import Asker, Busy, OverShare
from bot.store import games, records
from bot.store.daily import erased
from bot.store.games import Damaged, Key

from ..base import Service
from ..calendar import server, was_down_yesterday
from ..games.computer import best_line
from ..records.leaderboards import Ranked, solvers

ON_THE_PODIUM = 5
_ALL_POSTS = 0  # all daily posts share the solver as if they were one server


class Recap(NamedTuple):
    """How one day's code went in a server."""

    number: int
    date: date | None
    still_open: bool  # somebody may yet guess, so there is no code, and the rest may change
    podium: list[Ranked]
    guesses: Counter[int]  # how many solved it in each number
    unsolved: int
    streak: int  # days in a row on which somebody solved it
    code: tuple[CodeSpace, str] | None = None
    computer: int | None = None  # how many guesses it takes; withheld for as long as the code is
    had_former: bool = False  # somebody played who has erased their data
    before_outage: bool = False  # this day is older, because the bot was down all yesterday

    @property
    def is_final(self) -> bool:
        """Whether the post needs no later edit to add the code or the computer's result."""
        return not self.still_open and (self.code is None or self.computer is not None)


async def recap(service: Service, scope: int, number: int) -> Recap:
    """Sum up a day that has ended, with the computer's guess count if the solver can give it."""
    found = await service.database.read_slowly(lambda db: _read(db, service, scope, number))
    if found.code:
        with (
            suppress(Busy, OverShare, WorkerFailed),
            service.solver.job(Asker(scope, _ALL_POSTS)) as job,
        ):
            return found._replace(computer=len(await best_line(job, *found.code)))
    return found


def _read(db: Connection, service: Service, scope: int, number: int) -> Recap:
    still_open, game = bool(games.live_dailies(db, scope, number)), _a_board(db, scope, number)
    ranked = solvers(scores := records.day_scores(db, scope, number))
    streak = records.days_solved_in_a_row(db, scope, number)
    if still_open and not streak:  # it is not lost yet
        streak = records.days_solved_in_a_row(db, scope, number - 1)
    # Somebody may have solved the next code before its post is out.
    streak = max(streak, records.days_solved_in_a_row(db, scope, number + 1))
    return Recap(
        number,
        game.date if isinstance(game, DailyGame) else None,
        still_open,
        ranked[:ON_THE_PODIUM],
        Counter(one.tally.guesses for one in ranked),
        len(scores) - len(ranked),
        streak,
        (game.rules.space, game.secrets[0]) if game and not still_open else None,
        had_former=erased.played_on(db, scope, number),
        before_outage=was_down_yesterday(db, service, server(scope), service.clock()),
    )


def _a_board(db: Connection, scope: int, number: int) -> Game | None:
    """Any one game of that day, for its code and date, or None if none can be read."""
    with suppress(Damaged):
        if stored := games.load(db, Key(records.a_board_of(db, scope, number))):
            return stored.game
    return None
