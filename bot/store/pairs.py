"""Limits on two people: how often one's challenges mention the other, and their games count.

A pair is kept as a short-lived hash, which erasing one's data leaves, so that is no way round.
"""

from collections.abc import Iterable
from datetime import date
from hashlib import blake2b

from sqlalchemy import Connection, text

from bot.core.ladder import PAIR_A_DAY
from bot.core.modes.duel import MENTION_GAP

from .tables import challenges, rated_pairs

_LONGER_THAN_ANY_DAY = 26 * 3600

_MENTION = text(
    "INSERT INTO challenges (pair, at) VALUES (:pair, :now) "
    "ON CONFLICT (pair) DO UPDATE SET at = excluded.at WHERE challenges.at <= :long_ago"
)
_COUNT = text(
    "INSERT INTO rated_pairs (pair, games, at) VALUES (:pair, 1, :now) "
    "ON CONFLICT (pair) DO UPDATE SET games = rated_pairs.games + 1 WHERE rated_pairs.games < :most"
)


def claim_mention(db: Connection, challenger: int, opponent: int, now: float) -> bool:
    """Claim a challenger's mention of an opponent, and return whether it is allowed.

    It is allowed at most once in MENTION_GAP, in any channel, server or process.
    """
    values = {"pair": hash_of(challenger, opponent), "now": now, "long_ago": now - MENTION_GAP}
    return bool(db.execute(_MENTION, values).rowcount)


def claim_rating(db: Connection, scope: int, both: Iterable[int], day: date, now: float) -> bool:
    """Use up one of this pair's rated games for the day. False if none is left."""
    return _claim(db, hash_of(scope, day, *sorted(both)), now)


def claim_win(db: Connection, scope: int, both: Iterable[int], day: date, now: float) -> bool:
    """Use up one of this pair's counted wins for the day. False if none is left."""
    return _claim(db, hash_of("win", scope, day, *sorted(both)), now)


def _claim(db: Connection, pair: int, now: float) -> bool:
    """Count one more game for a pair. True at most PAIR_A_DAY times, even if games end together."""
    return bool(db.execute(_COUNT, {"pair": pair, "now": now, "most": PAIR_A_DAY}).rowcount)


def prune(db: Connection, now: float) -> None:
    """Forget the pairs whose limits have run out."""
    db.execute(challenges.delete().where(challenges.c.at <= now - MENTION_GAP))
    db.execute(rated_pairs.delete().where(rated_pairs.c.at <= now - _LONGER_THAN_ANY_DAY))


def hash_of(*parts: object) -> int:
    return int.from_bytes(blake2b(":".join(map(str, parts)).encode(), digest_size=7).digest())
