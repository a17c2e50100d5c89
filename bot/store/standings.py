"""Leaderboards, stored in order, so that a page costs the same in a server of any size.

They are copies of what results and ratings say. A member's are counted again when `recount_at`
comes: at once after an ending, and when a win grows too old for one of the periods.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from .records import Tally
from .tables import members, standings


class DueMember(NamedTuple):
    """A member whose standings are due to be counted again, as they were when read."""

    scope: int
    player: int
    changes: int  # `members.changes` as read; a count that missed a later change is not saved
    mu: float | None


class Recount(NamedTuple):
    """A member's new line on each leaderboard, and when those go out of date, if ever."""

    member: DueMember
    boards: dict[str, Tally]  # by leaderboard; a tally's name is not stored
    good_until: float | None


_THIS_MEMBER = members.c.scope == bindparam("of"), members.c.player == bindparam("who")
_NAMED = select(standings.c.player, members.c.name, *standings.c["score", "guesses", "provisional"])
_NAMED = _NAMED.select_from(standings.join(members))


def due(db: Connection, now: float, scope: int | None, limit: int) -> list[DueMember]:
    """Members to count again, in one scope or in all."""
    query = select(*members.c[DueMember._fields]).where(members.c.recount_at <= now)
    if scope is not None:
        query = query.where(members.c.scope == scope)
    return [
        DueMember(*row) for row in db.execute(query.order_by(members.c.recount_at).limit(limit))
    ]


def save(db: Connection, counts: Sequence[Recount]) -> int:
    """Store the recounted standings, and return for how many members.

    A member who has changed since being read, or whose game is ending just now, is left due.
    """
    scopes, players = {c.member.scope for c in counts}, {c.member.player for c in counts}
    same = members.c.scope.in_(scopes) & members.c.player.in_(players)
    locked = select(*members.c[DueMember._fields]).where(same).with_for_update(skip_locked=True)
    unchanged = {DueMember(*row) for row in db.execute(locked)}
    marks, rows = [], []
    for member, boards, good_until in counts:
        if member in unchanged:
            marks.append({"of": member.scope, "who": member.player, "recount_at": good_until})
            rows += [
                {"scope": member.scope, "player": member.player, "board": board}
                | {"score": line.score, "guesses": line.guesses, "provisional": line.provisional}
                | {"sort_key": _sort_key(line)}
                for board, line in boards.items()
            ]
    if marks:
        old = standings.c.scope == bindparam("of"), standings.c.player == bindparam("who")
        db.execute(standings.delete().where(*old), marks)
        db.execute(members.update().where(*_THIS_MEMBER), marks)
    if rows:
        db.execute(standings.insert(), rows)
    return len(marks)


def page(db: Connection, scope: int, board: str, skip: int, limit: int) -> list[Tally]:
    """Up to `limit` lines of a leaderboard, best first, after skipping `skip`."""
    order = standings.c.sort_key, standings.c.player
    # The rows that are skipped are read from the index alone.
    chosen = select(standings.c.player).where(*_on(scope, board)).order_by(*order)
    players = db.scalars(chosen.offset(skip).limit(limit)).all()
    found = tallies(db, scope, board, players)
    return [found[player] for player in players]


def tallies(db: Connection, scope: int, board: str, players: Collection[int]) -> dict[int, Tally]:
    """The lines of those of these players who are on a leaderboard."""
    query = _NAMED.where(*_on(scope, board), standings.c.player.in_(players))
    return {row.player: Tally(*row) for row in db.execute(query)}


def count(db: Connection, scope: int, board: str, most: int, above: Tally | None = None) -> int:
    """How many are on the board, or better than `above`. It stops counting at `most`."""
    query = select(standings.c.sort_key).where(*_on(scope, board))
    if above:
        query = query.where(standings.c.sort_key < _sort_key(above))
    some = query.order_by(standings.c.sort_key).limit(most).subquery()
    return db.execute(select(func.count()).select_from(some)).scalar_one()


def _on(scope: int, board: str) -> tuple[ColumnElement[bool], ...]:
    return standings.c.scope == scope, standings.c.board == board


def _sort_key(line: Tally) -> int:
    """A line's `merit` as one number, lowest for the best."""
    return (line.provisional << 62) - (line.score << 32) + line.guesses
