"""The bot's side of the solver: everybody's jobs, taking turns at one worker process."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import cast
from weakref import WeakValueDictionary

from bot.core.codes import CodeSpace
from bot.core.rules import Level

from ..answers import Advice, History, Lock, Nudge, Question, Review
from ..reasoning.deduction import Deduction
from .memory import Memory
from .process import Process, WorkerFailed
from .shares import Asked, Asker, TurnQueue, check_room

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Job:
    """The questions, asked one after another, that make up a hint, a review or a rival's plans."""

    ask: Callable[[Question], Awaitable[object]]

    async def nudge(
        self, space: CodeSpace, history: History, told: tuple[Deduction, ...] = ()
    ) -> Nudge:
        return cast(Nudge, await self.ask(Question("nudge", space, history, (told,))))

    async def best_guess(self, space: CodeSpace, history: History) -> Advice:
        return cast(Advice, await self.ask(Question("best_guess", space, history)))

    async def review(self, space: CodeSpace, history: History) -> Review:
        return cast(Review, await self.ask(Question("review", space, history)))

    async def rival_guess(self, space: CodeSpace, history: History, level: Level, seed: int) -> str:
        return cast(str, await self.ask(Question("rival_guess", space, history, (level, seed))))

    async def make_lock(self, space: CodeSpace, seed: int) -> Lock:
        return cast(Lock, await self.ask(Question("make_lock", space, (), (seed,))))

    async def open_lock(self, space: CodeSpace, clues: History) -> tuple[Deduction, ...]:
        return cast(tuple[Deduction, ...], await self.ask(Question("open_lock", space, clues)))


class Solver:
    """The bot's handle on the worker process: it admits jobs and takes their questions in turn.

    A worker that takes `patience` seconds over one turn counts as hung.
    """

    def __init__(self, patience: float = 30.0) -> None:
        self._process = Process(patience)
        self._memory = Memory()
        self._in_hand: dict[Job, Asker] = {}
        self._unanswered: dict[asyncio.Future[object], Asked] = {}  # the oldest first
        self._planning: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._serving: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        """How many jobs are in hand, including the one being worked on."""
        return len(self._in_hand)

    @property
    def pid(self) -> int | None:
        """The worker's process id, once it has started."""
        return self._process.pid

    @contextmanager
    def job(self, asker: Asker) -> Iterator[Job]:
        """Open a job, through which the asker puts questions to the worker.

        Only its first question that needs the worker may be refused, as OverShare or Busy.
        """
        job: Job = Job(lambda question: self._ask(job, Asked(asker, question)))
        try:
            yield job
        finally:
            self._in_hand.pop(job, None)

    @asynccontextmanager
    async def planning(self, asker: Asker, channel: int) -> AsyncIterator[Job]:
        """Open a job that waits for any other in its channel, as only one's plans can be used."""
        with self.job(asker) as job:
            self._let_in(job, asker)
            async with self._planning.setdefault(channel, asyncio.Lock()):
                yield job

    async def close(self) -> None:
        """Stop the worker. Questions that need it, unanswered or later, raise Busy."""
        await self._process.close()
        if self._serving:
            await self._serving

    def _let_in(self, job: Job, asker: Asker) -> None:
        """Count the job as in hand, if it is not yet. Raises OverShare or Busy."""
        if job not in self._in_hand:
            check_room(asker, self._in_hand.values())
            self._in_hand[job] = asker

    async def _ask(self, job: Job, asked: Asked) -> object:
        """Answer from memory, or else queue the question for the worker and wait."""
        if (known := self._memory.recall(asked.question)) is not None:
            return known
        self._let_in(job, asked.asker)
        answer: asyncio.Future[object] = asyncio.get_running_loop().create_future()
        self._unanswered[answer] = asked
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        try:
            return await answer
        finally:
            del self._unanswered[answer]

    async def _serve(self) -> None:
        """Give out turns until nobody is waiting, and then forget who had them."""
        turns = TurnQueue()
        retried: set[Question] = set()
        while self._unanswered:
            question, began = turns.next([*self._unanswered.values()]), time.monotonic()
            try:
                reply = await self._process.ask(question)
            except WorkerFailed as failure:
                began = time.monotonic()  # the wait was not the asker's doing
                reply = failure if question in retried else None
                if reply is None:
                    log.warning("The solver's worker died or hung; replacing it")
                    retried.add(question)
            except Exception as error:
                reply = error
            askers = [a.asker for a in self._unanswered.values() if a.question == question]
            turns.charge(question, askers, time.monotonic() - began, paused=reply is None)
            if reply is not None:
                retried.discard(question)
                self._tell(question, reply)
            # Lets whoever was answered ask their job's next question before the next turn is given.
            await asyncio.sleep(0)

    def _tell(self, question: Question, reply: object) -> None:
        """Give the reply to everyone who has asked this question, however late they came."""
        told = [(f, a.asker) for f, a in self._unanswered.items() if a.question == question]
        if told and isinstance(reply, Review | Advice):
            self._memory.keep(question, reply, told[0][1])
        for answer in (answer for answer, _ in told if not answer.cancelled()):
            if isinstance(reply, Exception):
                answer.set_exception(reply)
            else:
                answer.set_result(reply)
