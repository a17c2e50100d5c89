"""The bot's one clock, which tells Discord's time whatever the host's clock says."""

import logging
import time
from typing import NamedTuple

log = logging.getLogger(__name__)

SMALLEST_JUMP = 0.5  # seconds that the host's two clocks must part by to count as a jump
ASK_EVERY = 60
"""Seconds between two questions about the time, which keep the steady clock from drifting."""
WARN_FROM, WARN_EVERY = 3, 24 * 3600  # seconds of error in the host's clock, and between warnings


class Reading(NamedTuple):
    """Both of the host's clocks at one moment."""

    steady: float
    wall: float

    @classmethod
    def now(cls) -> "Reading":
        return cls(time.monotonic(), time.time())

    def jump_since(self, earlier: "Reading") -> float:
        """How much further the wall clock has moved than the steady one."""
        return (self.wall - earlier.wall) - (self.steady - earlier.steady)


class Clock:
    """Gives Unix seconds when called: the last time that Discord gave, plus the steady time since.

    A jump of the host's wall clock moves nothing. It may be a mistake as well as a laptop's sleep,
    so it is only a reason to ask Discord.
    """

    def __init__(self) -> None:
        self._checked = Reading.now()
        self._lead = self._checked.wall - self._checked.steady  # our time less the steady clock
        self._host_error = 0.0  # as it was when Discord last told the time
        self.is_set = False  # until it is, this is only the host's time
        self._warned_at = -float("inf")

    def __call__(self) -> float:
        return time.monotonic() + self._lead

    def at_latest(self) -> float:
        """The latest time it may be: ours, or the host's if that jumped ahead, as after sleep."""
        return max(self(), time.time() - self._host_error)

    def age_of(self, made: float) -> float:
        """The seconds since Discord made something that has arrived.

        Nothing arrives before it is made, so a clock that says otherwise is put forward.
        """
        steady = time.monotonic()
        self._lead = max(self._lead, made - steady)
        return max(0.0, steady + self._lead - made)

    @property
    def is_in_doubt(self) -> bool:
        """Whether the host's clock has jumped since Discord last told the time."""
        return abs(Reading.now().jump_since(self._checked)) > SMALLEST_JUMP

    @property
    def should_ask(self) -> bool:
        """Whether it is time to ask Discord for the time again."""
        return self.is_in_doubt or time.monotonic() - self._checked.steady > ASK_EVERY

    def told(self, date: float, asked: Reading) -> None:
        """Set the clock by the `date` of Discord's answer to a request that was sent at `asked`.

        That date is rounded down to the second.
        """
        host = Reading.now()
        if abs(host.jump_since(asked)) > SMALLEST_JUMP:
            return  # the answer may be from before the jump
        ours, latest = host.steady + self._lead, date + 1 + host.steady - asked.steady
        # Ours is more exact than a date, so it stays if it fits, with or without the host's jump.
        estimates = (ours, ours + host.jump_since(self._checked)) if self.is_set else ()
        now = next((estimate for estimate in estimates if date <= estimate <= latest), date)
        self._lead, self._checked, self.is_set = now - host.steady, host, True
        self._host_error = host.wall - now
        if not date - WARN_FROM < host.wall < latest + WARN_FROM:
            self._warn(self._host_error)

    def _warn(self, error: float) -> None:
        if time.monotonic() - self._warned_at > WARN_EVERY:
            self._warned_at = time.monotonic()
            log.warning(
                "This computer's clock is about %.0f s %s, so the bot goes by Discord's time. "
                "Switch on its time sync.",
                abs(error),
                "fast" if error > 0 else "slow",
            )
