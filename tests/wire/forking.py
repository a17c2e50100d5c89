"""Start a bot without paying for its imports, which are most of a start."""

import asyncio
import itertools
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from .process import BotProcess, clean_environment

TEMPLATE = Path(__file__).with_name("template.py")


class Fork:
    """What tests use of `asyncio.subprocess.Process`, for a process that is not our child."""

    def __init__(self, pid: int, report: asyncio.StreamReader, line: asyncio.StreamWriter) -> None:
        self.pid = pid
        self.returncode: int | None = None
        self._ending = asyncio.create_task(self._watch(report, line))

    async def _watch(self, report: asyncio.StreamReader, line: asyncio.StreamWriter) -> int:
        self.returncode = int(await report.readline())
        line.close()
        return self.returncode

    async def wait(self) -> int:
        return await asyncio.shield(self._ending)

    def send_signal(self, how: signal.Signals) -> None:
        if self.returncode is not None:
            raise ProcessLookupError
        os.kill(self.pid, how)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


class Template:
    """The tests' end of one `template.py`."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, TEMPLATE, str(theirs.fileno())],
                cwd=TEMPLATE.with_name("site"),  # which holds no `bot`, like a test's folder
                env=env,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )

    async def fork(self, cwd: str | Path, env: Mapping[str, str]) -> BotProcess:
        log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (read after the process has ended)
        request = json.dumps({"cwd": str(Path(cwd).resolve()), "env": env}).encode()
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._requests, [request], [log.fileno(), theirs.fileno()])
        report, line = await asyncio.open_unix_connection(sock=ours)
        if not (pid := await report.readline()):
            raise RuntimeError("the template has died: see the captured standard error")
        return BotProcess(Fork(int(pid), report, line), log)

    def close(self) -> None:
        self._requests.close()
        self._process.wait()


class Templates:
    """Two, used in turn, so that a restart changes the order of sets as a real one does.

    `settings` are the names that the bot reads from its environment only after its imports.
    """

    def __init__(self, settings: Collection[str]) -> None:
        self._read_later = {*settings, "WIRE_ADDRESS", "WIRE_CLOCK"}
        self._env = clean_environment() | {"SSL_CERT_FILE": os.devnull}
        self._started: dict[int, Template] = {}
        self._turns = itertools.cycle(range(2))

    def fit(self, env: Mapping[str, str]) -> bool:
        """Whether a process with these settings would import just as a template has."""
        whole = clean_environment() | dict(env)
        return {k: v for k, v in whole.items() if k not in self._read_later} == self._env

    async def fork(self, cwd: str | Path, env: Mapping[str, str]) -> BotProcess:
        if (turn := next(self._turns)) not in self._started:
            self._started[turn] = Template(self._env)
        return await self._started[turn].fork(cwd, env)

    def close(self) -> None:
        for template in self._started.values():
            template.close()
