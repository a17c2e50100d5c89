"""Track since when players could reach the bot, so that its outages cost nobody rating."""

import sys
import time

from bot.store.shards import Shards, shard_key

LONGEST_PAUSE = 10.0
"""Seconds without a successful sweep that count as an outage, as when the database hangs."""


def _seconds() -> float:
    """Read a steady clock that, on Linux, runs on while a laptop sleeps, unlike the usual one."""
    return time.clock_gettime(time.CLOCK_BOOTTIME) if sys.platform == "linux" else time.monotonic()


class Uptime:
    """When each shard's last outage ended. A shard is up while connected and its sweeps succeed."""

    def __init__(self) -> None:
        self._total = 1
        self._back_at: dict[int, float] = {}  # by connected shard
        self._swept_at: dict[int, float] = {}  # in `_seconds`

    @property
    def connected(self) -> Shards:
        return Shards(self._total, list(self._back_at))

    def connect(self, shard: int, total: int, now: float) -> None:
        self._total = total
        self._back_at[shard], self._swept_at[shard] = now, _seconds()

    def disconnect(self, shard: int) -> None:
        self._back_at.pop(shard, None)

    def pause(self) -> None:
        """Begin an outage of every shard, which the next good sweep ends."""
        self._swept_at = {}

    def swept(self, now: float) -> None:
        """Record a successful sweep, which ends any outage of the connected shards."""
        for shard in self._back_at:
            self.connect(shard, self._total, self._since(shard, now))

    def up_since(self, now: float) -> dict[int, float]:
        """When the last outage ended, for each connected shard."""
        return {shard: self._since(shard, now) for shard in self._back_at}

    def back_at(self, guild: int | None, now: float) -> float:
        """When the last outage ended for this server, or `now` if one is still on."""
        return self._since(shard_key(guild) % self._total, now)

    def _since(self, shard: int, now: float) -> float:
        """When the shard's last outage ended, or `now` if one is still on."""
        pause = _seconds() - self._swept_at.get(shard, -float("inf"))
        return now if pause > LONGEST_PAUSE else self._back_at.get(shard, now)
