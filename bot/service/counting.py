"""Keep the stored leaderboards up to date with results, ratings and bars."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from sqlalchemy import Connection

from bot.core.ladder import Experience, Win, counted
from bot.store import bars, records, scopes, seasons, standings
from bot.store.records import Tally
from bot.store.seasons import Season
from bot.store.standings import Count, Member

from .base import Service
from .ratings import points
from .zones import zone_of

_SECONDS = {"week": 7 * 24 * 3600, "month": 30 * 24 * 3600}
_AT_A_TIME, _TRIES = 100, 10
# Nobody waits for a count of all scopes, and a midnight can bring thousands, so it takes rests.
_UNASKED, _REST = 10, 0.1


def board_name(kind: str, period: str, season: Season) -> str:
    """A new season's boards have new names, so they begin empty with nothing to count."""
    if kind == "rating" or period == "season":
        return f"{kind}.{season.number}"
    return f"{kind}.{period}"


async def recount(service: Service, scope: int | None = None) -> None:
    """Count again those who are due it, in one scope or in all, a few at a time."""
    limit = _UNASKED if scope is None else _AT_A_TIME
    count, tries = partial(_count_some, now=service.clock(), scope=scope, limit=limit), 0
    while tries < _TRIES and (counts := await service.database.read_slowly(count)):
        saved = await service.database.write(partial(standings.save, counts=counts))
        is_last = len(counts) < limit
        if is_last and saved == len(counts):
            return
        if scope is None:
            await asyncio.sleep(_REST)
        if is_last or not saved:
            tries += 1
            await asyncio.sleep(0.05)  # an ending or another count has hold of the rest


def _count_some(db: Connection, now: float, scope: int | None, limit: int) -> list[Count]:
    by_scope: defaultdict[int, list[Member]] = defaultdict(list)
    for member in standings.due(db, now, scope, limit):
        by_scope[member.scope].append(member)
    return [count for together in by_scope.values() for count in _count(db, together, now)]


def _count(db: Connection, members: list[Member], now: float) -> Iterable[Count]:
    """What the results and ratings of one scope's members come to."""
    scope, players = members[0].scope, [member.player for member in members]
    season, zone = seasons.current(db, scope), zone_of(scopes.load_settings(db, scope))
    barred = bars.among(db, [(scope, player) for player in players])
    rated = [member.player for member in members if member.mu is not None]
    experience = records.experience(db, scope, rated, season.began_at) if rated else {}
    wins: defaultdict[int, list[Win]] = defaultdict(list)
    for win in counted(records.wins_of(db, scope, players), zone):
        wins[win.player].append(win)
    for member in members:
        boards, lapse = _win_boards(wins[member.player], season, now)
        if member.mu is not None:
            provisional = experience.get(member.player, Experience()).provisional
            rating = Tally(member.player, "", points(member.mu), provisional=provisional)
            boards[board_name("rating", "season", season)] = rating
        yield Count(member, {} if (scope, member.player) in barred else boards, lapse)


def _win_boards(
    wins: list[Win], season: Season, now: float
) -> tuple[dict[str, Tally], float | None]:
    """One player's lines, and when a win first grows too old for one of them."""
    starts = {period: now - seconds for period, seconds in _SECONDS.items()}
    boards, lapses = {}, []
    for period, start in (starts | {"season": season.began_at, "all": 0}).items():
        for kind in "wins", "daily":
            if some := [win for win in wins if win.at > start and win.daily == (kind == "daily")]:
                guesses = sum(win.guesses for win in some if win.daily)
                boards[board_name(kind, period, season)] = Tally(
                    some[0].player, "", len(some), guesses
                )
                lapses += [some[0].at + _SECONDS[period]] if period in _SECONDS else []
    return boards, min(lapses, default=None)
