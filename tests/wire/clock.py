"""The wall clock that a test shares with its bots, and the ids that follow it."""

import itertools
import mmap
import tempfile
import time
from pathlib import Path

DISCORD_EPOCH_MS = 1_420_070_400_000


class Clock:
    """Real time plus an offset, and the bots' error, in a file that `launch.py` maps too."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="wire-")
        self.path = Path(self._folder.name, "clock")
        self.path.write_bytes(bytes(16))
        with self.path.open("r+b") as file:
            self._map = mmap.mmap(file.fileno(), 16)
        self._offset = memoryview(self._map).cast("d")
        self._last_id = 0
        self._serials = itertools.count(1 << 21)

    @property
    def host_error(self) -> float:
        return self._offset[1]

    @host_error.setter
    def host_error(self, seconds: float) -> None:
        self._offset[1] = seconds

    def now(self) -> float:
        return time.time() + self._offset[0]

    def advance(self, seconds: float) -> None:
        self._offset[0] += seconds

    def snowflake(self) -> int:
        """An id stamped with this clock, above all earlier ones even if the clock went back."""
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
        self._offset.release()
        self._map.close()
        self._folder.cleanup()
