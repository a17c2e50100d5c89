"""The clocks that a test shares with its bots, and the ids that follow them."""

import itertools
import math
import mmap
import tempfile
import time
from pathlib import Path

DISCORD_EPOCH_MS = 1_420_070_400_000
OFFSET, HOST_ERROR, LAG, STOP = range(4)  # the file's numbers, in the order that `launch.py` reads


class Clock:
    """A steady time and a wall time, in a file that `launch.py` maps too.

    The steady time is the machine's less a lag, and goes no further than a stop. The wall time is
    that plus an offset.
    """

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="wire-")
        self.path = Path(self._folder.name, "clock")
        self.path.write_bytes(bytes(32))
        with self.path.open("r+b") as file:
            self._map = mmap.mmap(file.fileno(), 32)
        self._shared = memoryview(self._map).cast("d")
        self._shared[OFFSET], self._shared[STOP] = time.time() - time.monotonic(), math.inf
        self._last_id = 0
        self._serials = itertools.count(1 << 21)

    @property
    def host_error(self) -> float:
        return self._shared[HOST_ERROR]

    @host_error.setter
    def host_error(self, seconds: float) -> None:
        self._shared[HOST_ERROR] = seconds

    def steady(self) -> float:
        return min(self._shared[STOP], time.monotonic() - self._shared[LAG])

    def now(self) -> float:
        return self.steady() + self._shared[OFFSET]

    def advance(self, seconds: float) -> None:
        self._shared[OFFSET] += seconds

    def hold(self) -> None:
        self._shared[STOP] = self.steady()

    def run_for(self, seconds: float) -> None:
        """Let a held clock run on at the real pace, for that long."""
        # The lag comes first, so that no reader sees the new stop with the old lag.
        real, stop = time.monotonic(), self._shared[STOP]
        self._shared[LAG] = max(self._shared[LAG], real - stop)
        self._shared[STOP] = max(stop, real - self._shared[LAG] + seconds)

    def snowflake(self) -> int:
        """An id stamped with this clock, above all earlier ones even if the clock went back."""
        if self.steady() == self._shared[STOP]:
            # Even on a held clock, an id is later than whatever led to it.
            self._shared[STOP] += 0.001
            self._shared[LAG] -= 0.001
        stamped = (int(self.now() * 1000) - DISCORD_EPOCH_MS) << 22
        self._last_id = max(self._last_id + 1, stamped)
        return self._last_id

    def old_snowflake(self, ago: float) -> int:
        """An id made some seconds ago. Its low bits keep it apart from the ids of that moment."""
        return (int((self.now() - ago) * 1000) - DISCORD_EPOCH_MS) << 22 | next(self._serials)

    def catch_up(self) -> None:
        """Undo any step back, so that ids and the clock agree again."""
        latest = ((self._last_id >> 22) + DISCORD_EPOCH_MS) / 1000
        self.advance(max(0.0, latest - self.now()))

    def close(self) -> None:
        self._shared.release()
        self._map.close()
        self._folder.cleanup()
