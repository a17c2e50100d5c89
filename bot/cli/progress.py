"""Progress on standard error: one changing line on a terminal, a line per tenth in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def showing(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes the work done and the total, and shows that as a percentage."""
    terminal = sys.stderr.isatty()
    step, start, end = (1, "\r", "") if terminal else (10, "", "\n")
    shown = None

    def report(done: int, total: int) -> None:
        nonlocal shown
        if (percent := 100 * done // total // step * step) != shown:
            shown = percent
            print(f"{start}{label}: {percent}%", end=end, file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if terminal and shown is not None:
            print(file=sys.stderr)
