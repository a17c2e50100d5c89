"""The slowest hint and review that a real worker gives, and its peak memory. Linux only."""

import argparse
import asyncio
import re
import statistics
import time
from collections.abc import Awaitable
from pathlib import Path
from random import Random
from typing import TypeVar

from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.words import Words
from bot.core.scoring import score
from bot.solver import book
from bot.solver.answers import History
from bot.solver.coach.rival import rival_guess
from bot.solver.reasoning.deduction import Deduction
from bot.solver.worker.jobs import Job, Solver
from bot.solver.worker.shares import Asker

BOARDS = {
    **book.BOOK_SPACES,
    **{f"duel-{n}": PRESETS["words"].changed(n).chosen_freely() for n in (4, 5, 6)},
    "6x10": PRESETS["digits"].changed(length=6),
}
PLAYERS = ("normal", "easy", "normal", "random", "stubborn")
LONGEST_GAME = 100
HINTS_A_GAME = 6
NUDGES_A_TURN = 3

T = TypeVar("T")


def any_word(space: Words, random: Random, letters: int) -> str:
    """A word of the whole dictionary, made of just so many of the commonest letters."""
    allowed = set("ETAOINSRHLDCUMFPGWYBVKXJQZ"[:letters])
    return random.choice([word for word in space.chosen_freely().secrets if set(word) <= allowed])


def play(space: CodeSpace, seed: int) -> History:
    """One game. `random` ignores its clues, and `stubborn` hardly strays from a few symbols."""
    random, player = Random(seed), PLAYERS[seed % len(PLAYERS)]
    secret = random.choice(space.secrets) if isinstance(space, Words) else space.draw(random)
    history: History = ()
    while len(history) < LONGEST_GAME and (not history or history[-1][0] != secret):
        if player in ("random", "stubborn") and isinstance(space, Words):
            guess = any_word(space, random, 8 + len(history) // 8 if player == "stubborn" else 26)
        elif player == "random":
            guess = space.draw(random)
        elif player == "stubborn":
            symbols = (2 if space.repeats else space.length) + len(history) // 25
            guess = space.changed(symbols=min(symbols, len(space.symbols))).draw(random)
        else:
            guess = rival_guess(space, history, "easy" if player == "easy" else "normal", seed)
        history += ((guess, score(secret, guess)),)
    return history


async def timed(solver: Solver, request: Awaitable[T], times: list[float]) -> T:
    """Note the worker's CPU time, which other work on the machine does not stretch."""
    assert solver.pid
    clock = ~solver.pid << 3 | 2  # what Linux's clock_getcpuclockid gives for a process
    start = time.clock_gettime(clock)
    answer = await request
    times.append(time.clock_gettime(clock) - start)
    return answer


async def measure(solver: Solver, job: Job, name: str, games: int) -> None:
    space, exact = BOARDS[name], []
    hints: list[float] = []
    reviews: list[float] = []
    for seed in range(games):
        history = play(space, seed)
        # Only the stubborn player still has many codes left after the first few turns.
        turns = range(len(history) if PLAYERS[seed % len(PLAYERS)] == "stubborn" else HINTS_A_GAME)
        asked = Random(seed).sample(turns[: len(history)], min(HINTS_A_GAME, len(history)))
        told: tuple[Deduction, ...] = ()
        for turn in sorted(asked):
            for _ in range(NUDGES_A_TURN):
                nudge = await timed(solver, job.nudge(space, history[:turn], told), hints)
                told += (nudge.deduction,) if nudge.deduction else ()
            await timed(solver, job.best_guess(space, history[:turn]), hints)
        review = await timed(solver, job.review(space, history), reviews)
        if PLAYERS[seed % len(PLAYERS)] == "normal":
            exact += [step.exact for step in review.steps]
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{solver.pid}/status").read_text())
    print(
        f"{name:12}{max(hints):10.3f}{max(reviews):12.3f}{statistics.median(reviews):15.3f}"
        f"{statistics.mean(exact):13.0%}{int(peak[0]) / 1024:10.0f}",
        flush=True,
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=list(BOARDS))
    parser.add_argument("--games", type=int, default=200)
    args = parser.parse_args()
    solver = Solver()
    try:
        with solver.job(Asker(1, 1)) as job:
            await job.nudge(PRESETS["colors"], ())  # starting the process is not part of a hint
            print(f"{'board':12}  max hint  max review  median review  exact steps  peak MiB")
            for name in args.boards:
                await measure(solver, job, name, args.games)
    finally:
        await solver.close()


if __name__ == "__main__":
    asyncio.run(main())
