"""A player's statistics."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.codes import PRESETS
from bot.solver.answers import computer_mean
from bot.store import records, scopes

from .base import Request, Service
from .ratings import points
from .zones import zone_of


class PresetMean(NamedTuple):
    preset: str
    solves: int
    mean: float
    computer: float


class Stats(NamedTuple):
    games: int
    wins: int
    win_streaks: tuple[int, int]  # current, longest
    dailies: tuple[int, int]  # solved, played
    daily_streaks: tuple[int, int]
    means: list[PresetMean]
    guess_counts: Counter[int]
    rating: int | None


async def stats(service: Service, request: Request, player: int) -> Stats:
    scope = request.place.scope
    # Someone else's own daily codes are not the group's business.
    daily_scope = request.daily_scope if player == request.person.id else scope

    def work(db: Connection) -> Stats:
        past, now = records.history(db, scope, player), service.clock()
        if daily_scope != scope:
            past += [result for result in records.history(db, daily_scope, player) if result.day]
        played = [result for result in past if result.day is None]
        solved_days = [result.day for result in past if result.day and result.won]
        zone = zone_of(scopes.load_settings(db, daily_scope))
        today = days.day_number(scopes.latest_day(db, daily_scope), now, zone)
        if any(result.day == today for result in past):
            today += 1  # the day's attempt is spent, so a failure has ended the streak
        solves: defaultdict[str | None, list[int]] = defaultdict(list)
        for result in past:
            solves[result.preset] += result.solves
        presets = [preset for preset in PRESETS if solves[preset]]
        skill = records.skills(db, scope, [player]).get(player)
        return Stats(
            len(played),
            sum(result.won for result in played),
            days.streaks([n for n, r in enumerate(played, 1) if r.won], len(played) + 1),
            (len(solved_days), len(past) - len(played)),
            days.streaks(solved_days, today),
            [PresetMean(p, len(solves[p]), fmean(solves[p]), computer_mean(p)) for p in presets],
            Counter(guesses for counts in solves.values() for guesses in counts),
            points(skill.mu) if skill else None,
        )

    with service.slow_turn(request):
        return await service.database.read_slowly(work)
