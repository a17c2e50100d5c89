"""What a server's daily code keeps of people who are erased, so that erasing changes no result."""

from sqlalchemy import Connection, select, text

from ..pairs import hash_of
from ..tables import days, erased_attempts, erased_days

_PLAYED = text(
    "INSERT INTO erased_days (scope, day, solved) VALUES (:scope, :day, :solved) "
    "ON CONFLICT (scope, day) DO UPDATE SET solved = erased_days.solved OR excluded.solved"
)


def keep_day(db: Connection, scope: int, day: int, solved: bool) -> None:
    """Note that somebody played this day, for the server's streak and its daily post."""
    db.execute(_PLAYED, {"scope": scope, "day": day, "solved": solved})


def played_on(db: Connection, scope: int, day: int) -> bool:
    """Whether somebody who has since been erased played this day."""
    return db.scalar(select(erased_days.c.day).filter_by(scope=scope, day=day)) is not None


def keep_attempt(db: Connection, scope: int, day: int, person: int) -> None:
    """Note, as a hash, that a person being erased has had their attempt at this day's code."""
    db.execute(erased_attempts.insert(), _attempt(scope, day, person))


def had_attempt(db: Connection, scope: int, day: int, person: int) -> bool:
    """Whether this person had an attempt at this day's code before they were erased."""
    theirs = select(erased_attempts.c.day).filter_by(**_attempt(scope, day, person))
    return db.scalar(theirs) is not None


def prune(db: Connection, now: float) -> None:
    """Forget the attempts at every day that is over."""
    same_day = days.c.scope == erased_attempts.c.scope, days.c.number == erased_attempts.c.day
    running = select(days.c.scope).where(*same_day, days.c.ends_at > now)
    db.execute(erased_attempts.delete().where(~running.exists()))


def _attempt(scope: int, day: int, person: int) -> dict[str, int]:
    return {"scope": scope, "day": day, "who": hash_of(scope, day, person)}
