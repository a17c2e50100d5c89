"""The bot's side of the solver: a bounded queue in front of one worker process."""

import asyncio
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import PriorityQueue
from typing import cast

from bot.core.codes import CodeSpace
from bot.core.refusal import Refusal
from bot.core.rules import Level

from .answers import Advice, History, Nudge, Review

log = logging.getLogger(__name__)

# Only what Python needs in order to start is passed on, so no token or password reaches the worker.
_INHERITED = (
    *("PATH", "PYTHON", "LD_", "DYLD_", "CONDA", "HOME", "LANG", "LC_", "TMP", "TEMP"),
    *("SYSTEMROOT", "APPDATA", "USERPROFILE"),
)
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Busy(Refusal):
    """The solver's queue is full, or the solver has closed."""


class WorkerFailed(RuntimeError):
    """Two workers in a row died or hung on one request."""


class Solver:
    """Answers questions one at a time, the rival's first.

    Hints and reviews are refused once `room` requests are unanswered, and the rival's at three
    times that. A worker that takes `patience` seconds over one request counts as hung.
    """

    def __init__(self, room: int = 16, patience: float = 30.0) -> None:
        self._room = room
        self._patience = patience
        # One thread does all the talking to the worker, so the event loop never waits on a pipe.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver")
        self._numbers = itertools.count()
        self._queue: PriorityQueue[tuple[int, int, object, Future[object]]] = PriorityQueue()
        self._unanswered: set[Future[object]] = set()
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def waiting(self) -> int:
        """The unanswered requests, including the one being worked on."""
        return len(self._unanswered)

    @property
    def pid(self) -> int | None:
        """The worker's process id, once it has started."""
        return process.pid if (process := self._process) else None

    async def nudge(self, space: CodeSpace, history: History, told: tuple[str, ...] = ()) -> Nudge:
        return cast(Nudge, await self._ask("nudge", space, history, told))

    async def best_guess(self, space: CodeSpace, history: History) -> Advice:
        return cast(Advice, await self._ask("best_guess", space, history))

    async def review(self, space: CodeSpace, history: History) -> Review:
        return cast(Review, await self._ask("review", space, history))

    async def rival_guess(self, space: CodeSpace, history: History, level: Level, seed: int) -> str:
        return cast(str, await self._ask("rival_guess", space, history, level, seed, urgent=True))

    async def close(self) -> None:
        """Stop the worker. Unanswered and later requests raise Busy."""
        self._closed = True
        if process := self._process:
            process.kill()
        await asyncio.to_thread(self._thread.shutdown)
        await asyncio.to_thread(self._discard_worker)

    async def _ask(self, *request: object, urgent: bool = False) -> object:
        if self._closed or self.waiting >= self._room * (3 if urgent else 1):
            raise Busy
        answer: Future[object] = Future()
        self._unanswered.add(answer)
        answer.add_done_callback(self._unanswered.discard)
        self._queue.put((0 if urgent else 1, next(self._numbers), request, answer))
        self._thread.submit(self._answer_most_urgent)
        return await asyncio.wrap_future(answer)

    def _answer_most_urgent(self) -> None:
        _, _, request, answer = self._queue.get()
        if not answer.set_running_or_notify_cancel():
            return
        try:
            try:
                answer.set_result(self._exchange(request))
            except WorkerFailed:
                log.warning("The solver's worker died or hung; replacing it")
                answer.set_result(self._exchange(request))
        except Exception as error:
            answer.set_exception(error)

    def _exchange(self, request: object) -> object:
        process = self._worker()
        assert process.stdin and process.stdout
        # Windows cannot read a pipe with a timeout, but killing the writer ends the read anywhere.
        watchdog = threading.Timer(self._patience, process.kill)
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(request))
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
        [sys.executable, "-P", "-m", "bot.solver.serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        process_group=group,
        creationflags=flags,
    )
