"""What a review says of real games, and that it fits a phone."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random

import pytest

from bot.core import score
from bot.core.board import Board
from bot.core.codes import PRESETS, CodeSpace
from bot.core.game import Ending, Move, Phase, Place, Player, Stage
from bot.core.rules import Rules
from bot.embeds.coach.grades import explanation
from bot.embeds.coach.review import details_screen, page_of_guess, summary_screen
from bot.embeds.codes import LOOKS
from bot.embeds.kit import phone
from bot.embeds.kit.language import LANGUAGES, speaking
from bot.embeds.kit.screen import Screen, lines
from bot.service.coach.evidence import Alike, BrokenClue, Untried, broken_clue
from bot.service.coach.grading import Grade, Graded, Reason, SkillLevel, graded, lesson, luck, skill
from bot.solver.answers import History
from bot.solver.coach.advice import best_guess, review
from tests.solver.plain import board, careless_game, fitting, history_of

from . import coach_samples

CLASSIC, WORDS, SMALL = PRESETS["classic"], PRESETS["words"], board(3, 5, False)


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
        started_at=0,
        setter=None,
        viewer=1,
        players=(Player(1, "W" * 32),),
        rows=(),
        secrets=(),
    )


def shared(space: CodeSpace) -> Board:
    players = Player(1, "W" * 32), Player(2, "候" * 32)
    rows = tuple(Move(player.id, space.example, 0, 0, 1, 0) for player in players)
    rules = Rules("open", space, 100, 10, 1)
    return replace(race(space), rules=rules, players=players, rows=rows, shared=True)


@cache
def grades(secret: str, guesses: str, space: CodeSpace = SMALL) -> list[Graded]:
    history = history_of(secret, guesses.split())
    steps = review(space, history).steps
    return [graded(history[:turn], step, secret, space) for turn, step in enumerate(steps)]


def said(guess: Graded, kind: str = "digits") -> str:
    return explanation(guess, LOOKS[kind])


def whole(screen: Screen) -> str:
    return lines(screen[0], screen.text, screen.footer)


def test_a_miss_with_one_code_left_is_not_told_that_the_secret_was_best():
    guesses = grades("7469", "1234 5678 1256 6790 7460 7461 7469", CLASSIC)
    assert lesson(guesses) == guesses[5]
    assert guesses[5].grade is Grade.WASTED
    assert said(guesses[5]) == (
        "Clue 1 has 1 right, but this guess keeps 2 digits from it: `1 4`. "
        "Only one code still fitted."
    )
    assert said(guesses[1]) == (
        "Clue 1 has 1 right, but this guess keeps nothing from it. "
        "So it could not win, but as a probe it told about as much."
    )


@pytest.mark.parametrize(
    ("secret", "guesses", "broken"),
    [
        ("4567", "4012 0189 4038", BrokenClue(1, False, 0, "08")),  # not the first one broken
        ("4567", "5401 5423", BrokenClue(0, True, 0, "54")),
        ("4567", "4501 5423", BrokenClue(0, True, 2, "")),
        ("1222", "1134 1115", BrokenClue(0, False, 1, "11")),
        ("4567", "4501 4523", None),
    ],
)
def test_the_plainest_broken_clue_is_the_one_named(secret, guesses, broken):
    *earlier, (guess, _clue) = history_of(secret, guesses.split())
    assert broken_clue(guess, tuple(earlier)) == broken


def test_a_weak_guess_that_fitted_is_shown_what_it_missed():
    opening = grades("GRRG", "RRRR", PRESETS["mastermind"])[0]
    assert said(opening, "colours").startswith("It tried too little that was new, and left 🟢G 🟡Y")
    assert said(grades("HOUSE", "JUMPY", WORDS)[0], "words").startswith("Few words have `J`,")
    lumped = grades("LIGHT", "NIGHT MIGHT", WORDS)[1]
    assert said(lumped, "words").startswith("These all fit, and it could not tell them apart: `")


def test_the_lesson_is_a_slip_that_could_be_seen_before_a_costlier_one_that_could_not():
    seen = grades("GRRG", "RRRR", PRESETS["mastermind"])[0]
    unseen = seen._replace(evidence=None, step=replace(seen.step, loss=0.9))
    assert lesson([unseen, seen]) == seen
    assert lesson([*grades("432", "012"), unseen]) == unseen


def fitting_game(space: CodeSpace, seed: int) -> History:
    """A game of guesses that fit every clue, from all that the board takes."""
    random, history = Random(seed), ()
    secret = space.draw(random)
    while not history or history[-1][0] != secret:
        history += history_of(secret, [random.choice(fitting(space.chosen_freely(), history))])
    return history


@pytest.mark.parametrize("space", [SMALL, board(4, 4, True)])
def test_no_judgement_contradicts_the_clues_or_another(space):
    reasons, kinds = set(), set()
    for seed in range(40):
        for history in (careless_game(space, seed, 3), fitting_game(space, seed)):
            secret = history[-1][0]
            for guess in grades(secret, " ".join(code for code, _clue in history), space):
                earlier = history[: guess.number - 1]
                text, left = said(guess), fitting(space, earlier)
                reasons.add(guess.reason)
                kinds.add(type(guess.evidence))
                check_evidence(guess, earlier, left)
                assert guess.better != secret and not re.search(r"\d\.\d", text)
                if guess.grade in (Grade.BEST, Grade.GOOD):
                    is_probe = guess.step.guess not in left
                    assert ("probe" in text.partition("Better")[0]) == is_probe
                    safest = min(worst(code, left) for code in left)
                    assert ("good probe" in text) == (worst(guess.step.guess, left) < safest)
                if guess.better:
                    assert ("Better: " in text) == (guess.better in left)
                    assert guess.reason is not Reason.COULD_NOT_WIN or guess.better in left
    assert reasons >= {Reason.PROBE, Reason.SLOWER, Reason.COULD_NOT_WIN, Reason.NOTHING_NEW}
    assert kinds >= {BrokenClue, Alike}


def worst(guess: str, left: Sequence[str]) -> int:
    return max(Counter(score(code, guess) for code in left).values())


def check_evidence(guess: Graded, earlier: History, left: Sequence[str]) -> None:
    played, best = guess.step.guess, guess.step.best
    assert isinstance(guess.evidence, BrokenClue) == (played not in left)
    if missed := guess.step.missed:
        assert all(fact.holds(code) for fact in missed.found for code in left)
        assert not all(fact.holds(played) for fact in missed.found)
    match guess.evidence:
        case BrokenClue(number, in_place, allowed, kept):
            code, clue = earlier[number]
            counted = [c.bulls if in_place else sum(c) for c in (clue, score(played, code))]
            assert counted == [allowed, len(kept)] and allowed != len(kept)
        case Alike(codes):
            assert set(codes) <= set(left) and len({score(code, played) for code in codes}) == 1
            assert len({score(code, best) for code in codes}) == len(codes) > 1
        case Untried(symbols):
            assert set(symbols) <= set(best) - set(played + "".join(dict(earlier)))


def test_crime_is_not_faulted_where_it_fits_as_well_as_prime():
    guess = grades("PRIME", "GRIME BRIDE CRIME", WORDS)[2]
    assert guess.grade is Grade.BEST and {"CRIME", "PRIME"} <= set(guess.step.left)


def test_a_word_that_fits_is_never_wasted_and_a_hint_is_never_faulted():
    for seed in range(6):
        history = fitting_game(WORDS, seed)
        secret, played = history[-1][0], [code for code, _clue in history]
        assert all(g.grade is not Grade.WASTED for g in grades(secret, " ".join(played), WORDS))
        del played[1:]
        while played[-1] != secret:
            played.append(best_guess(WORDS, history_of(secret, played)).guess)
        assert not any(guess.is_slip for guess in grades(secret, " ".join(played), WORDS)[1:])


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
        boards = race(space, rounds=7), shared(space)
        for reviewed in chain(*map(coach_samples.reviews, boards)):
            for screen in coach_samples.screens_of(reviewed):
                more_rows = sum(map(bool, screen.buttons)) - 1
                assert phone.height(whole(screen)) + 2 * more_rows <= phone.LINES, whole(screen)
                assert max(map(len, screen.buttons)) <= 2


@pytest.mark.parametrize("space", [CLASSIC, PRESETS["super"]])
def test_a_summary_accounts_for_every_guess_and_each_row_has_its_code_and_player(space):
    for reviewed in coach_samples.reviews(shared(space)):
        text = summary_screen(reviewed).text
        rows = {int(n): rest for n, rest in re.findall(r"^`(\d+)` (.*)", text, re.MULTILINE)}
        more = re.search(r"(\d+) more guess", text)
        assert len(rows) + int(more[1] if more else 0) == len(reviewed.guesses)
        assert lesson(reviewed.guesses).number in rows
        for number, rest in rows.items():
            assert f"`{reviewed.moves[number - 1].code}`" in rest
            assert ("候W"[number % 2] in rest.partition(" · ")[2]) == (len(reviewed.moves) > 1)


def test_details_give_the_deduction_that_a_slip_went_against_under_its_clues():
    played = "0123 0124 5673 0589"
    history, guesses = history_of("4089", played.split()), grades("4089", played, CLASSIC)
    moves = tuple(Move(1, code, *clue, 1, 0) for code, clue in history)
    reviewed = next(coach_samples.reviews(race(CLASSIC)))._replace(guesses=guesses, moves=moves)
    text = details_screen(reviewed, page_of_guess(reviewed, 3)).text
    assert "missed this: Clue 2 swaps `3` of clue 1 for `4`, and has 1 more right." in text
    assert "↳ `01` `0123` 🐂0 🐄1\n↳ `02` `0124` 🐂0 🐄2" in text


def test_every_page_shows_the_row_of_each_clue_that_it_names():
    named = 0
    for reviewed in coach_samples.reviews(race(CLASSIC)):
        for screen in coach_samples.screens_of(reviewed):
            for number in re.findall(r"[Cc]lue (\d+)", screen.text):
                named += 1
                assert f"↳ `{int(number):02}` `{CLASSIC.example}` 🐂1 🐄2" in screen.text
    assert named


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
