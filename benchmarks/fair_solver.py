"""A hint beside each kind of greedy member, against the real bot in one run. Linux only.

python -m benchmarks.fair_solver
"""

import asyncio
import itertools
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from tests.wire import MODERATOR, Reply, Seat

from .driver import Run, running

HINTS = 20
AT_ONCE = 20
LARGEST = {"preset": "digits", "length": 6}
MATCH = {"mode": "race", "rival": "perfect", "rounds": 7, **LARGEST}

Greed = Callable[[Run, Seat], Awaitable[object]]
random, channels = Random(12), itertools.count(1)


def seat_of(user: int, guild: int) -> Seat:
    """In a channel that nobody has used."""
    return Seat(user=user, guild=guild, channel=next(channels))


async def guess(run: Run, seat: Seat, times: int) -> None:
    """At random, so that no two positions are the same."""
    for _ in range(times):
        await run.ask(seat, "guess", code=f"{random.randrange(10**6):06}")


async def play(run: Run, seat: Seat) -> None:
    await run.ask(seat, "newgame", tries=5, **LARGEST)
    await guess(run, seat, 5)


async def start_matches(run: Run, seat: Seat) -> None:
    await asyncio.gather(*(run.ask(seat, "newgame", **MATCH) for _ in range(AT_ONCE)))


async def in_a_taken_channel(run: Run, seat: Seat) -> None:
    await run.ask(seat, "newgame")
    await start_matches(run, seat)


async def start_and_stop(run: Run, seat: Seat) -> None:
    await run.ask(seat, "newgame", **MATCH)
    await run.ask(replace(seat, user=9999, permissions=MODERATOR), "giveup")


async def ask_for_hints(run: Run, seat: Seat) -> None:
    await run.ask(seat, "newgame", **LARGEST)
    await guess(run, seat, 2)
    await run.ask(seat, "hint", level="guess")


async def repeat_a_review(run: Run, seat: Seat) -> None:
    await play(run, seat)
    await asyncio.gather(*(run.ask(seat, "review") for _ in range(AT_ONCE)))


async def review_a_game(run: Run, seat: Seat) -> None:
    await play(run, seat)
    await run.ask(seat, "review")


# What the greedy keep doing, as which members and in which servers. The hints are in server 2.
ONE, EVERYWHERE = [(1, 1)], [(1, 10 + n) for n in range(8)]
KINDS: dict[str, tuple[Greed, list[tuple[int, int]]]] = {
    "20 /newgame at once, taken channel": (in_a_taken_channel, ONE),
    "20 /newgame at once, free channel": (start_matches, ONE),
    "start and stop in 8 servers": (start_and_stop, EVERYWHERE),
    "hints in 8 channels": (ask_for_hints, ONE * 8),
    "20 /review at once": (repeat_a_review, ONE),
    "reviews of new games in 8 channels": (review_a_game, ONE * 8),
    "the same, in the hint's server": (review_a_game, [(1, 2)] * 8),
    "hints by 20 members of a server": (ask_for_hints, [(10 + n, 1) for n in range(20)]),
}


async def timed(asking: Awaitable[Reply]) -> tuple[float, Reply]:
    """Until the answer itself, where `Reply.latency` would stop at a deferral."""
    began = time.monotonic()
    reply = await asking
    return time.monotonic() - began, reply


async def hints(run: Run) -> tuple[list[float], int]:
    """The seconds that each of a quiet player's hints took, and how many were refused."""
    seconds = []
    for _ in range(HINTS):
        seat = seat_of(2, guild=2)
        await run.ask(seat, "newgame")
        await asyncio.sleep(random.uniform(0, 0.1))
        took, reply = await timed(run.ask(seat, "hint"))
        if "possible" in reply.text:
            seconds.append(took)
    return seconds, HINTS - len(seconds)


async def beside(run: Run, greed: Greed, who: list[tuple[int, int]]) -> tuple[list[float], int]:
    done = False

    async def keep_on(user: int, guild: int) -> None:
        while not done:
            # The pause keeps a refused member from flooding the gateway, which is another matter.
            await asyncio.gather(greed(run, seat_of(user, guild)), asyncio.sleep(1))

    greedy = asyncio.gather(*itertools.starmap(keep_on, who))
    await asyncio.sleep(0.5)
    measured = await hints(run)
    done = True
    await greedy
    return measured


def solver_cpu(run: Run) -> float:
    """The CPU seconds of the worker, which is the bot's only child."""
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rsplit(")", 1)[1].split()[1]) == run.bot.process.pid:
                return time.clock_gettime(~int(stat.parent.name) << 3 | 2)
    raise LookupError("the solver has not started")


async def cost(run: Run, work: Awaitable[object]) -> tuple[float, float]:
    """Seconds in all, and of the solver's CPU."""
    began, cpu = time.monotonic(), solver_cpu(run)
    await work
    return time.monotonic() - began, solver_cpu(run) - cpu


async def one_search(run: Run) -> float:
    """The median best guess on the largest board, two guesses in."""
    seconds = []
    for _ in range(9):
        await run.ask(seat := seat_of(2, guild=2), "newgame", **LARGEST)
        await guess(run, seat, 2)
        seconds.append((await timed(run.ask(seat, "hint", level="guess")))[0])
    return median(seconds)


async def repeats(run: Run) -> None:
    _, one = await cost(run, run.ask(seat_of(1, 1), "newgame", **MATCH))
    print(f"one match: {one:.2f} s of solver CPU")
    for name, greed in (("taken", in_a_taken_channel), ("free", start_matches)):
        _, cpu = await cost(run, greed(run, seat_of(1, 1)))
        print(f"{AT_ONCE} in a {name} channel: {cpu:.2f} s, {cpu / one:.2f}")
    await play(run, seat := seat_of(1, 1))
    first, again = [await cost(run, run.ask(seat, "review")) for _ in range(2)]
    for name, before, after in zip(("reply", "solver CPU"), first, again, strict=True):
        print(f"a review's {name}: {before:.3f} s, and {after:.3f} s again, {after / before:.2f}")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with running(f"sqlite:///{folder}/bot.db") as run:
            search, alone = await one_search(run), median((await hints(run))[0])
            print(f"a hint alone: {1000 * alone:.0f} ms; one search: {1000 * search:.0f} ms")
            await repeats(run)
            print(f"{'beside':36}refused  median ms  to alone  to a search  slowest to a search")
            for name, (greed, who) in KINDS.items():
                seconds, refused = await beside(run, greed, who)
                usual, slowest = (f(seconds or [float("nan")]) for f in (median, max))
                print(
                    f"{name:36}{refused:7}{1000 * usual:11.0f}{usual / alone:10.1f}"
                    f"{usual / search:13.2f}{slowest / search:21.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    asyncio.run(main())
