import asyncio
import os
import signal
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import pytest

from bot.core.codes import PRESETS
from bot.core.scoring import Clue
from bot.solver.answers import Contradiction, Question
from bot.solver.coach import advice as coach
from bot.solver.coach import nudges, rival
from bot.solver.worker import process
from bot.solver.worker.jobs import Solver
from bot.solver.worker.process import WorkerFailed
from bot.solver.worker.shares import MOST_JOBS, Asker, Busy, OverShare
from tests.wire.process import SITE

from .plain import history_of

SPACE = PRESETS["colors"]
ANA = Asker(1, 1)
HISTORY = history_of("RGGB", ["RRYY", "GBGB"])

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
async def solver() -> AsyncIterator[Solver]:
    solver = Solver()
    yield solver
    await solver.close()


async def ask(solver: Solver, question: str, *arguments: object, by: Asker = ANA) -> Any:
    with solver.job(by) as job:
        return await getattr(job, question)(*arguments)


def watch(solver: Solver) -> list[str]:
    """The name of each question that is sent to the worker from now on."""
    sent, exchange = [], solver._process._exchange
    solver._process._exchange = lambda question: sent.append(question.name) or exchange(question)
    return sent


async def running(solver: Solver) -> int:
    await ask(solver, "nudge", SPACE, ())
    assert solver.pid
    return solver.pid


async def stall(solver: Solver) -> asyncio.Task[object]:
    """Freeze the worker with a request in its hands."""
    os.kill(await running(solver), signal.SIGSTOP)
    sent = watch(solver)
    request = asyncio.create_task(ask(solver, "nudge", SPACE, HISTORY))
    while not sent:
        await asyncio.sleep(0.001)
    return request


async def test_the_worker_answers_as_the_solver_does(solver: Solver) -> None:
    assert await ask(solver, "nudge", SPACE, HISTORY) == nudges.nudge(SPACE, HISTORY)
    told = (nudges.nudge(SPACE, HISTORY).deduction,)
    assert await ask(solver, "nudge", SPACE, HISTORY, told) == nudges.nudge(SPACE, HISTORY, told)
    assert await ask(solver, "best_guess", SPACE, HISTORY) == coach.best_guess(SPACE, HISTORY)
    assert await ask(solver, "review", SPACE, HISTORY) == coach.review(SPACE, HISTORY)
    assert await ask(solver, "rival_guess", SPACE, (), "easy", 7) == rival.rival_guess(
        SPACE, (), "easy", 7
    )
    assert solver.waiting == 0


async def test_an_error_reaches_the_caller_and_spares_the_worker(solver: Solver) -> None:
    pid = await running(solver)
    with pytest.raises(Contradiction):
        await ask(solver, "nudge", SPACE, (("RRRR", Clue(3, 1)),))
    assert await running(solver) == pid


async def test_a_dead_worker_is_replaced(solver: Solver) -> None:
    pid = await running(solver)
    os.kill(pid, signal.SIGTERM)
    assert await running(solver) != pid


@posix
async def test_a_request_outlives_the_worker_that_held_it(solver: Solver) -> None:
    request = await stall(solver)
    os.kill(solver.pid, signal.SIGKILL)
    assert await request == nudges.nudge(SPACE, HISTORY)


@posix
async def test_a_hung_worker_is_replaced(solver: Solver, monkeypatch: pytest.MonkeyPatch) -> None:
    pid, launch = await running(solver), process._launch
    os.kill(pid, signal.SIGSTOP)
    solver._process._patience = 0.05

    def launch_patiently() -> subprocess.Popen[bytes]:
        solver._process._patience = 60
        return launch()

    monkeypatch.setattr(process, "_launch", launch_patiently)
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
        patch.setattr(process, "_launch", dud)
        await ask(solver, "nudge", SPACE, ())
    assert len(launched) == 2
    await running(solver)


@posix
async def test_a_full_solver_refuses_new_work_but_no_job_half_way(solver: Solver) -> None:
    with solver.job(Asker(2, 2)) as begun:
        await begun.nudge(SPACE, ())
        known = await begun.review(SPACE, HISTORY)
        asked = [await stall(solver)]
        for n in range(3, MOST_JOBS + 1):
            asked.append(asyncio.create_task(ask(solver, "nudge", SPACE, (), by=Asker(n, n))))
        await asyncio.sleep(0)
        assert solver.waiting == MOST_JOBS
        with pytest.raises(OverShare):
            await ask(solver, "nudge", SPACE, ())
        with pytest.raises(Busy):
            await ask(solver, "nudge", SPACE, (), by=Asker(999, 999))
        assert await ask(solver, "review", SPACE, HISTORY) == known
        os.kill(solver.pid, signal.SIGCONT)
        await begun.rival_guess(SPACE, (), "easy", 0)
    await asyncio.gather(*asked)
    assert solver.waiting == 0


async def test_a_hint_cuts_into_a_review_that_outlives_its_first_asker(solver: Solver) -> None:
    space, sent = PRESETS["digits"].changed(length=6), watch(solver)
    history = history_of("314159", ["001122", "345678", "314159"])
    first, second = (
        asyncio.create_task(ask(solver, "review", space, history, by=Asker(n, 1))) for n in (1, 2)
    )
    while not sent:
        await asyncio.sleep(0)
    first.cancel()
    await ask(solver, "nudge", SPACE, (), by=Asker(3, 3))
    assert len((await second).steps) == 3
    assert sent[:3] == ["review", "nudge", "review"]


async def test_a_review_that_kills_every_worker_after_a_pause_is_given_up(solver: Solver) -> None:
    replies = [None, WorkerFailed(), None, WorkerFailed()]

    def exchange(_question: Question) -> None:
        if failure := replies.pop(0):
            raise failure

    solver._process._exchange = exchange
    with pytest.raises(WorkerFailed):
        await ask(solver, "review", SPACE, HISTORY)
    assert not replies


@posix
async def test_cancelled_callers_cost_no_work_and_mix_up_no_answers(solver: Solver) -> None:
    first, sent = await stall(solver), watch(solver)
    queued = asyncio.create_task(ask(solver, "review", SPACE, HISTORY))
    await asyncio.sleep(0)
    first.cancel()
    queued.cancel()
    await asyncio.wait([first, queued])
    assert solver.waiting == 0
    os.kill(solver.pid, signal.SIGCONT)
    assert (await ask(solver, "nudge", SPACE, ())).codes_left == SPACE.size
    assert "review" not in sent


@posix
async def test_closing_releases_every_caller_and_ends_the_worker(solver: Solver) -> None:
    requests = [await stall(solver), asyncio.create_task(ask(solver, "nudge", SPACE, ()))]
    pid = solver.pid
    await asyncio.sleep(0)
    await solver.close()
    for request in (*requests, ask(solver, "nudge", SPACE, ())):
        with pytest.raises(Busy):
            await request
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_closing_during_a_launch_leaves_no_worker(
    solver: Solver, monkeypatch: pytest.MonkeyPatch
) -> None:
    launch, launched, closing = process._launch, [], threading.Event()

    def launch_slowly() -> subprocess.Popen[bytes]:
        launched.append(launch())
        closing.wait(60)
        return launched[-1]

    monkeypatch.setattr(process, "_launch", launch_slowly)
    request = asyncio.create_task(ask(solver, "nudge", SPACE, ()))
    while not launched:
        await asyncio.sleep(0.001)
    asyncio.get_running_loop().call_soon(closing.set)
    await solver.close()
    with pytest.raises(Busy):
        await request
    (worker,) = launched
    assert worker.returncode is not None


@linux
async def test_the_worker_is_humble_holds_no_secrets_and_ignores_ctrl_c(
    solver: Solver, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder != str(SITE)])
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
from bot.solver import answers
from bot.solver.worker import jobs, shares

with jobs.Solver().job(shares.Asker(1, 1)) as job:
    asyncio.run(job.review(PRESETS["colors"], ()))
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
