"""Bulk scoring against the plain dictionary scorer, in CPU time."""

import itertools
import time

from bot.core.codes import PRESETS
from bot.core.scoring import score
from bot.solver.bulk import codes_of
from bot.solver.search.estimate import sample

ROUNDS = 5


def main() -> None:
    boards = {**PRESETS, "6 x 10": PRESETS["digits"].changed(length=6)}
    print(f"{'board':12}{'plain M/s':>10}{'bulk M/s':>10}{'ratio':>7}")
    for name in ("classic", "mastermind", "super", "6 x 10"):
        codes = codes_of(boards[name])
        secrets, guesses = sample(codes.all, 1296), sample(codes.all, 20_000)
        few = [codes.spell(index) for index in sample(codes.all, 400)]
        plain = bulk = 0.0
        # Turn about, so that a busy spell on the machine slows both alike.
        for _ in range(ROUNDS):
            start = time.process_time()
            for secret, guess in itertools.product(few, few):
                score(secret, guess)
            plain = max(plain, len(few) ** 2 / (time.process_time() - start))
            start, scored = time.process_time(), 0
            while scored < 50_000_000:
                scored += codes.score(secrets, guesses).size
            bulk = max(bulk, scored / (time.process_time() - start))
        print(f"{name:12}{plain / 1e6:10.2f}{bulk / 1e6:10.0f}{bulk / plain:7.0f}")


if __name__ == "__main__":
    main()
