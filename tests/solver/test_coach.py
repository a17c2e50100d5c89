from itertools import product
from random import Random

import pytest

from bot.core.codes import PRESETS, CodeSpace
from bot.core.codes.space import LENGTHS
from bot.core.rules import Level
from bot.core.scoring import Clue
from bot.solver.answers import Contradiction, History, Review
from bot.solver.coach import advice as coach
from bot.solver.coach.advice import best_guess, review
from bot.solver.coach.nudges import nudge
from bot.solver.coach.rival import rival_guess

from .plain import board, careless_game, fitting, history_of, least_total, total_after

CLASSIC = PRESETS["classic"]
SMALL = [board(3, 3, True), board(3, 4, False), board(4, 4, False), board(5, 2, True)]


def check(found: Review, history: History) -> None:
    assert [(step.guess, step.clue) for step in found.steps] == list(history)
    assert found.loss == pytest.approx(sum(step.loss for step in found.steps))
    assert found.par + found.loss - found.luck == pytest.approx(len(history))
    for step in found.steps:
        assert 0 <= step.loss <= 1
        assert (step.best == step.guess) == (step.loss == 0)
        assert len(step.left) in (0, step.before)


@pytest.mark.parametrize(("space", "seed"), list(product(SMALL, range(3))))
def test_hints_and_reviews_match_trying_everything(space: CodeSpace, seed: int) -> None:
    history = careless_game(space, seed, 4)
    found = review(space, history)
    check(found, history)
    assert found.exact
    for turn, step in enumerate(found.steps):
        secrets = fitting(space, history[:turn])
        least = least_total(space, secrets)
        assert (step.before, step.after) == (len(secrets), len(fitting(space, history[: turn + 1])))
        assert total_after(space, secrets, step.best) == least
        assert least + step.loss * len(secrets) == pytest.approx(
            total_after(space, secrets, step.guess)
        )
        assert set(step.left) == set(secrets if len(secrets) <= coach._FEW else ())
        advice = best_guess(space, history[:turn])
        assert (advice.codes_left, advice.exact) == (len(secrets), True)
        assert total_after(space, secrets, advice.guess) == least


@pytest.mark.parametrize("work", [0, 300_000, 3_000_000])
def test_a_starved_review_is_right_wherever_it_says_exact(
    work: int, monkeypatch: pytest.MonkeyPatch
) -> None:
    space = board(4, 5, True)
    games = [careless_game(space, seed, 4) for seed in range(4)]
    truths = [review(space, history) for history in games]
    monkeypatch.setattr(coach, "REVIEW_WORK", work)
    for history, truth in zip(games, truths, strict=True):
        found = review(space, history)
        check(found, history)
        assert truth.exact and not found.exact
        for step, true in zip(found.steps, truth.steps, strict=True):
            assert step.loss == pytest.approx(true.loss, abs=1e-9 if step.exact else 0.5)


def test_following_the_hints_loses_nothing() -> None:
    history: History = ()
    while not history or history[-1][0] != "9271":
        history += history_of("9271", [best_guess(CLASSIC, history).guess])
    found = review(CLASSIC, history)
    check(found, history)
    assert (found.par, found.loss, found.exact) == (26274 / 5040, 0, True)


def test_a_first_guess_win_is_all_luck() -> None:
    found = review(CLASSIC, history_of("5678", ["5678"]))
    assert (found.loss, found.exact) == (0, True)
    assert found.luck == pytest.approx(found.par - 1)


def test_a_repeated_guess_costs_exactly_one() -> None:
    step = review(CLASSIC, history_of("9271", ["0123", "0123", "9271"])).steps[1]
    assert (step.loss, step.before, step.after) == (1, 1260, 1260)


def test_an_unsolved_game_counts_the_guesses_still_needed() -> None:
    space = SMALL[0]
    history = history_of("012", ["000"])
    found, left = review(space, history), fitting(space, history)
    still_needed = least_total(space, left) / len(left)
    assert found.par + found.loss - found.luck == pytest.approx(1 + still_needed)
    assert review(space, ()) == Review((), found.par, 0, 0, exact=True)


def test_a_hundred_careless_guesses_among_a_million_codes() -> None:
    space, random = board(6, 10, True), Random(0)
    guesses = [board(6, 2 + turn // 20, True).draw(random) for turn in range(99)]
    history = history_of("987789", [*guesses, "987789"])
    found = review(space, history)
    check(found, history)
    assert found.steps[0].before == 1_000_000
    assert found.loss > 80 and not found.exact


@pytest.mark.parametrize("length", LENGTHS)
def test_every_board_gets_useful_answers(length: int, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(coach, "HINT_WORK", 5_000_000)
    monkeypatch.setattr(coach, "REVIEW_WORK", 10_000_000)
    for symbols, repeats in product(range(2, 11), (True, False)):
        if repeats or symbols >= length:
            space = CLASSIC.changed(length, symbols, repeats)
            secret = space.draw(Random(symbols))
            history: History = ()
            while not history or history[-1][0] != secret:
                history += history_of(secret, [best_guess(space, history).guess])
                assert len(history) <= 12
            check(review(space, history), history)
    best_guess.cache_clear()


def test_contradictory_clues_are_refused() -> None:
    history = (("0123", Clue(0, 0)), ("0123", Clue(1, 0)))
    for question in (nudge, best_guess, review):
        with pytest.raises(Contradiction):
            question(CLASSIC, history)


def rival_game(space: CodeSpace, level: Level, seed: int) -> list[str]:
    secret, guesses = space.draw(Random(seed)), []
    while secret not in guesses:
        guesses.append(rival_guess(space, history_of(secret, guesses), level, seed))
    return guesses


@pytest.mark.parametrize("space", [CLASSIC, PRESETS["colors"], board(6, 2, True)])
def test_rivals_finish_never_repeat_and_get_better_by_level(space: CodeSpace) -> None:
    totals = []
    for level in ("easy", "normal", "perfect"):
        games = [rival_game(space, level, seed) for seed in range(100)]
        assert all(len(set(game)) == len(game) for game in games)
        assert games[0] == rival_game(space, level, 0)
        totals.append(sum(map(len, games)))
    assert totals[0] > totals[1] > totals[2]
