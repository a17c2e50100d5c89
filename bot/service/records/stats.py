"""A player's statistics."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.codes import PRESETS
from bot.core.ladder import Experience
from bot.solver.answers import computer_mean
from bot.store import records, seasons

from ..base import Request, Service
from ..calendar import todays_number
from ..ratings import points

LATELY, FOR_A_TREND = 10, 10  # the most solves in each half of a trend, and the fewest in all


class Trend(NamedTuple):
    """Mean guesses over the latest `solves`, and over as many before those."""

    solves: int
    now: float
    before: float


class Solves(NamedTuple):
    """A player's cracked codes of one preset, and the computer's mean guesses on it."""

    preset: str
    guesses: list[int]  # for each code, the oldest first
    computer: float

    @property
    def trend(self) -> Trend | None:
        """The latest solves against those before them, or None if there are too few."""
        if len(self.guesses) < FOR_A_TREND:
            return None
        n = min(LATELY, len(self.guesses) // 2)
        return Trend(n, fmean(self.guesses[-n:]), fmean(self.guesses[-2 * n : -n]))


class Stats(NamedTuple):
    player: int
    name: str | None  # as stored with their results
    games: int
    wins: int
    win_streaks: tuple[int, int]  # current, longest
    dailies: tuple[int, int]  # solved, played
    daily_streaks: tuple[int, int]
    solves: list[Solves]
    rating: int | None
    provisional: bool
    seasons_won: int


async def stats_of(service: Service, request: Request, player: int) -> Stats:
    scope = request.place.scope
    # Someone else's own daily codes are not the group's business.
    daily_scope = request.daily_player[0] if player == request.person.id else scope

    def work(db: Connection) -> Stats:
        past, now = records.history(db, scope, player), service.clock()
        if daily_scope != scope:
            past += [result for result in records.history(db, daily_scope, player) if result.day]
        played = [result for result in past if result.day is None]
        solved_days = [result.day for result in past if result.day and result.won]
        today = todays_number(db, service, request.place._replace(scope=daily_scope), now)
        if any(result.day == today for result in past):
            today += 1  # the day's attempt is spent, so a failure has ended the streak
        solves: defaultdict[str | None, list[int]] = defaultdict(list)
        for result in past:
            solves[result.preset] += result.solves
        skill = records.skills(db, scope, [player]).get(player)
        rated = records.experience(db, scope, [player], seasons.current(db, scope))
        return Stats(
            player,
            records.names_of(db, scope, [player]).get(player),
            len(played),
            sum(result.won for result in played),
            days.streaks([n for n, r in enumerate(played, 1) if r.won], len(played) + 1),
            (len(solved_days), len(past) - len(played)),
            days.streaks(solved_days, today),
            [Solves(p, solves[p], computer_mean(p)) for p in PRESETS if solves[p]],
            points(skill.mu) if skill else None,
            rated.get(player, Experience()).provisional,
            seasons.won_by(db, scope, player),
        )

    with service.slow_turn(request):
        return await service.database.read_slowly(work)
