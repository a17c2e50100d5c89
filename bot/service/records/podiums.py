"""A season's podium: its first ten, and everyone who shares first place."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from bot.store import records, scopes, seasons, standings
from bot.store.records import Tally
from bot.store.seasons import Line

from ..base import Service
from ..ratings import NEWCOMER, points
from ..zones.lookup import zone_of
from .counting import board_name, counted_by_player, tallies
from .leaderboards import LINES_A_PAGE, PLACES, Kind, in_places

DECIDERS: tuple[Kind, ...] = "rating", "wins", "daily"
"""The first of these boards that has rows decides a season."""
_AT_A_TIME = 200


def of_running_season(db: Connection, scope: int) -> list[Line]:
    """The podium that the current season would have if it closed now."""
    season = seasons.current(db, scope)
    for kind in DECIDERS:
        board = board_name(kind, "season", season)
        if best := standings.page(db, scope, board, 0, LINES_A_PAGE):
            if best[-1].merit == best[0].merit:
                best = standings.page(db, scope, board, 0, PLACES)
            return _podium(kind, best)
    return []


class Closed(NamedTuple):
    """A closed season and its podium."""

    season: int
    podium: list[Line]


def closed_with(db: Connection, scope: int, game: int) -> Closed | None:
    """The season that a game counts in, if it is closed and anyone is on its podium."""
    season = records.season_of(db, game)
    if not season or not (podium := seasons.podium(db, scope, season)):
        return None
    return Closed(season, podium)


async def without_game(service: Service, scope: int, closed: Closed, game: int) -> Closed:
    """Work out a closed season's podium without one game, reading a few players at a time."""
    read, boards = service.database.read_slowly, defaultdict[str, list[Tally]](list)
    season, first = closed.season, closed.podium[0]
    totals = list((await read(lambda db: records.season_totals(db, scope, season, game))).items())
    for start in range(0, len(totals), _AT_A_TIME):
        some = dict(totals[start : start + _AT_A_TIME])
        for kind, tally in await read(partial(_count, scope, season, game, some)):
            boards[kind].append(tally)
    kind = next((kind for kind in DECIDERS if boards[kind]), DECIDERS[0])
    lines = _podium(kind, sorted(boards[kind], key=lambda tally: (tally.merit, tally.player)))
    # The first places stay empty if their holders have erased their data.
    empty = first.place - 1 if kind == first.board else 0
    return Closed(season, [line._replace(place=line.place + empty) for line in lines])


def _count(
    scope: int, season: int, without: int, changes: dict[int, int], db: Connection
) -> list[tuple[str, Tally]]:
    """These players' lines on each board, given the sum of each one's rating changes."""
    start, lines = points(NEWCOMER.mu), []
    for player, rests_on in records.experience(db, scope, changes, season, without).items():
        rating = Tally(player, "", start + changes[player], provisional=rests_on.provisional)
        lines.append(("rating", rating))
    zone = zone_of(scopes.load_settings(db, scope))
    for wins in counted_by_player(records.wins_of(db, scope, changes, without), zone).values():
        lines += tallies([win for win in wins if win.season == season]).items()
    return lines


def _podium(kind: Kind, best_first: Sequence[Tally]) -> list[Line]:
    """Keep the first ten of a board's lines, and any more that share first place."""
    ranked = enumerate(in_places(best_first[:PLACES]))
    return [Line(kind, *one) for n, one in ranked if n < LINES_A_PAGE or one.place == 1]
