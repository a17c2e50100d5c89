"""The time by Discord's clock, which players' countdowns follow, even if the host's is slow."""

import logging
import time

log = logging.getLogger(__name__)

TOLERANCE = 0.5
LONGEST_DELAY = 3.0  # Discord takes no answer to an older interaction
WARN_EVERY = 24 * 3600


class Clock:
    """Call it for Unix seconds. It learns from signing in, and from every interaction.

    A slow host's time is corrected. A fast one's is not, because time would have to run backwards.
    """

    def __init__(self) -> None:
        self._slow_by = 0.0
        self._host_from_steady = 0.0  # how far apart the host's two clocks were when that was set
        self._warned_at = -float("inf")

    def __call__(self) -> float:
        host = time.time()
        if self._slow_by:
            jump = host - time.monotonic() - self._host_from_steady
            # A jump of another size is a laptop's sleep, which the steady clock does not count.
            if abs(jump - self._slow_by) < min(LONGEST_DELAY, self._slow_by / 2):
                self._slow_by = 0.0  # the host's clock has been put right
        return host + self._slow_by

    def told(self, now: float) -> None:
        """Discord has just said what time it is."""
        self.answered(self.arrived(now))

    def arrived(self, made: float) -> float:
        """Nothing arrives before it is made. Returns how far ahead of the host it was."""
        ahead = made - time.time()
        if made > self() + (0 if self._slow_by else TOLERANCE):
            self._correct(ahead)
            if ahead >= 1:
                self._warn(f"{ahead:.0f} s slow, so the bot goes by Discord's time")
        return ahead

    def answered(self, ahead: float) -> None:
        """Discord took the answer, so the interaction was not old, however old it looked."""
        if ahead < self._slow_by - LONGEST_DELAY - TOLERANCE:
            self._correct(max(ahead, 0.0))
        if ahead < -LONGEST_DELAY - TOLERANCE:
            self._warn(f"{-ahead:.0f} s fast, so games end that much before their countdowns")

    def _correct(self, slow_by: float) -> None:
        self._slow_by, self._host_from_steady = slow_by, time.time() - time.monotonic()

    def _warn(self, problem: str) -> None:
        if time.monotonic() - self._warned_at > WARN_EVERY:
            self._warned_at = time.monotonic()
            log.warning("This computer's clock is about %s. Switch on its time sync.", problem)
