"""The worker process: pickled questions on standard input, pickled answers on standard output."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import NoReturn

from ..answers import Question
from ..coach.advice import best_guess, review
from ..coach.nudges import nudge
from ..coach.rival import rival_guess
from ..locks.maker import make_lock
from ..locks.opener import open_lock

SLICE = 0.05
"""Seconds after which a review pauses, so that the bot can put a short search in between."""

_ANSWERS: list[Callable[..., object]] = [
    nudge,
    best_guess,
    review,
    rival_guess,
    make_lock,
    open_lock,
]
_BY_NAME = {answer.__name__: answer for answer in _ANSWERS}


@dataclass
class _Superseded(BaseException):
    """The bot has asked for another review, so nobody wants the paused one any more."""

    by: Question


def serve(receive: Callable[[], Question], send: Callable[[object], None]) -> NoReturn:
    """Send one reply for each question received."""

    def answer(question: Question) -> object:
        resumed_at = time.monotonic()

        def pause() -> None:
            # Other questions are answered from in here, while the review waits on the stack.
            nonlocal resumed_at
            if time.monotonic() - resumed_at >= SLICE:
                send(None)
                while (other := receive()) != question:
                    if other.pauses:
                        raise _Superseded(other)
                    send(answer(other))
                resumed_at = time.monotonic()

        details = (pause,) if question.pauses else question.details
        try:
            return _BY_NAME[question.name](question.space, question.history, *details)
        except Exception as error:
            # Pickling drops the traceback but keeps notes.
            error.add_note(f"In the solver's worker:\n{traceback.format_exc()}")
            return error

    question = receive()
    while True:
        try:
            send(answer(question))
            question = receive()
        except _Superseded as superseded:
            question = superseded.by


def _listen(questions: SimpleQueue[Question]) -> None:
    """Queue the questions from standard input, and end the worker when that pipe closes.

    It closes however the bot ends, so the worker exits even in mid-search.
    """
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _send(reply: object) -> None:
    try:
        sys.stdout.buffer.write(pickle.dumps(reply))
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    questions: SimpleQueue[Question] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    serve(questions.get, _send)


if __name__ == "__main__":
    main()
