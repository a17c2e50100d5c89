"""One running bot shared by many tests, each in a corner of its own."""

import itertools
import time
from pathlib import Path
from typing import Any

from .process import BotProcess
from .server import Discord
from .state import Seat

TRACEBACK = "Traceback (most recent call last)"

# The imitation runs only while a test awaits, and discord.py gives up on a silent gateway. A test
# may compute rather than await, so its own time counts as idle too.
LONGEST_IDLE = 15.0
NUMBERS_PER_TEST = 10_000


class Live:
    """One test's view of a shared bot."""

    def __init__(self, discord: Discord, bot: BotProcess, database_url: str, base: int) -> None:
        self.discord = discord
        self.bot = bot
        self.database_url = database_url
        self._base = base
        self._log_start = len(bot.output)
        self._traceback_expected = False

    def seat(self, n: int = 1, **overrides: Any) -> Seat:
        """Player `n`. `channel=2` or `guild=2` is another place, still this test's own."""
        guild = overrides.pop("guild", 1)
        if overrides.get("group"):
            first_channel = 0
        elif guild is None:
            first_channel = NUMBERS_PER_TEST // 2 + n
        else:
            first_channel = 100 * guild
        return Seat(
            user=self._base + n,
            channel=self._base + first_channel + overrides.pop("channel", 1),
            guild=None if guild is None else self._base + guild,
            name=overrides.pop("name", f"Player {n}"),
            **overrides,
        )

    @property
    def log(self) -> str:
        """What the bot has printed during this test."""
        return self.bot.output[self._log_start :]

    def expect_traceback(self) -> None:
        self._traceback_expected = True

    def problems(self) -> list[str]:
        problems = list(self.discord.faults)
        if TRACEBACK in self.log and not self._traceback_expected:
            problems.append(f"the bot logged a traceback:\n{self.log}")
        return problems


class SharedBot:
    """Starts the bot for the first test that asks, and again if it has stopped since."""

    def __init__(self, discord: Discord, folder: Path, database_url: str) -> None:
        self._discord = discord
        self._folder = folder
        self._database_url = database_url
        self._bot: BotProcess | None = None
        self._bases = itertools.count(NUMBERS_PER_TEST, NUMBERS_PER_TEST)
        self._borrowed_at = 0.0
        discord.hold_time()

    async def borrow(self) -> Live:
        self._discord.avoid_midnight()
        if self._bot and time.monotonic() - self._borrowed_at > LONGEST_IDLE:
            await self._bot.stop()
            self._discord.faults.clear()
        if self._bot is None or self._bot.process.returncode is not None:
            env = {"DATABASE_URL": self._database_url, "RATE_LIMIT": "0"}
            self._bot = await self._discord.start(self._folder, env=env)
        self._borrowed_at = time.monotonic()
        return Live(self._discord, self._bot, self._database_url, next(self._bases))

    def give_back(self) -> None:
        self._discord.retire()
        self._discord.faults.clear()
