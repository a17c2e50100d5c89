from functools import cache
from itertools import permutations, product

import pytest

from bot.core import Clue, score
from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.words import Words
from bot.embeds.codes import LOOKS
from bot.embeds.reasons.deductions import deduction_text
from bot.solver.answers import History, Lock
from bot.solver.bulk import codes_of
from bot.solver.locks import maker as lock_maker
from bot.solver.locks.maker import make_lock
from bot.solver.locks.opener import open_lock
from bot.solver.reasoning.deduction import Deduction, Why
from bot.solver.worker.jobs import Solver
from bot.solver.worker.shares import Asker
from tests.embeds import reason_samples

from .reasons import allowed, check_step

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


def check_steps(space: CodeSpace, lock: Lock) -> tuple[Deduction, ...]:
    steps, facts = open_lock(space, lock.clues), []
    for step in steps:
        if step.why is Why.ONLY_WORD:
            assert allowed(space, (), facts) == [lock.answer]
        elif step.why is not Why.EVERY_CODE:
            check_step(space, lock.clues, step, facts)
        facts += step.found
    assert [step.code for step in steps] == [""] * (len(steps) - 1) + [lock.answer]
    return steps


@pytest.mark.parametrize("name", BOARDS)
def test_a_lock_has_one_answer_no_spare_clue_and_steps_that_follow(name):
    space = BOARDS[name]
    for seed in range(max(2, min(12, 30_000 // len(every_code(space))))):
        lock = make_lock(space, (), seed)
        check_lock(space, lock)
        steps = check_steps(space, lock)
        if name in PRESETS:
            assert steps[-1].why is not Why.EVERY_CODE
            assert len(steps) <= 2 * space.length + 1
            assert all(c.bulls < space.length - 1 and sum(c) < space.length for _, c in lock.clues)


def test_a_lock_on_the_largest_board():
    space = PRESETS["digits"].changed(length=6)
    lock, codes = make_lock(space, (), 0), codes_of(space)
    assert [codes.spell(index) for index in codes.possible(lock.clues)] == [lock.answer]
    for spare in lock.clues:
        assert len(codes.possible(tuple(clue for clue in lock.clues if clue != spare))) > 1
    assert open_lock(space, lock.clues)[-1].code == lock.answer


@pytest.mark.parametrize("name", ["easy", "colors", "words", "3 x 2", "6 x 3", "6 of 6"])
def test_a_search_that_runs_out_of_work_still_makes_a_lock(name, monkeypatch):
    monkeypatch.setattr(lock_maker, "_WORK", 0)
    endings = set()
    for seed in range(4 if name == "words" else 20):
        lock = make_lock(BOARDS[name], (), seed)
        check_lock(BOARDS[name], lock)
        endings.add(check_steps(BOARDS[name], lock)[-1].why)
    assert Why.EVERY_CODE in endings or name in ("3 x 2", "easy", "colors")  # which are small


def test_locks_vary():
    locks = [make_lock(PRESETS["easy"], (), seed) for seed in range(30)]
    assert len({lock.answer for lock in locks}) > 25
    assert len({tuple(sorted(clue for _, clue in lock.clues)) for lock in locks}) > 10
    tiny = {make_lock(BOARDS["3 x 2"], (), seed).answer for seed in range(40)}
    assert tiny == set(every_code(BOARDS["3 x 2"]))


def test_the_well_known_riddle():
    steps = check_steps(PRESETS["easy"], Lock(RIDDLE, "042"))
    assert [deduction_text(step, LOOKS["digits"]) for step in steps] == [
        "Clue 4 has nothing right. So `3 7 8` are out.",
        "We know: `7 8` are out. Clue 5 has 1 right, which can only be `0`. So `0` is in.",
        "We know: `0` is in. Clues 3, 5 have nothing in place, which leaves no choice of slot for "
        "`0`. So slot 1 is `0`.",
        "We know: `8` is out, slot 1 is `0`. Clue 1 has 1 in place, which can only be `2`. "
        "So slot 3 is `2`.",
        "We know: slot 3 is `2`. Clue 1 has exactly 1 right. So `6` is out.",
        "We know: slot 1 is `0`, slot 3 is `2`. Clue 2 has nothing in place, which leaves no slot "
        "for `1`. So `1` is out.",
        "We know: `1 6` are out. Clue 2 has 1 right, which can only be `4`. So `4` is in.",
        "We know: `4` is in, slot 1 is `0`. Clue 2 has nothing in place, which leaves no choice "
        "of slot for `4`. So the code is `042`.",
    ]


def test_a_lock_whose_dictionary_has_changed_is_told_as_it_is():
    space = PRESETS["words"]
    clues = make_lock(space, (), 0).clues
    last = open_lock(space, clues[1:])[-1]
    assert last.why is Why.SEVERAL_FIT
    assert last.code in fitting(list(space.secrets), clues[1:])
    assert open_lock(space, (("HOUSE", Clue(4, 1)),)) == ()


@pytest.mark.parametrize("name", ["classic", "mastermind", "words"])
def test_every_reason_has_words_of_its_own(name):
    space = PRESETS[name]
    steps = reason_samples.steps(space.symbols)
    assert {step.why for step in steps} == set(Why)
    assert len({deduction_text(step, LOOKS[space.kind]) for step in steps}) == len(steps)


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
