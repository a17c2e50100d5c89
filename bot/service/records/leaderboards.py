"""A page of one of a server's leaderboards."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.ladder import counted
from bot.core.refusal import Refusal
from bot.store import records, scopes, seasons, standings
from bot.store.records import Tally
from bot.store.seasons import Champion

from ..base import Request, Service, Unavailable
from ..calendar import todays_number, was_down_yesterday
from ..zones.lookup import zone_of
from . import names
from .counting import board_name, recount

Kind = Literal["rating", "wins", "daily"]
Period = Literal["today", "yesterday", "week", "month", "season", "all"]

LINES_A_PAGE = 10
PLACES = 10_000
"""The most places that are listed and numbered, as finding one means counting those above it."""
DAYS_AGO = {"today": 0, "yesterday": 1}


class NeedsCompany(Refusal):
    """There is nobody to rank in a person's own DM, or on their own daily code."""


class Ranked(NamedTuple):
    """A line of a leaderboard, with its place."""

    place: int  # equals share one; any number above `PLACES` means only "further down"
    tally: Tally


class Leaders(NamedTuple):
    """One page of a leaderboard."""

    kind: Kind
    period: Period
    shown: list[Ranked]
    own: Ranked | None  # the caller's, on whatever page
    page: int  # counted from 0
    pages: int
    season: int = 1


class Champions(NamedTuple):
    """One page of the winners of past seasons."""

    shown: list[Champion]
    page: int
    pages: int


async def leaders(
    service: Service, request: Request, kind: Kind | None, period: Period | None, page: int
) -> Leaders:
    """Load a page of a leaderboard: of `kind`, or else of the first kind that has rows.

    Fewer guesses break ties on the daily one.
    """
    scope, me = request.member
    if request.place.is_own_dm or (kind == "daily" and not request.place.guild):
        raise NeedsCompany

    def work(db: Connection) -> Leaders:
        empty = []
        for one in [kind] if kind else _likeliest_first(period):
            if period in DAYS_AGO and one != "rating":
                found = _of_a_day(db, service, request, one, period, page)
            else:
                found = _from_standings(db, scope, one, period or "all", me, page)
            if found.shown:
                return found
            empty += [found] if one != "daily" or request.place.guild else []
        return empty[0]

    with service.slow_turn(request):
        # A board that lacks the last minute is better than none, as when the disk is full.
        with suppress(Unavailable):
            await bring_up_to_date(service, scope)
        return await service.database.read_slowly(work)


async def champions(service: Service, request: Request, wanted_page: int) -> Champions:
    """Load a page of the winners of the server's past seasons."""
    if not request.place.guild:
        raise NeedsCompany
    with service.slow_turn(request):
        read = partial(seasons.all_champions, scope=request.place.scope)
        everyone = await service.database.read_slowly(read)
    skip, page, pages = _paged(len(everyone), wanted_page)
    return Champions(everyone[skip : skip + LINES_A_PAGE], page, pages)


async def bring_up_to_date(service: Service, scope: int) -> None:
    """Save a scope's changed names, and recount its leaderboard lines that are out of date."""
    await names.save(service, scope)
    await recount(service, scope)


def _from_standings(
    db: Connection, scope: int, kind: Kind, period: Period, me: int, wanted: int
) -> Leaders:
    """Read page `wanted` of a stored leaderboard, and the line of the player `me`."""
    season = seasons.current(db, scope)
    board = board_name(kind, period, season)
    count = partial(standings.count, db, scope, board, PLACES)
    skip, page, pages = _paged(count(), wanted)
    lines = standings.page(db, scope, board, skip, LINES_A_PAGE)
    # A tie may have begun on an earlier page.
    shown = in_places(lines, skip, count(above=lines[0]) + 1) if lines else []
    own = standings.tallies(db, scope, board, [me]).get(me)
    ranked = own and Ranked(count(above=own) + 1, own)
    return Leaders(kind, period, shown, ranked, page, pages, season)


def in_places(best_first: Sequence[Tally], skipped: int = 0, first: int = 1) -> list[Ranked]:
    """Give sorted lines their places, which equals share.

    For a later page, `skipped` lines come before these, and the first of these has place `first`.
    """
    places = {best_first[0].merit: first} if best_first else {}
    numbered = enumerate(best_first, skipped + 1)
    return [Ranked(places.setdefault(tally.merit, n), tally) for n, tally in numbered]


def solvers(scores: Sequence[Tally]) -> list[Ranked]:
    """Rank those who solved one day's code, by fewest guesses."""
    return in_places(sorted((one for one in scores if one.score), key=lambda one: one.merit))


def _of_a_day(
    db: Connection, service: Service, request: Request, kind: Kind, period: Period, wanted: int
) -> Leaders:
    """A page of today's or yesterday's leaderboard, whose results are few enough to rank afresh."""
    (scope, me), ago, now = request.member, DAYS_AGO[period], service.clock()
    if ago and was_down_yesterday(db, service, request.place, now):
        ranked = []
    elif kind == "daily":
        number = todays_number(db, service, request.place, now) - ago
        ranked = solvers(records.day_scores(db, scope, number))
    else:
        zone = zone_of(scopes.load_settings(db, scope))
        start, end = (days.day_start(now, zone, later) for later in (-ago, 1 - ago))
        wins = Counter(w.player for w in counted(records.wins_between(db, scope, start, end), zone))
        ranked = in_places([Tally(player, "", n) for player, n in wins.most_common()])
    skip, page, pages = _paged(min(len(ranked), PLACES), wanted)
    shown = ranked[skip : skip + LINES_A_PAGE]
    own = [one for one in ranked if one.tally.player == me]
    named = records.names_of(db, scope, [one.tally.player for one in shown + own])
    shown, own = (
        [Ranked(place, tally._replace(name=named[tally.player])) for place, tally in some]
        for some in (shown, own)
    )
    return Leaders(kind, period, shown, own[0] if own else None, page, pages)


def _likeliest_first(period: Period | None) -> list[Kind]:
    """The kinds of leaderboard to try, in order, when the caller named none."""
    if period in DAYS_AGO:
        return ["daily", "wins"]
    return ["wins", "daily"] if period else ["rating", "wins", "daily"]


def _paged(lines: int, wanted: int) -> tuple[int, int, int]:
    """The lines to skip, the existing page nearest to `wanted`, and the number of pages."""
    pages = max(1, -(-lines // LINES_A_PAGE))
    page = min(wanted, pages - 1)
    return page * LINES_A_PAGE, page, pages
