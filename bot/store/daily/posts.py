"""Each scope's daily post, and who asked to be mentioned in it. Lock the scope to change them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from ..records import not_barred
from ..shards import Shards, shard_key
from ..tables import games, posts, reminded


class Post(NamedTuple):
    """Where a server's daily post or a person's reminder goes, and how far the posting has got."""

    channel: int | None = None  # None is off
    locale: str = "en-US"
    role: int | None = None
    role_is_open: bool = False  # anyone could mention it, when it was chosen
    day: int = 0  # the last day that has had its post, or is to have none
    played: int = 0  # the last day on which anyone played, or on which it was switched on
    due_at: float | None = None  # when to look at it next; None while it is off or rests
    tried_at: float | None = None  # the first attempt at `day`'s, until one is known to have worked
    refused: bool = False  # Discord did not let the bot post the last one
    # A message that went out without the code, and the day whose post it is.
    draft: int | None = None
    draft_channel: int | None = None
    draft_day: int | None = None
    asked_at: float | None = None  # when a person last switched theirs on; a server's has none

    @property
    def is_dm(self) -> bool:
        """Whether this is a person's reminder, in their DM with the bot."""
        return self.asked_at is not None


_POST = select(*posts.c[Post._fields]).where(posts.c.scope == bindparam("scope"))
_UPDATE = posts.update().where(posts.c.scope == bindparam("of"))


def load(db: Connection, scope: int) -> Post:
    return Post(*db.execute(_POST, {"scope": scope}).first() or ())


def save(db: Connection, scope: int, post: Post) -> None:
    if not db.execute(_UPDATE, {"of": scope} | post._asdict()).rowcount:
        key = shard_key(None if post.is_dm else scope)
        db.execute(posts.insert(), {"scope": scope, "shard_key": key} | post._asdict())


def due(db: Connection, now: float, shards: Shards, limit: int) -> Sequence[int]:
    """The scopes whose daily post is due, the longest due first.

    A scope waits for its boards that have run out to be closed, so that it can count them.
    """
    come = posts.c.due_at <= now, _no_open_board(games.c.day > 0, games.c.deadline + 0 <= now)
    query = select(posts.c.scope).where(*come, shards.hold(posts.c.shard_key))
    return db.scalars(query.order_by(posts.c.due_at).limit(limit)).all()


def finishable(db: Connection, shards: Shards, limit: int) -> Sequence[int]:
    """Servers whose draft can now be given its code."""
    ready = posts.c.draft.is_not(None), _no_open_board(games.c.day == posts.c.draft_day - 1)
    query = select(posts.c.scope).where(*ready, shards.hold(posts.c.shard_key))
    return db.scalars(query.order_by(posts.c.draft).limit(limit)).all()


def _no_open_board(*which: ColumnElement[bool]) -> ColumnElement[bool]:
    """The SQL condition that the post's scope has no unfinished game that matches `which`."""
    here = games.c.scope == posts.c.scope, games.c.ended_at.is_(None)
    # As a value, so that PostgreSQL asks the index for each server and never reads all boards.
    return select(games.c.day).where(*here, *which).limit(1).scalar_subquery().is_(None)


def asked_to_be_reminded(db: Connection, scope: int, since: int) -> Sequence[int]:
    """The players to remind: those who have played or asked `since` that day, or are barred.

    The reminders of all others are deleted.
    """
    here = reminded.c.scope == scope
    db.execute(reminded.delete().where(here, reminded.c.day < since, not_barred(reminded)))
    return db.scalars(select(reminded.c.player).where(here).order_by(reminded.c.player)).all()


def yet_to_play(db: Connection, scope: int, day: int, players: Sequence[int]) -> list[int]:
    """Those of the players who have not opened that day's board."""
    theirs = select(games.c.owner).filter_by(scope=scope, day=day).where(games.c.owner.in_(players))
    played = set(db.scalars(theirs)) if players else set()
    return [player for player in players if player not in played]


def remind(db: Connection, scope: int, player: int, day: int) -> None:
    """Put a player on the list of those whom the daily post mentions."""
    db.execute(reminded.insert(), {"scope": scope, "player": player, "day": day})


def keep_reminding(db: Connection, scope: int, player: int, since: int, day: int) -> None:
    """Renew a player's reminder as of `day`, unless it was last renewed before `since`."""
    theirs = reminded.update().filter_by(scope=scope, player=player)
    db.execute(theirs.where(reminded.c.day >= since).values(day=day))


def stop_reminding(db: Connection, scope: int, player: int) -> None:
    db.execute(reminded.delete().filter_by(scope=scope, player=player))
