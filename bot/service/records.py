"""A player's statistics and a server's leaderboards."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.codes import PRESETS
from bot.core.refusal import Refusal
from bot.solver.answers import computer_mean
from bot.store import records, scopes
from bot.store.records import Tally

from .base import Request, Service
from .ratings import points
from .zones import zone_of

Kind = Literal["rating", "wins", "daily"]
Period = Literal["week", "month", "all"]
_DAYS = {"week": 7, "month": 30}


class NeedsCompany(Refusal):
    """There is nobody to rank in a person's own DM, or on their own daily code."""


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


class Ranked(NamedTuple):
    place: int
    tally: Tally


async def stats(service: Service, request: Request, player: int) -> Stats:
    scope = request.place.scope
    # Someone else's own daily codes are not the group's business.
    daily_scope = request.daily_scope if player == request.person.id else scope

    def work(db: Connection, now: float) -> Stats:
        past = records.history(db, scope, player)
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

    return await service.read(work, request.expires)


async def leaderboard(
    service: Service, request: Request, kind: Kind, period: Period
) -> list[Ranked]:
    """Best first; equals share a place. Fewer guesses break ties on the daily board."""
    scope = request.place.scope
    if request.place.is_own_dm or (kind == "daily" and not request.place.guild):
        raise NeedsCompany

    def work(db: Connection, now: float) -> list[Tally]:
        if kind == "rating":
            return [t._replace(score=points(t.score)) for t in records.by_skill(db, scope)]
        since = now - _DAYS[period] * 24 * 3600 if period in _DAYS else 0
        return records.by_wins(db, scope, since, daily=kind == "daily")

    def merit(tally: Tally) -> tuple[float, int]:
        return -tally.score, tally.guesses if kind == "daily" else 0

    tallies = sorted(await service.read(work, request.expires), key=lambda t: (merit(t), t.player))
    places: dict[tuple[float, int], int] = {}
    return [Ranked(places.setdefault(merit(t), n), t) for n, t in enumerate(tallies, 1)]
