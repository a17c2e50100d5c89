"""The token prompt, on a real terminal."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys

import pytest

from tests.wire import PATIENCE
from tests.wire.process import LAUNCH, clean_environment
from tests.wire.rest import TOKEN

termios = pytest.importorskip("termios")
PROMPT = "(it stays hidden): "


class Terminal:
    def __init__(self, discord, folder):
        self._discord, self._shown = discord, b""
        self._ours, self._theirs = os.openpty()
        os.set_blocking(self._ours, False)
        wiring = {"WIRE_ADDRESS": discord.address, "WIRE_CLOCK": str(discord.clock.path)}
        self.process = subprocess.Popen(
            [sys.executable, LAUNCH, "bot"],
            cwd=folder,
            env=clean_environment() | wiring,
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            start_new_session=True,  # or getpass would open the terminal that runs the tests
        )

    @property
    def text(self):
        with contextlib.suppress(BlockingIOError):
            while True:
                self._shown += os.read(self._ours, 4096)
        return self._shown.decode()

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._theirs)[3] & termios.ECHO)

    async def prompted(self, times=1):
        await self._discord.until(lambda: self.text.count(PROMPT) == times, PATIENCE)

    def enter(self, text):
        os.write(self._ours, text.encode() + b"\n")

    async def stop(self, how):
        self.process.send_signal(how)
        return await asyncio.to_thread(self.process.wait, PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)


async def test_a_pasted_token_is_saved_only_once_discord_accepts_it(discord, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_text("# mine\r\nDISCORD_TOKEN=\r\nRATE_LIMIT=9", "utf-16")
    before = env_file.read_bytes()
    with contextlib.closing(Terminal(discord, tmp_path)) as terminal:
        await terminal.prompted()
        terminal.enter("\x16\x16")  # Ctrl+V, which this terminal takes literally when doubled
        await terminal.prompted(2)
        assert "Right-click" in terminal.text

        terminal.enter("client-secret")
        await terminal.prompted(3)
        assert "rejected" in terminal.text and env_file.read_bytes() == before

        terminal.enter(f' "Bot {TOKEN}" ')
        await discord.until(discord.connections, PATIENCE)
        assert await terminal.stop(signal.SIGINT) == 0
        for hidden in TOKEN, "client-secret", "Traceback", "PyNaCl":
            assert hidden not in terminal.text
    assert (
        env_file.read_bytes().decode("utf-16") == f"# mine\r\nDISCORD_TOKEN={TOKEN}\r\nRATE_LIMIT=9"
    )
    assert env_file.stat().st_mode & 0o777 == 0o600


async def test_a_stop_at_the_prompt_gives_the_terminal_back(discord, tmp_path):
    with contextlib.closing(Terminal(discord, tmp_path)) as terminal:
        await terminal.prompted()
        assert not terminal.echoes
        assert await terminal.stop(signal.SIGTERM) == 0
        assert terminal.echoes
    assert not list(tmp_path.iterdir())
