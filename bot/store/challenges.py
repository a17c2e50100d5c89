"""Limit how often one person's challenges mention another, in any channel or server.

A pair is kept as a short-lived hash, which erasing one's data leaves, so that is no way round.
"""

from hashlib import blake2b

from sqlalchemy import Connection, text

from .tables import challenges

MENTION_GAP = 10 * 60

_CLAIM = text(
    "INSERT INTO challenges (pair, at) VALUES (:pair, :now) "
    "ON CONFLICT (pair) DO UPDATE SET at = excluded.at WHERE challenges.at <= :long_ago"
)


def claim_mention(db: Connection, challenger: int, opponent: int, now: float) -> bool:
    """True at most once in MENTION_GAP, in any process."""
    digest = blake2b(f"{challenger}:{opponent}".encode(), digest_size=7).digest()
    values = {"pair": int.from_bytes(digest), "now": now, "long_ago": now - MENTION_GAP}
    return bool(db.execute(_CLAIM, values).rowcount)


def prune(db: Connection, now: float) -> None:
    db.execute(challenges.delete().where(challenges.c.at <= now - MENTION_GAP))
