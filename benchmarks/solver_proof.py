"""Prove the optimal totals from nothing, beside the C++ `mmstrat`, in CPU time."""

import argparse
import os
import subprocess
import time
from pathlib import Path

from bot.core.codes import PRESETS
from bot.solver.search.rebuild import search_book

MMSTRAT_RULES = {"mastermind": "mm", "classic": "bc"}


def time_mmstrat(program: Path, rules: str) -> tuple[int, float]:
    before = os.times()
    summary = subprocess.run(
        [program.resolve(), "-r", rules, "-s", "optimal", "-S"],
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    after = os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    return int(summary[summary.index("optimal") + 1]), user + system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mmstrat", type=Path, nargs="?", help="the program to compare with")
    program = parser.parse_args().mmstrat
    for preset, rules in MMSTRAT_RULES.items():
        start = time.process_time()
        total = search_book(PRESETS[preset]).opening.total
        ours = time.process_time() - start
        print(f"{preset}: {total} in {ours:.2f} s", flush=True)
        if program:
            total, theirs = time_mmstrat(program, rules)
            print(f"  mmstrat: {total} in {theirs:.2f} s; ratio {ours / theirs:.2f}", flush=True)


if __name__ == "__main__":
    main()
