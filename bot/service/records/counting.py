"""Keep the stored leaderboards up to date with results, ratings and bars."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import tzinfo
from functools import partial

from sqlalchemy import Connection

from bot.core.days import day_start
from bot.core.ladder import Experience, Win, counted
from bot.store import bars, records, scopes, seasons, standings
from bot.store.records import Tally
from bot.store.standings import DueMember, Recount

from ..base import Service
from ..ratings import points
from ..zones.lookup import zone_of

PERIOD_DAYS = {"week": 7, "month": 30}  # whole days in the scope's zone, today among them
_AT_A_TIME, _MOST_RETRIES = 100, 10
# Nobody waits for a count of all scopes, and a midnight can bring thousands, so it takes rests.
_UNASKED, _REST = 10, 0.1


def board_name(kind: str, period: str, season: int) -> str:
    """The name under which a leaderboard is stored, such as "wins.week" or "rating.2".

    A new season's boards have new names, so they begin empty with nothing to count.
    """
    if kind == "rating" or period == "season":
        return f"{kind}.{season}"
    return f"{kind}.{period}"


async def recount(service: Service, scope: int | None = None) -> None:
    """Update the leaderboard lines that are out of date, in one scope or all, a few at a time."""
    limit = _UNASKED if scope is None else _AT_A_TIME
    count, retries = partial(_count_some, now=service.clock(), scope=scope, limit=limit), 0
    while retries < _MOST_RETRIES and (counts := await service.database.read_slowly(count)):
        saved = await service.database.write(partial(standings.save, counts=counts))
        is_last = len(counts) < limit
        if is_last and saved == len(counts):
            return
        if scope is None:
            await asyncio.sleep(_REST)
        if is_last or not saved:
            retries += 1
            await asyncio.sleep(0.05)  # an ending game or another count has locked the rest


def count_latest(db: Connection, scope: int, now: float) -> None:
    """Update the few whose games have ended since a `recount`, in the caller's transaction."""
    if counts := _count_some(db, now, scope, _AT_A_TIME):
        standings.save(db, counts)


def _count_some(db: Connection, now: float, scope: int | None, limit: int) -> list[Recount]:
    """Work out new leaderboard lines for up to `limit` members who are due, without saving them."""
    by_scope: defaultdict[int, list[DueMember]] = defaultdict(list)
    for member in standings.due(db, now, scope, limit):
        by_scope[member.scope].append(member)
    return [count for together in by_scope.values() for count in _count(db, together, now)]


def _count(db: Connection, members: list[DueMember], now: float) -> Iterable[Recount]:
    """Work out the leaderboard lines of one scope's members from their results and ratings."""
    scope, players = members[0].scope, [member.player for member in members]
    season, zone = seasons.current(db, scope), zone_of(scopes.load_settings(db, scope))
    barred = bars.among(db, [(scope, player) for player in players])
    rated = [member.player for member in members if member.mu is not None]
    experience = records.experience(db, scope, rated, season) if rated else {}
    wins = counted_by_player(records.wins_of(db, scope, players), zone)
    for member in members:
        boards, lapse = _win_boards(wins[member.player], season, zone, now)
        if member.mu is not None:
            provisional = experience.get(member.player, Experience()).provisional
            rating = Tally(member.player, "", points(member.mu), provisional=provisional)
            boards[board_name("rating", "season", season)] = rating
        yield Recount(member, {} if (scope, member.player) in barred else boards, lapse)


def _win_boards(
    wins: list[Win], season: int, zone: tzinfo, now: float
) -> tuple[dict[str, Tally], float | None]:
    """One player's lines by board name, and when a win first grows too old for one of them."""
    periods, lapses = {"all": wins, "season": [win for win in wins if win.season == season]}, []
    for period, days in PERIOD_DAYS.items():
        start = day_start(now, zone, 1 - days)
        periods[period] = recent = [win for win in wins if win.at >= start]
        lapses += [day_start(recent[0].at, zone, days)] if recent else []
    boards = {
        board_name(kind, period, season): tally
        for period, some in periods.items()
        for kind, tally in tallies(some).items()
    }
    return boards, min(lapses, default=None)


def counted_by_player(wins: Iterable[Win], zone: tzinfo) -> defaultdict[int, list[Win]]:
    """Each player's wins that count, the oldest first."""
    grouped = defaultdict[int, list[Win]](list)
    for win in counted(wins, zone):
        grouped[win.player].append(win)
    return grouped


def tallies(wins: list[Win]) -> dict[str, Tally]:
    """One player's lines on the boards `wins` and `daily`, for each on which they have a win."""
    found = {}
    for kind in "wins", "daily":
        if some := [win for win in wins if win.daily == (kind == "daily")]:
            guesses = sum(win.guesses for win in some if win.daily)
            found[kind] = Tally(some[0].player, "", len(some), guesses)
    return found
