"""Limits on two people: how often one's challenges mention the other, and how often they are rated.

A pair is kept as a short-lived hash, which erasing one's data leaves, so that is no way round.
"""

from collections.abc import Iterable
from datetime import date
from hashlib import blake2b

from sqlalchemy import Connection, text

from bot.core.ladder import RATED_A_DAY

from .tables import challenges, rated_pairs

MENTION_GAP = 10 * 60
_LONGER_THAN_ANY_DAY = 26 * 3600

_MENTION = text(
    "INSERT INTO challenges (pair, at) VALUES (:pair, :now) "
    "ON CONFLICT (pair) DO UPDATE SET at = excluded.at WHERE challenges.at <= :long_ago"
)
_RATE = text(
    "INSERT INTO rated_pairs (pair, games, at) VALUES (:pair, 1, :now) "
    "ON CONFLICT (pair) DO UPDATE SET games = rated_pairs.games + 1 WHERE rated_pairs.games < :most"
)


def claim_mention(db: Connection, challenger: int, opponent: int, now: float) -> bool:
    """True at most once in MENTION_GAP, in any channel, server or process."""
    values = {"pair": _hash(challenger, opponent), "now": now, "long_ago": now - MENTION_GAP}
    return bool(db.execute(_MENTION, values).rowcount)


def claim_rating(db: Connection, scope: int, both: Iterable[int], day: date, now: float) -> bool:
    """True at most RATED_A_DAY times, even for games that end together."""
    values = {"pair": _hash(scope, day, *sorted(both)), "now": now, "most": RATED_A_DAY}
    return bool(db.execute(_RATE, values).rowcount)


def prune(db: Connection, now: float) -> None:
    db.execute(challenges.delete().where(challenges.c.at <= now - MENTION_GAP))
    db.execute(rated_pairs.delete().where(rated_pairs.c.at <= now - _LONGER_THAN_ANY_DAY))


def _hash(*parts: object) -> int:
    return int.from_bytes(blake2b(":".join(map(str, parts)).encode(), digest_size=7).digest())
