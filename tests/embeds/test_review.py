"""What a review says of real games, and that it fits a phone."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from bot.core import score
from bot.core.board import Board
from bot.core.codes import PRESETS, CodeSpace
from bot.core.game import Ending, Phase, Place, Player, Stage
from bot.core.rules import Rules
from bot.embeds.coach.grades import explanation
from bot.embeds.coach.review import summary_screen
from bot.embeds.codes import LOOKS
from bot.embeds.kit import phone
from bot.embeds.kit.language import LANGUAGES, speaking
from bot.embeds.kit.screen import Screen, lines
from bot.service.coach.grading import Grade, Graded, Reason, SkillLevel, graded, lesson, luck, skill
from bot.solver.coach.advice import review
from tests.solver.plain import board, careless_game, fitting, history_of

from . import coach_samples

CLASSIC, SMALL = PRESETS["classic"], board(3, 5, False)


def race(space: CodeSpace, rounds: int = 1) -> Board:
    return Board(
        game=1,
        rules=Rules("race", space, 100, 10, rounds),
        round=rounds,
        phase=Phase.OVER,
        ended_by=None,
        ending=Ending.FINISHED,
        voided_by=None,
        unrated=None,
        place=Place(1, 1, 1),
        stage=Stage(rounds, Phase.OVER),
        deadline=0,
        ended_at=1,
        closes_at=None,
        day=None,
        viewer=1,
        players=(Player(1, "W" * 32),),
        rows=(),
        secrets=(),
    )


@cache
def grades(secret: str, guesses: str, space: CodeSpace = SMALL) -> list[Graded]:
    steps = review(space, history_of(secret, guesses.split())).steps
    return [graded(number, step, secret, space) for number, step in enumerate(steps, 1)]


def said(guess: Graded) -> str:
    return explanation(guess, LOOKS["digits"])


def whole(screen: Screen) -> str:
    return lines(screen[0], screen.text, screen.footer)


def test_a_miss_with_one_code_left_is_not_told_that_the_secret_was_best():
    guesses = grades("7469", "1234 5678 1256 6790 7460 7461 7469", CLASSIC)
    assert lesson(guesses) == guesses[5]
    assert guesses[5].grade is Grade.WASTED
    assert said(guesses[5]) == "Only one code was left, and this one did not fit clue 1."
    assert said(guesses[1]) == (
        "Clue 1 meant it could not win, but as a probe it told about as much as a code that could."
    )


def test_no_judgement_contradicts_the_clues_or_another():
    reasons = set()
    for seed in range(40):
        history = careless_game(SMALL, seed, 3)
        secret = history[-1][0]
        for guess in grades(secret, " ".join(code for code, _clue in history)):
            text, left = said(guess), fitting(SMALL, history[: guess.number - 1])
            reasons.add(guess.reason)
            assert secret not in text and not re.search(r"\d\.\d", text)
            if guess.grade in (Grade.BEST, Grade.GOOD):
                assert ("probe" in text.partition("Better")[0]) == (guess.step.guess not in left)
                worst = min(max(Counter(score(s, code) for s in left).values()) for code in left)
                assert ("good probe" in text) == (guess.step.worst < worst)
            if guess.better:
                assert ("as a probe" in text) == (guess.better not in left)
                assert guess.reason is not Reason.COULD_NOT_WIN or guess.better in left
    assert reasons >= {Reason.PROBE, Reason.RISKY, Reason.COULD_NOT_WIN, Reason.NOTHING_NEW}


def test_flawless_takes_a_win_of_three_proven_guesses():
    (best,) = grades("432", "012")
    (won,) = grades("432", "432")
    assert best.grade is Grade.BEST
    estimated = best._replace(step=replace(best.step, exact=False))
    weak = best._replace(step=replace(best.step, loss=0.7), grade=Grade.WEAK)
    assert {skill(few) for few in ([best], [best, best], [won], [best, won])} == {
        SkillLevel.UNKNOWN
    }
    assert skill([best, best, won]) is SkillLevel.FLAWLESS
    assert skill([best, best, best]) is skill([best, estimated, won]) is SkillLevel.SHARP
    assert skill([best, weak, won]) is SkillLevel.SOLID
    assert skill([best, weak, weak, won]) is SkillLevel.LEARNING


def test_luck_under_half_a_guess_is_average():
    assert [luck(saved) for saved in (-3, -0.4, 0.4, 0.5)] == [-1, 0, 0, 1]


@pytest.mark.parametrize(
    ("language", "space"),
    [
        *(("en", space) for space in PRESETS.values()),
        *((language, coach_samples.WIDEST) for language in LANGUAGES),
    ],
)
def test_every_screen_fits_a_phone(language, space):
    with speaking(language):
        for reviewed in coach_samples.reviews(race(space, rounds=7)):
            for screen in coach_samples.screens_of(reviewed):
                more_rows = sum(map(bool, screen.buttons)) - 1
                assert phone.height(whole(screen)) + 2 * more_rows <= phone.LINES, whole(screen)
                assert max(map(len, screen.buttons)) <= 2


def test_a_summary_accounts_for_every_guess_however_many():
    for reviewed in coach_samples.reviews(race(PRESETS["super"])):
        spans = re.findall(r"^`(\d+)(?:–(\d+))?`", summary_screen(reviewed).text, re.MULTILINE)
        shown = [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
        assert shown == [guess.number for guess in reviewed.guesses]


@pytest.mark.parametrize(
    ("text", "height"),
    [
        ("", 0),
        ("one\n\ntwo", 3),
        ("`01` 🔴🔴🟡🟡🟢 `RRYYG` 💎 → 5504", 1),
        ("Only one code was left, and this one did not fit clue 1.", 2),
        ("候" * 25, 2),
    ],
)
def test_heights_are_those_seen_in_the_demo(text, height):
    assert phone.height(text) == height
