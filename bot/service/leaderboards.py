"""A server's leaderboards, and keeping them up to date."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from bot.core.refusal import Refusal
from bot.store import standings
from bot.store.records import Tally
from bot.store.standings import Count, Member

from . import names
from .base import Request, Service, Unavailable
from .ratings import points

Kind = Literal["rating", "wins", "daily"]
Period = Literal["week", "month", "all"]

LINES_A_PAGE = 10
PLACES = 10_000
"""Only so many are listed and numbered, because finding a place means counting those above it."""
_SECONDS = {"week": 7 * 24 * 3600, "month": 30 * 24 * 3600}
_AT_A_TIME, _TRIES = 100, 10


class NeedsCompany(Refusal):
    """There is nobody to rank in a person's own DM, or on their own daily code."""


class Ranked(NamedTuple):
    place: int  # equals share one; past `PLACES` it says only that
    tally: Tally


class Leaders(NamedTuple):
    shown: list[Ranked]
    own: Ranked | None  # the caller's, on whatever page
    page: int  # counted from 0
    pages: int


async def leaders(
    service: Service, request: Request, kind: Kind, period: Period, wanted_page: int
) -> Leaders:
    """Best first. Fewer guesses break ties on the daily board."""
    scope, me, board = request.place.scope, request.person.id, _board(kind, period)
    if request.place.is_own_dm or (kind == "daily" and not request.place.guild):
        raise NeedsCompany

    def work(db: Connection) -> Leaders:
        count = partial(standings.count, db, scope, board, PLACES)
        pages = max(1, -(-count() // LINES_A_PAGE))
        page = min(wanted_page, pages - 1)
        skip, shown = page * LINES_A_PAGE, list[Ranked]()
        for n, tally in enumerate(standings.page(db, scope, board, skip, LINES_A_PAGE), skip + 1):
            if not shown:
                n = count(above=tally) + 1  # a tie may have begun on an earlier page
            elif (tally.score, tally.guesses) == (shown[-1].tally.score, shown[-1].tally.guesses):
                n = shown[-1].place
            shown.append(Ranked(n, tally))
        own = standings.tallies(db, scope, board, [me]).get(me)
        return Leaders(shown, own and Ranked(count(above=own) + 1, own), page, pages)

    with service.slow_turn(request):
        # A board that lacks the last minute is better than none, as when the disk is full.
        with suppress(Unavailable):
            await names.save(service, scope)
            await recount(service, scope)
        return await service.database.read_slowly(work)


async def recount(service: Service, scope: int | None = None) -> None:
    """Count again those who are due it, in one scope or in all, a few at a time."""
    count, tries = partial(_count_some, now=service.clock(), scope=scope), 0
    while tries < _TRIES and (counts := await service.database.read_slowly(count)):
        saved = await service.database.write(partial(standings.save, counts=counts))
        is_last = len(counts) < _AT_A_TIME
        if is_last and saved == len(counts):
            return
        if is_last or not saved:
            tries += 1
            await asyncio.sleep(0.05)  # an ending or another count has hold of the rest


def _count_some(db: Connection, now: float, scope: int | None) -> list[Count]:
    by_scope: defaultdict[int, list[Member]] = defaultdict(list)
    for member in standings.due(db, now, scope, _AT_A_TIME):
        by_scope[member.scope].append(member)
    return [count for together in by_scope.values() for count in _count(db, together, now)]


def _count(db: Connection, members: list[Member], now: float) -> list[Count]:
    """What the results and ratings of one scope's members come to."""
    boards = {m.player: {} if m.mu is None else {"rating": (points(m.mu), 0)} for m in members}
    lapses: defaultdict[int, list[float]] = defaultdict(list)
    starts = {"all": 0.0} | {period: now - seconds for period, seconds in _SECONDS.items()}
    for player, daily, period, wins in standings.wins(db, members[0].scope, list(boards), starts):
        board = _board("daily" if daily else "wins", period)
        boards[player][board] = wins.number, wins.guesses if daily else 0
        if period in _SECONDS:
            lapses[player].append(wins.oldest + _SECONDS[period])
    return [Count(m, boards[m.player], min(lapses[m.player], default=None)) for m in members]


def _board(kind: Kind, period: str) -> str:
    return kind if kind == "rating" else f"{kind}.{period}"
