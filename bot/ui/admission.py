"""Decide at the door: is an interaction too old to answer, or one of a flood?"""

import time
from dataclasses import dataclass

from discord.utils import DISCORD_EPOCH

from bot.core.refusal import Refusal


@dataclass
class TooFast(Refusal):
    limit: int


class RateLimit:
    """Each person may use `per_minute` at once, and regains them evenly over a minute."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._rested_at: dict[int, float] = {}

    def check(self, person: int, now: float) -> None:
        if not self._per_minute:
            return
        rested_at = max(now, self._rested_at.get(person, now)) + 60 / self._per_minute
        if rested_at > now + 60.001:
            raise TooFast(self._per_minute)
        self._rested_at[person] = rested_at

    def forget_rested(self, now: float) -> None:
        self._rested_at = {person: at for person, at in self._rested_at.items() if at > now}


class Lateness:
    """How long ago Discord made an interaction, even on a host whose clock is wrong.

    An id holds its creation time. The shortest delay seen lately is taken as no delay, so a
    clock that runs ahead cannot make every interaction look stale.
    """

    _DRIFT = 0.001  # seconds a second; far more than real clocks drift

    def __init__(self) -> None:
        self._shortest = float("inf")
        self._seen_at = time.monotonic()

    def of(self, interaction_id: int, wall_clock: float) -> float:
        made = ((interaction_id >> 22) + DISCORD_EPOCH) / 1000
        now = time.monotonic()
        self._shortest = min(self._shortest + (now - self._seen_at) * self._DRIFT, now - made)
        self._seen_at = now
        return max(0.0, min(now - made - self._shortest, wall_clock - made))
