"""The worker process: pickled requests on standard input, pickled answers on standard output."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from functools import lru_cache
from queue import SimpleQueue
from typing import Any

from .coach import best_guess, review
from .deductions import nudge
from .rival import rival_guess

# Each page of a review asks for all of it again.
_ANSWERS: list[Callable[..., object]] = [nudge, best_guess, lru_cache(8)(review), rival_guess]
_QUESTIONS = {answer.__name__: answer for answer in _ANSWERS}


def _listen(requests: SimpleQueue[Any]) -> None:
    """The pipe closes however the bot ends, and that ends the worker, even in mid-search."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        question, *arguments = requests.get()
        try:
            answer = _QUESTIONS[question](*arguments)
        except Exception as error:
            # Pickling drops the traceback but keeps notes.
            error.add_note(f"In the solver's worker:\n{traceback.format_exc()}")
            answer = error
        try:
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()
