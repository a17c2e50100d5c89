"""What a request to stop does at each stage of the process's life."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# SIGBREAK is Ctrl-Break on Windows, which service wrappers send in place of SIGTERM.
STOPS = [s for s in signal.Signals if s.name in {"SIGINT", "SIGTERM", "SIGBREAK"}]


def on_stop(action: Callable[[], object]) -> None:
    """Have a stop signal call `action` in the main thread.

    Unlike asyncio's handlers, this works on Windows.
    """
    for stop in STOPS:
        signal.signal(stop, lambda *_: action())


def exit_at_once() -> None:
    """Have a stop signal end the process on the spot, for start-up, when no work is in hand.

    An exception could be swallowed by an import.
    """
    on_stop(lambda: os._exit(0))


def ignore() -> None:
    """Ignore stop signals on the way out, where Python would put back the handlers that kill."""
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)


@contextmanager
def raising(error: BaseException) -> Iterator[None]:
    """Have a stop signal raise `error` in the block, so that it cleans up after itself."""

    def interrupt() -> None:
        raise error

    before = {stop: signal.getsignal(stop) for stop in STOPS}
    on_stop(interrupt)
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
