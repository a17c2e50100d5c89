"""Who is let in, whose turn it is, and what is remembered."""

from contextlib import nullcontext

import pytest

from bot.core.codes import PRESETS
from bot.solver.answers import Question
from bot.solver.worker.memory import Memory
from bot.solver.worker.shares import MOST_JOBS, Asked, Asker, Busy, OverShare, TurnQueue, check_room

ME = Asker(member=1, server=1)


def crowd(size: int, server: int) -> list[Asker]:
    return [Asker(1000 * server + n, server) for n in range(size)]


def question(label: object, name: str = "nudge") -> Question:
    return Question(name, PRESETS["classic"], (), (label,))


@pytest.mark.parametrize(
    ("in_hand", "refusal"),
    [
        ([], None),
        ([ME] * 2, None),
        ([ME] * 3, OverShare),
        ([Asker(1, server) for server in (2, 3, 4)], OverShare),
        ([Asker(2, 1)] * 3, None),
        ([ME, *crowd(14, 2)], None),
        ([ME, *crowd(15, 2)], OverShare),
        (crowd(63, 1), None),
        (crowd(64, 1), Busy),
        (crowd(64, 2) + crowd(21, 1), None),
        (crowd(64, 2) + crowd(22, 1), Busy),
        ([Asker(n, n) for n in range(2, MOST_JOBS + 1)], None),
        ([Asker(n, n) for n in range(2, MOST_JOBS + 2)], Busy),
    ],
)
def test_who_is_let_in(in_hand, refusal):
    with pytest.raises(refusal) if refusal else nullcontext():
        check_room(ME, in_hand)


def job(label, member, server, turns=1, seconds=0.2, after=0, review=False):
    """So many turns of so many seconds each, asked for during turn number `after`."""
    asked = Asked(Asker(member, server), question(label, "review" if review else "nudge"))
    return {"asked": asked, "turns": turns, "seconds": seconds, "after": after}


def order(jobs: list[dict]) -> str:
    turns, waiting, served = TurnQueue(), [], ""
    while waiting := waiting + [one for one in jobs if one["after"] == len(served)]:
        chosen = turns.next([one["asked"] for one in waiting])
        same = [one for one in waiting if one["asked"].question == chosen]
        served += chosen.details[0]
        for one in same:
            one["turns"] -= 1
        more = same[0]["turns"] > 0
        askers = [one["asked"].asker for one in same]
        turns.charge(chosen, askers, same[0]["seconds"], paused=more and chosen.pauses)
        if not (more and chosen.pauses):  # a job's next question goes to the back
            waiting = [one for one in waiting if one not in same] + same * more
    return served


def review(label, member, server, turns, after=0):
    return job(label, member, server, turns, seconds=0.05, after=after, review=True)


ORDERS = {
    "another server goes next": (
        [job("a", 1, 1, 2), job("b", 1, 1, 2), job("c", 1, 1, 2), job("H", 2, 2, after=1)],
        "aHbcabc",
    ),
    "so does a neighbour": (
        [job("a", 1, 1, 2), job("b", 1, 1, 2), job("H", 2, 1, after=1)],
        "aHbab",
    ),
    "three servers get one member no more": (
        [job("a", 1, 1), job("b", 1, 2), job("c", 1, 3), job("H", 2, 4, 2, after=1)],
        "aHbHc",
    ),
    "three members get one server no more": (
        [job("a", 1, 1, 2), job("b", 2, 1, 2), job("c", 3, 1, 2), job("H", 4, 2, 3)],
        "aHbHcHabc",
    ),
    "shares are of time, not of searches": (
        [job("a", 1, 1, 3, seconds=0.24), job("H", 2, 2, 6, seconds=0.1)],
        "aHHHaHHaH",
    ),
    "coming late earns no run of turns": (
        [job("a", 1, 1, 7), job("H", 2, 2, 3, seconds=0.25, after=4)],
        "aaaaHaHaHa",
    ),
    "a hint cuts into a review": ([review("r", 1, 1, 4), job("H", 2, 2, after=2)], "rrHrr"),
    "and into one that its whole server waits for": (
        [*(review("r", n, 1, 3) for n in range(5)), job("H", 9, 1, after=1)],
        "rHrr",
    ),
    "a member's own searches do not prolong their review": (
        [review("r", 1, 1, 3), job("a", 1, 1, 2)],
        "rrraa",
    ),
    "reviews go whole, by turns between servers": (
        [review("r", 1, 1, 2), review("s", 2, 1, 2), review("T", 3, 2, 2, after=1)],
        "rrTTss",
    ),
    "neighbours cannot keep a review paused": (
        [review("r", 1, 1, 3), *(job("abcde"[n], n + 2, 1) for n in range(5))],
        "rarbrcde",
    ),
    "nor can other servers": (
        [review("r", 1, 1, 3), *(job("abcde"[n], n + 2, n + 2) for n in range(5))],
        "rabrcdre",
    ),
}


@pytest.mark.parametrize(("jobs", "served"), ORDERS.values(), ids=ORDERS)
def test_whose_turn_it_is(jobs, served):
    assert order(jobs) == served


def test_turns_keep_nothing_about_those_who_have_gone():
    turns = TurnQueue()
    for n in range(100):
        for asker in (ME, Asker(n, n)):
            turns.charge(question(n), [asker], 0.1, paused=False)
    assert len(turns.members) <= 2 and len(turns.servers) <= 2


@pytest.mark.parametrize(
    ("flood", "kept", "mine_is_kept"),
    [
        ([Asker(2, 1)] * 20, 2, True),
        ([Asker(2, server) for server in range(20)], 2, True),
        (crowd(20, 2), 4, True),
        ([Asker(n, n) for n in range(2, 22)], 8, False),
    ],
    ids=["a neighbour", "one member everywhere", "one server", "everybody"],
)
def test_a_flood_of_answers_pushes_out_its_own(flood, kept, mine_is_kept):
    memory = Memory(in_all=8, a_server=4, a_member=2)
    memory.keep(question("mine"), "mine", ME)
    for n, asker in enumerate(flood):
        memory.keep(question(n), n, asker)
    assert [n for n in range(20) if memory.recall(question(n)) == n] == [*range(20 - kept, 20)]
    assert (memory.recall(question("mine")) == "mine") == mine_is_kept


def test_an_answer_in_use_is_forgotten_last():
    memory = Memory(a_member=2)
    for label in "abc":
        memory.keep(question(label), label, ME)
        memory.recall(question("a"))
    assert [memory.recall(question(label)) for label in "abc"] == ["a", None, "c"]
