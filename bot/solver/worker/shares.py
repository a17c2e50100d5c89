"""Who is let in, and whose search is next. Nothing here waits or reads a clock."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core.refusal import Refusal

from ..answers import Question

MOST_JOBS = 96
MOST_FOR_A_MEMBER = 3
CROWDED = 16
"""With this many jobs in hand, no member may have more than one."""
LONGEST_REVIEW_PAUSE = 0.25
"""Seconds of other searches after which a paused review goes on, since all reviews wait for it."""


class Busy(Refusal):
    """The solver has too many jobs to take another, or has closed."""


class OverShare(Refusal):
    """This member already has as many jobs in hand as they may."""


class Asker(NamedTuple):
    member: int
    server: int  # or a group DM, or a person's own DM


class Asked(NamedTuple):
    asker: Asker
    question: Question


def check_room(asker: Asker, in_hand: Collection[Asker]) -> None:
    """Raise OverShare or Busy if a new job does not fit. `in_hand` has each current job's asker."""
    own = sum(other.member == asker.member for other in in_hand)
    if own >= (MOST_FOR_A_MEMBER if len(in_hand) < CROWDED else 1):
        raise OverShare
    # A server stops at two thirds of the room that others leave it, so the next one finds some.
    if sum(other.server == asker.server for other in in_hand) >= 2 * (MOST_JOBS - len(in_hand)):
        raise Busy


@dataclass
class TurnQueue:
    """Shares the worker's time between servers, and a server's turns between its members.

    This is start-time fair queueing. A search of so many seconds puts its server and its member
    that far ahead of `now`, and whoever is least ahead goes next. `now` moves only by catching up
    with them, so being idle earns nothing, and having been busy is soon forgotten.
    """

    now: float = 0
    servers: dict[int, float] = field(default_factory=dict)
    members: dict[int, float] = field(default_factory=dict)
    paused: Question | None = None  # the one review that the worker can hold half done
    paused_for: float = 0

    def next(self, waiting: Sequence[Asked]) -> Question:
        """Choose the question whose asker is least ahead. Among equals it is the first waiting."""
        if resumed := [asked for asked in waiting if asked.question == self.paused]:
            short = [asked for asked in waiting if not asked.question.pauses]
            waiting = resumed + short if self.paused_for < LONGEST_REVIEW_PAUSE else resumed
        return min(waiting, key=lambda asked: self._place(asked.asker)).question

    def charge(
        self, question: Question, askers: Collection[Asker], seconds: float, paused: bool
    ) -> None:
        """Note a turn that was spent on a question, and whether the worker then paused it."""
        self.now = min((self._place(asker)[0] for asker in askers), default=self.now)
        until = self.now + seconds
        for member, server in askers:
            self.servers[server] = max(until, self.servers.get(server, 0))
            self.members[member] = max(until, self.members.get(member, 0))
        self.servers = {server: at for server, at in self.servers.items() if at > self.now}
        self.members = {member: at for member, at in self.members.items() if at > self.now}
        if question.pauses:
            self.paused, self.paused_for = question if paused else None, 0
        else:
            self.paused_for += seconds

    def _place(self, asker: Asker) -> tuple[float, float]:
        """The asker's place in the queue, lowest first, by the worker's time that they have had.

        A member takes their lead with them, so that another server is no fresh start.
        """
        own = self.members.get(asker.member, self.now)
        return max(own, self.servers.get(asker.server, self.now)), own
