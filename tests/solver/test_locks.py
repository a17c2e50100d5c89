from collections import Counter
from functools import cache
from itertools import permutations, product

import pytest

from bot.core import Clue, score
from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.words import Words
from bot.embeds.coach.lock_steps import step_text
from bot.embeds.codes import LOOKS
from bot.solver.answers import History
from bot.solver.bulk import codes_of
from bot.solver.locks import maker as lock_maker
from bot.solver.locks.maker import make_lock
from bot.solver.locks.opener import open_lock
from bot.solver.locks.steps import BLANK, Lock, LockStep, Why
from bot.solver.worker.jobs import Solver
from bot.solver.worker.shares import Asker
from tests.embeds import lock_samples

BOARDS = PRESETS | {
    "words 4": PRESETS["words"].changed(length=4),
    "words 6": PRESETS["words"].changed(length=6),
    "3 x 2": PRESETS["digits"].changed(3, 2),
    "3 of 3": PRESETS["classic"].changed(3, 3),
    "6 x 2": PRESETS["mastermind"].changed(6, 2),
    "6 x 3": PRESETS["digits"].changed(6, 3),
    "6 of 6": PRESETS["mastermind"].changed(6, 6, repeats=False),
}
RIDDLE = (
    ("682", Clue(1, 0)),
    ("614", Clue(0, 1)),
    ("206", Clue(0, 2)),
    ("738", Clue(0, 0)),
    ("780", Clue(0, 1)),
)


@cache
def every_code(space: CodeSpace) -> list[str]:
    if isinstance(space, Words):
        return list(space.chosen_freely().secrets)
    if space.repeats:
        return ["".join(code) for code in product(space.symbols, repeat=space.length)]
    return ["".join(code) for code in permutations(space.symbols, space.length)]


def fitting(codes: list[str], clues: History) -> list[str]:
    for guess, clue in clues:
        codes = [code for code in codes if score(code, guess) == clue]
    return codes


def check_lock(space: CodeSpace, lock: Lock) -> None:
    assert fitting(every_code(space), lock.clues) == [lock.answer]
    assert len(lock.clues) > 1
    for place, (guess, _clue) in enumerate(lock.clues):
        assert space.read(guess) == guess != lock.answer and space.may_suggest(guess)
        others = lock.clues[:place] + lock.clues[place + 1 :]
        rivals = (code for code in every_code(space) if code != lock.answer)
        assert any(all(score(code, g) == c for g, c in others) for code in rivals)


def says(step: LockStep, code: str, known: Counter[str]) -> bool:
    """Whether the step's result is true of the code."""
    return (
        all(symbol not in code for symbol in step.absent)
        and all(code.count(symbol) >= step.present.count(symbol) for symbol in step.present)
        and all(code.count(symbol) == known[symbol] for symbol in step.capped)
        and all(said != symbol for said, symbol in zip(step.barred, code, strict=False))
        and all(said in (BLANK, symbol) for said, symbol in zip(step.pattern, code, strict=False))
        and step.answer in ("", code)
    )


def quotes_truly(step: LockStep, cited: History) -> bool:
    """Whether the counts that its reason gives are those of its clues."""
    clues, n = [clue for _guess, clue in cited], len(step.symbols)
    match step.why:
        case Why.RIGHT_KNOWN | Why.RIGHT_NEEDED:
            return sum(clues[0]) == n
        case Why.REST_TOO_FEW | Why.ONE_IN_DOUBT | Why.WHOLE_CODE:
            return sum(map(sum, clues)) == step.count
        case Why.IN_PLACE_KNOWN | Why.IN_PLACE_NEEDED:
            return clues[0].bulls == n
        case Why.NONE_MISPLACED:
            return clues[0].cows == 0
        case Why.CLASH:
            return clues[0].cows == clues[1].bulls == 0
        case Why.MORE_RIGHT:
            return sum(clues[0]) - sum(clues[1]) == n
        case Why.MORE_IN_PLACE:
            return clues[0].bulls - clues[1].bulls == n
    return not any(clue.bulls for clue in clues)


def check_steps(space: CodeSpace, lock: Lock) -> tuple[LockStep, ...]:
    steps = open_lock(space, lock.clues)
    codes, known = every_code(space), Counter[str]()
    for step in steps:
        cited = tuple(lock.clues[number] for number in step.clues)
        assert quotes_truly(step, cited), step
        known |= Counter(step.present) | Counter(step.pattern)
        allowed = [code for code in codes if says(step, code, known)]
        others = [*set(codes).difference(allowed)]
        assert lock.answer in allowed, step
        assert not fitting(others, lock.clues if step.why is Why.ONLY_FIT else cited), step
        codes = allowed
    assert [step.answer for step in steps] == [""] * (len(steps) - 1) + [lock.answer]
    return steps


@pytest.mark.parametrize("name", BOARDS)
def test_a_lock_has_one_answer_no_spare_clue_and_steps_that_follow(name):
    space = BOARDS[name]
    for seed in range(max(2, min(12, 30_000 // len(every_code(space))))):
        lock = make_lock(space, (), seed)
        check_lock(space, lock)
        steps = check_steps(space, lock)
        if name in PRESETS:
            assert steps[-1].why is not Why.ONLY_FIT
            assert len(steps) <= 2 * space.length + 1
            assert all(c.bulls < space.length - 1 and sum(c) < space.length for _, c in lock.clues)


def test_a_lock_on_the_largest_board():
    space = PRESETS["digits"].changed(length=6)
    lock, codes = make_lock(space, (), 0), codes_of(space)
    assert [codes.spell(index) for index in codes.possible(lock.clues)] == [lock.answer]
    for spare in lock.clues:
        assert len(codes.possible(tuple(clue for clue in lock.clues if clue != spare))) > 1
    assert open_lock(space, lock.clues)[-1].answer == lock.answer


@pytest.mark.parametrize("name", ["easy", "colors", "words", "3 x 2", "6 x 3", "6 of 6"])
def test_a_search_that_runs_out_of_work_still_makes_a_lock(name, monkeypatch):
    monkeypatch.setattr(lock_maker, "_WORK", 0)
    endings = set()
    for seed in range(4 if name == "words" else 20):
        lock = make_lock(BOARDS[name], (), seed)
        check_lock(BOARDS[name], lock)
        endings.add(check_steps(BOARDS[name], lock)[-1].why)
    assert Why.ONLY_FIT in endings


def test_locks_vary():
    locks = [make_lock(PRESETS["easy"], (), seed) for seed in range(30)]
    assert len({lock.answer for lock in locks}) > 25
    assert len({tuple(sorted(clue for _, clue in lock.clues)) for lock in locks}) > 10
    tiny = {make_lock(BOARDS["3 x 2"], (), seed).answer for seed in range(40)}
    assert tiny == set(every_code(BOARDS["3 x 2"]))


def test_the_well_known_riddle():
    steps = check_steps(PRESETS["easy"], Lock(RIDDLE, "042"))
    assert [step_text(step, LOOKS["digits"]) for step in steps] == [
        "Clue 4 has nothing right. So `7`, `3`, `8` are out.",
        "Clue 5 has 1 right, which can only be `0`. So the code has `0`.",
        "Clues 3, 5 have nothing in place, which leaves no choice of slot for `0`. "
        "That gives `0??`.",
        "Clue 1 has 1 in place, which can only be `2`. That gives `0?2`.",
        "Clue 1 has 1 right, already known to be `2`. So `6` is out.",
        "Clue 2 has nothing in place, which leaves no slot for `1`. So `1` is out.",
        "Clue 2 has 1 right, which can only be `4`. So the code has `4`.",
        "There is nowhere else left for `4`. So the code is `042`.",
    ]


def test_a_lock_whose_dictionary_has_changed_is_told_as_it_is():
    space = PRESETS["words"]
    clues = make_lock(space, (), 0).clues
    last = open_lock(space, clues[1:])[-1]
    assert last.why is Why.SEVERAL_FIT
    assert last.answer in fitting(list(space.secrets), clues[1:])
    assert open_lock(space, (("HOUSE", Clue(4, 1)),)) == ()


@pytest.mark.parametrize("name", ["classic", "mastermind", "words"])
def test_every_reason_has_words_of_its_own(name):
    space = PRESETS[name]
    steps = lock_samples.steps(space.symbols)
    assert {step.why for step in steps} == set(Why)
    assert len({step_text(step, LOOKS[space.kind]) for step in steps}) == len(steps)


async def test_another_process_makes_the_same_lock_and_steps():
    solver = Solver()
    try:
        with solver.job(Asker(1, 1)) as job:
            for space in (PRESETS["mastermind"], PRESETS["words"]):
                lock = await job.make_lock(space, 7)
                assert lock == make_lock(space, (), 7)
                assert await job.open_lock(space, lock.clues) == open_lock(space, lock.clues)
    finally:
        await solver.close()
