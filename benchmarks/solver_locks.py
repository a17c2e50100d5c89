"""How long a lock takes to make, and how long it is. Name some boards to measure only those."""

import sys
import time
from statistics import median

from bot.core.codes import PRESETS, CodeSpace
from bot.solver.locks.maker import make_lock
from bot.solver.locks.opener import open_lock
from bot.solver.reasoning.deduction import Why

LOCKS = 100
BOARDS = PRESETS | {
    "words 4": PRESETS["words"].changed(length=4),
    "words 6": PRESETS["words"].changed(length=6),
    "3 x 2": PRESETS["digits"].changed(3, 2),
    "3 of 3": PRESETS["classic"].changed(3, 3),
    "6 x 2": PRESETS["digits"].changed(6, 2),
    "6 of 6": PRESETS["classic"].changed(6, 6),
    "6 of 10": PRESETS["classic"].changed(6),
    "6 x 10": PRESETS["digits"].changed(6),
}


def spread(counts: list[int]) -> str:
    return f"{min(counts)}-{max(counts)} ({median(counts):g})"


def measure(space: CodeSpace) -> str:
    space.read(space.example)  # which loads any dictionary
    times, clues, steps, reasoned = [], [], [], 0
    for seed in range(LOCKS):
        began = time.process_time()
        lock = make_lock(space, (), seed)
        times.append(time.process_time() - began)
        opened = open_lock(space, lock.clues)
        clues.append(len(lock.clues))
        steps.append(len(opened))
        reasoned += opened[-1].why is not Why.EVERY_CODE
    cpu = f"{median(times):8.3f}{max(times):9.3f}"
    return f"{cpu}{spread(clues):>12}{spread(steps):>14}{reasoned / LOCKS:10.1%}"


def main() -> None:
    print(f"{'board':12}{'median':>8}{'slowest':>9}{'clues':>12}{'steps':>14}{'reasoned':>10}")
    for name in sys.argv[1:] or BOARDS:
        print(f"{name:12}{measure(BOARDS[name])}", flush=True)


if __name__ == "__main__":
    main()
