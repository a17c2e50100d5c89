"""Find and move the times that lie in the future, where a wrong clock has put them."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, func, select

from bot.core.days import Day

from .events import made_at
from .games import NEXT_INTERACTION
from .tables import (
    challenges,
    days,
    erased_attempts,
    erased_days,
    games,
    rated_pairs,
    reminded,
    results,
    seasons,
    servers,
    settings,
    side_games,
    welcomes,
)

_NEVER_FAR_AHEAD = (
    *(servers.c.removed_at, challenges.c.at, rated_pairs.c.at, side_games.c.at),
    *(seasons.c.began_at, seasons.c.post_at, games.c.news_at),
    welcomes.c.joined_at,  # an upgrade relies on this, to learn its own time
)


def bring_back(db: Connection, beyond: float, now: float) -> None:
    """Set to `now` each time later than `beyond`, in the columns that never lie far ahead."""
    for time in _NEVER_FAR_AHEAD:
        db.execute(
            time.table.update().where(time > beyond, time < NEXT_INTERACTION), {time.key: now}
        )


def days_after(db: Connection, in_utc: date, anywhere: date) -> dict[int, Day]:
    """Each scope's latest day, if it is dated after today.

    Where a zone has been set, a day may rightly have the date of the zone before it.
    """
    no_zone = select(settings.c.scope).where(settings.c.timezone.is_(None))
    ahead = (days.c.date > anywhere) | ((days.c.date > in_utc) & days.c.scope.in_(no_zone))
    query = select(*days.c["scope", "number", "date", "ends_at", "secret", "preset"]).where(ahead)
    return {scope: Day(*day) for scope, *day in db.execute(query)}


def games_due_after(db: Connection, moment: float) -> Sequence[int]:
    return db.scalars(select(games.c.id).where(games.c.deadline > moment)).all()


def games_ended_after(db: Connection, moment: float) -> Sequence[int]:
    return db.scalars(select(games.c.id).where(games.c.ended_at > moment)).all()


def last_day_before(db: Connection, scope: int, day: int) -> int:
    """The number of the last earlier day that anybody played, or 0."""
    numbers = (
        db.scalar(select(func.max(table.c.day)).where(table.c.scope == scope, table.c.day < day))
        for table in (games, erased_days)
    )
    return max(number or 0 for number in numbers)


def boards_of(db: Connection, scope: int, day: int) -> dict[int, float]:
    """The ids of a day's boards, each with when it was really opened, by Discord's clock."""
    boards = db.scalars(select(games.c.id).filter_by(scope=scope, day=day))
    return {board: made_at(board) for board in boards}


def renumber(db: Connection, scope: int, day: int, number: int) -> None:
    """Give a day an earlier number, everywhere but in its boards' JSON."""
    for table in games, results, erased_days, reminded:
        db.execute(table.update().filter_by(scope=scope, day=day).values(day=number))
    db.execute(erased_attempts.delete().filter_by(scope=scope, day=day))


def redate_results(db: Connection, game: int, at: float) -> None:
    db.execute(results.update().filter_by(game=game).values(at=at))
