"""The bot's end of the pipe to the worker process, which is started when it is first needed."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..answers import Question
from .shares import Busy

# Only what Python needs in order to start is passed on, so no token or password reaches the worker.
_INHERITED = (
    *("PATH", "PYTHON", "LD_", "DYLD_", "CONDA", "HOME", "LANG", "LC_", "TMP", "TEMP"),
    *("SYSTEMROOT", "APPDATA", "USERPROFILE"),
)
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class WorkerFailed(RuntimeError):
    """The worker died or hung. The next question starts another."""


class Process:
    """The worker process, started on demand. It counts as hung after `patience` silent seconds."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        # One thread does all the talking to the worker, so the event loop never waits on a pipe.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver")
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    async def ask(self, question: Question) -> object:
        if self._closed:
            raise Busy
        return await asyncio.wrap_future(self._thread.submit(self._exchange, question))

    async def close(self) -> None:
        """Stop the worker. Unanswered and later questions raise Busy."""
        self._closed = True
        if process := self._process:
            process.kill()
        await asyncio.to_thread(self._thread.shutdown)
        await asyncio.to_thread(self._discard_worker)

    def _exchange(self, question: Question) -> object:
        """Send one question and block until its reply, killing a worker that takes too long."""
        process = self._worker()
        assert process.stdin and process.stdout
        # Windows cannot read a pipe with a timeout, but killing the writer ends the read anywhere.
        watchdog = threading.Timer(self._patience, process.kill)
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(question))
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._discard_worker()
            if self._closed:
                raise Busy from None
            raise WorkerFailed("the solver's worker died or hung") from error
        finally:
            watchdog.cancel()
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _worker(self) -> subprocess.Popen[bytes]:
        """The running process, launched if need be. Raises Busy once closed."""
        if self._process is None and not self._closed:
            self._process = _launch()
        # Checked again, because a `close` during the launch found no process to kill.
        if self._process is None or self._closed:
            raise Busy
        return self._process

    def _discard_worker(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            # Leaving the block closes the pipes, which may be broken, and reaps the process.
            with suppress(OSError), process:
                pass


def _launch() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
    environment |= dict.fromkeys(_THREAD_COUNTS, "1")
    # The worker must import the very code that this process runs, wherever it was found.
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    # A process group of its own keeps Ctrl-C away from the worker, even while it starts.
    if sys.platform == "win32":
        group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        group, flags = 0, 0
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.solver.worker.serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        process_group=group,
        creationflags=flags,
    )
