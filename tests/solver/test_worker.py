import asyncio
import os
import signal
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from pathlib import Path

import pytest

from bot.core.codes import PRESETS
from bot.core.scoring import Clue
from bot.solver import coach, deductions, rival, worker
from bot.solver.answers import Contradiction
from bot.solver.worker import Busy, Solver, WorkerFailed

from .plain import history_of

SPACE = PRESETS["colors"]
HISTORY = history_of("RGGB", ["RRYY", "GBGB"])

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
async def solver() -> AsyncIterator[Solver]:
    solver = Solver(room=3)
    yield solver
    await solver.close()


async def running(solver: Solver) -> int:
    await solver.nudge(SPACE, ())
    assert solver.pid
    return solver.pid


async def stall(solver: Solver) -> asyncio.Task[object]:
    """Freeze the worker with a request in its hands."""
    os.kill(await running(solver), signal.SIGSTOP)
    request = asyncio.create_task(solver.nudge(SPACE, HISTORY))
    while not any(answer.running() for answer in [*solver._unanswered]):
        await asyncio.sleep(0.001)
    return request


async def test_the_worker_answers_as_the_solver_does(solver: Solver) -> None:
    assert await solver.nudge(SPACE, HISTORY) == deductions.nudge(SPACE, HISTORY)
    told = (deductions.nudge(SPACE, HISTORY).key,)
    assert await solver.nudge(SPACE, HISTORY, told) == deductions.nudge(SPACE, HISTORY, told)
    assert await solver.best_guess(SPACE, HISTORY) == coach.best_guess(SPACE, HISTORY)
    assert await solver.review(SPACE, HISTORY) == coach.review(SPACE, HISTORY)
    assert await solver.rival_guess(SPACE, (), "easy", 7) == rival.rival_guess(SPACE, (), "easy", 7)
    assert solver.waiting == 0


async def test_an_error_reaches_the_caller_and_spares_the_worker(solver: Solver) -> None:
    pid = await running(solver)
    with pytest.raises(Contradiction):
        await solver.nudge(SPACE, (("RRRR", Clue(3, 1)),))
    assert await running(solver) == pid


async def test_a_dead_worker_is_replaced(solver: Solver) -> None:
    pid = await running(solver)
    os.kill(pid, signal.SIGTERM)
    assert await running(solver) != pid


@posix
async def test_a_request_outlives_the_worker_that_held_it(solver: Solver) -> None:
    request = await stall(solver)
    os.kill(solver.pid, signal.SIGKILL)
    assert await request == deductions.nudge(SPACE, HISTORY)


@posix
async def test_a_hung_worker_is_replaced(solver: Solver, monkeypatch: pytest.MonkeyPatch) -> None:
    pid, launch = await running(solver), worker._launch
    os.kill(pid, signal.SIGSTOP)
    solver._patience = 0.05

    def launch_patiently() -> subprocess.Popen[bytes]:
        solver._patience = 60
        return launch()

    monkeypatch.setattr(worker, "_launch", launch_patiently)
    assert await running(solver) != pid


async def test_a_request_is_retried_only_once(
    solver: Solver, monkeypatch: pytest.MonkeyPatch
) -> None:
    launched = []

    def dud() -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        launched.append(subprocess.Popen([sys.executable, "-c", ""], stdin=pipe, stdout=pipe))
        return launched[-1]

    with monkeypatch.context() as patch, pytest.raises(WorkerFailed):
        patch.setattr(worker, "_launch", dud)
        await solver.nudge(SPACE, ())
    assert len(launched) == 2
    await running(solver)


@posix
async def test_a_full_queue_is_busy_but_the_rival_goes_first(solver: Solver) -> None:
    first, finished = await stall(solver), []
    hints = [asyncio.create_task(solver.nudge(SPACE, ())) for _ in range(2)]
    rivals = [asyncio.create_task(solver.rival_guess(SPACE, (), "easy", n)) for n in range(6)]
    exchange = solver._exchange
    solver._exchange = lambda request: finished.append(request[0]) or exchange(request)
    await asyncio.sleep(0)
    assert solver.waiting == 9
    with pytest.raises(Busy):
        await solver.review(SPACE, ())
    with pytest.raises(Busy):
        await solver.rival_guess(SPACE, (), "easy", 0)
    os.kill(solver.pid, signal.SIGCONT)
    await asyncio.gather(first, *hints, *rivals)
    assert finished[-8:] == ["rival_guess"] * 6 + ["nudge"] * 2
    assert solver.waiting == 0


@posix
async def test_cancelled_callers_cost_no_work_and_mix_up_no_answers(solver: Solver) -> None:
    first, sent = await stall(solver), []
    exchange = solver._exchange
    solver._exchange = lambda request: sent.append(request[0]) or exchange(request)
    queued = asyncio.create_task(solver.review(SPACE, HISTORY))
    await asyncio.sleep(0)
    first.cancel()
    queued.cancel()
    await asyncio.wait([first, queued])
    assert solver.waiting == 1
    os.kill(solver.pid, signal.SIGCONT)
    assert (await solver.nudge(SPACE, ())).codes_left == SPACE.size
    assert "review" not in sent


@posix
async def test_closing_releases_every_caller_and_ends_the_worker(solver: Solver) -> None:
    requests = [await stall(solver), asyncio.create_task(solver.nudge(SPACE, ()))]
    pid = solver.pid
    await asyncio.sleep(0)
    await solver.close()
    for request in (*requests, solver.nudge(SPACE, ())):
        with pytest.raises(Busy):
            await request
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_closing_during_a_launch_leaves_no_worker(
    solver: Solver, monkeypatch: pytest.MonkeyPatch
) -> None:
    launch, launched, closing = worker._launch, [], threading.Event()

    def launch_slowly() -> subprocess.Popen[bytes]:
        launched.append(launch())
        closing.wait(60)
        return launched[-1]

    monkeypatch.setattr(worker, "_launch", launch_slowly)
    request = asyncio.create_task(solver.nudge(SPACE, ()))
    while not launched:
        await asyncio.sleep(0.001)
    asyncio.get_running_loop().call_soon(closing.set)
    await solver.close()
    with pytest.raises(Busy):
        await request
    (process,) = launched
    assert process.returncode is not None


@linux
async def test_the_worker_is_humble_holds_no_secrets_and_ignores_ctrl_c(
    solver: Solver, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    monkeypatch.setenv("DATABASE_URL", "made-up")
    pid = await running(solver)
    environment = Path(f"/proc/{pid}/environ").read_bytes()
    assert b"made-up" not in environment
    assert b"OPENBLAS_NUM_THREADS=1" in environment
    assert os.getpriority(os.PRIO_PROCESS, pid) == min(19, os.nice(0) + 10)
    os.kill(pid, signal.SIGINT)
    assert await running(solver) == pid


PARENT = """
import asyncio, sys
from bot.core.codes import PRESETS
from bot.solver import answers, worker

solver = worker.Solver()
asyncio.run(solver.review(PRESETS["colors"], ()))
answers.computer_mean("classic")
print("numpy" in sys.modules, flush=True)
input()
"""


def test_the_parent_loads_no_numpy_and_killing_it_ends_the_worker(tmp_path: Path) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], stdin=pipe, stdout=pipe, stderr=pipe, cwd=tmp_path
    ) as parent:
        assert parent.stdout.readline().strip() == b"False"
        parent.kill()
        # The worker shares the parent's standard error, which closes only when both are gone.
        assert parent.communicate(timeout=60)[1] == b""
