"""Leaderboards, stored in order, so that a page costs the same in a server of any size.

They are copies of what results and ratings say. A member's are counted again when `recount_at`
comes: at once after an ending, and when a win grows too old for one of the periods.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from .records import Tally
from .tables import members, results, standings


class Member(NamedTuple):
    scope: int
    player: int
    changes: int  # as it was read; a count that missed a later change is not saved
    mu: float | None


class Wins(NamedTuple):
    number: int
    guesses: int
    oldest: float


class Count(NamedTuple):
    member: Member
    boards: dict[str, tuple[int, int]]  # a score, and the guesses that break a tie
    good_until: float | None


_THIS_MEMBER = members.c.scope == bindparam("of"), members.c.player == bindparam("who")
_NAMED = select(standings.c.player, members.c.name, standings.c.score, standings.c.guesses)
_NAMED = _NAMED.select_from(standings.join(members))


def due(db: Connection, now: float, scope: int | None, limit: int) -> list[Member]:
    """Members to count again, in one scope or in all."""
    query = select(*members.c[Member._fields]).where(members.c.recount_at <= now)
    if scope is not None:
        query = query.where(members.c.scope == scope)
    return [Member(*row) for row in db.execute(query.order_by(members.c.recount_at).limit(limit))]


def wins(
    db: Connection, scope: int, players: Collection[int], periods: Mapping[str, float]
) -> Iterable[tuple[int, bool, str, Wins]]:
    """Each player's wins since each period's start, daily codes (True) apart from the rest."""
    daily, sums = results.c.day.is_not(None), list[ColumnElement[Any]]()
    for since in periods.values():
        parts = func.count(), func.sum(results.c.guesses), func.min(results.c.at)
        sums += [part.filter(results.c.at > since) for part in parts]
    theirs = results.c.player.in_(players), results.c.scope == scope, results.c.won
    query = select(results.c.player, daily, *sums).where(*theirs).group_by(results.c.player, daily)
    for player, is_daily, *found in db.execute(query):
        for n, period in enumerate(periods):
            if (won := Wins(*found[3 * n : 3 * n + 3])).number:
                yield player, bool(is_daily), period, won


def save(db: Connection, counts: Sequence[Count]) -> int:
    """Returns how many were saved. A member whose game is ending just now is left due."""
    scopes, players = {c.member.scope for c in counts}, {c.member.player for c in counts}
    same = members.c.scope.in_(scopes) & members.c.player.in_(players)
    locked = select(*members.c[Member._fields]).where(same).with_for_update(skip_locked=True)
    unchanged = {Member(*row) for row in db.execute(locked)}
    marks, rows = [], []
    for member, boards, good_until in counts:
        if member in unchanged:
            marks.append({"of": member.scope, "who": member.player, "recount_at": good_until})
            rows += [
                {"scope": member.scope, "player": member.player, "board": board}
                | {"score": score, "guesses": guesses, "sort_key": _sort_key(score, guesses)}
                for board, (score, guesses) in boards.items()
            ]
    if marks:
        old = standings.c.scope == bindparam("of"), standings.c.player == bindparam("who")
        db.execute(standings.delete().where(*old), marks)
        db.execute(members.update().where(*_THIS_MEMBER), marks)
    if rows:
        db.execute(standings.insert(), rows)
    return len(marks)


def page(db: Connection, scope: int, board: str, skip: int, limit: int) -> list[Tally]:
    """Best first."""
    order = standings.c.sort_key, standings.c.player
    # The rows that are skipped are read from the index alone.
    chosen = select(standings.c.player).where(*_on(scope, board)).order_by(*order)
    players = db.scalars(chosen.offset(skip).limit(limit)).all()
    found = tallies(db, scope, board, players)
    return [found[player] for player in players]


def tallies(db: Connection, scope: int, board: str, players: Collection[int]) -> dict[int, Tally]:
    query = _NAMED.where(*_on(scope, board), standings.c.player.in_(players))
    return {row.player: Tally(*row) for row in db.execute(query)}


def count(db: Connection, scope: int, board: str, most: int, above: Tally | None = None) -> int:
    """How many are on the board, or better than `above`. It stops counting at `most`."""
    query = select(standings.c.sort_key).where(*_on(scope, board))
    if above:
        query = query.where(standings.c.sort_key < _sort_key(above.score, above.guesses))
    some = query.order_by(standings.c.sort_key).limit(most).subquery()
    return db.execute(select(func.count()).select_from(some)).scalar_one()


def _on(scope: int, board: str) -> tuple[ColumnElement[bool], ...]:
    return standings.c.scope == scope, standings.c.board == board


def _sort_key(score: int, guesses: int) -> int:
    """Lower is better: a higher score, then fewer guesses."""
    return guesses - (score << 32)
