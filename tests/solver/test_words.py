"""Hints, reviews and rivals for words, where not every guess can be a secret or be suggested."""

import subprocess
import sys
from random import Random

import pytest

from bot import dictionary
from bot.core.codes import PRESETS
from bot.core.rules import Level
from bot.core.scoring import score
from bot.solver.answers import History
from bot.solver.book import shipped_book
from bot.solver.bulk import codes_of
from bot.solver.coach import advice as coach
from bot.solver.coach.advice import best_guess, review
from bot.solver.coach.nudges import nudge
from bot.solver.coach.rival import rival_guess

from .plain import fitting, history_of, parts
from .test_coach import check

WORDS = PRESETS["words"]
DUEL = WORDS.chosen_freely()
LEVELS: tuple[Level, ...] = ("easy", "normal", "perfect")
DROPPED = "STRAE"  # in no dictionary, and a strong guess


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(coach, "REVIEW_WORK", 200_000_000)


def rare_words(length: int, count: int) -> list[str]:
    rare = dictionary.words(length) - set(dictionary.secrets(length))
    return Random(length).sample(sorted(rare), count)


def rival_game(space, secret: str, level: Level, seed: int) -> History:
    history: History = ()
    while not history or history[-1][0] != secret:
        guess = rival_guess(space, history, level, seed)
        assert guess not in dict(history)
        history += history_of(secret, [guess])
    return history


@pytest.mark.parametrize("length", dictionary.WORD_LENGTHS)
def test_bulk_scoring_agrees_with_the_rules_for_any_word(length: int) -> None:
    space, played = WORDS.changed(length), rare_words(length, 20)
    codes = codes_of(space, history_of(space.example, played))
    for guess in played:
        replies = codes.replies(codes.index(guess), codes.all)
        assert [codes.clues[reply] for reply in replies] == [score(s, guess) for s in space.secrets]


def test_an_ordinary_game_takes_a_word_that_the_dictionary_lacks() -> None:
    history = history_of("HOUSE", [DROPPED, "QXZJV", "HOUSE"])
    left = fitting(WORDS, history[:2])
    assert nudge(WORDS, history[:2]).codes_left == len(left)
    assert best_guess(WORDS, history[:2]).codes_left == len(left)
    assert all(WORDS.may_suggest(rival_guess(WORDS, history[:2], level, 0)) for level in LEVELS)


def test_other_boards_load_no_words() -> None:
    script = (
        "import sys; from bot import dictionary; from bot.core.codes import PRESETS;"
        "from bot.solver.worker import serve; serve.best_guess(PRESETS['baseball'], ());"
        "print(dictionary.secrets.cache_info().currsize, 'spellchecker' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 False\n"


@pytest.mark.parametrize("rare", ["LOUSE", "XOUSE"])
def test_a_word_that_fits_could_have_won_even_if_the_dictionary_has_dropped_it(rare: str) -> None:
    history = history_of("HOUSE", ["MOUSE", rare, "HOUSE"])
    step = review(WORDS, history).steps[1]
    assert set(step.left) == {*fitting(DUEL, history[:1]), rare}
    assert step.after < step.before and step.loss < 1


@pytest.mark.parametrize("seed", range(6))
def test_no_word_loses_more_than_if_every_word_could_be_the_secret(seed: int) -> None:
    random = Random(seed)
    secret = WORDS.draw(random)
    history: History = ()
    while not history or history[-1][0] != secret:
        history += history_of(secret, [random.choice(fitting(DUEL, history))])
    steps = zip(review(WORDS, history).steps, review(DUEL, history).steps, strict=True)
    for step, unlisted in steps:
        assert (step.before, step.after) == (unlisted.before, unlisted.after)
        # The two searches have different budgets, so only their proofs must agree.
        assert step.loss <= unlisted.loss + (1e-9 if unlisted.exact else 0.1)


@pytest.mark.parametrize("seed", range(6))
def test_a_word_would_lose_no_less_if_it_were_on_the_list_of_secrets(
    seed: int, monkeypatch
) -> None:
    random, usual = Random(seed), dictionary.secrets(5)
    secret, *openings = random.sample(usual, 3)
    history = history_of(secret, openings)
    word = random.choice([w for w in fitting(DUEL, history) if w not in usual])
    history += history_of(secret, [word])
    losses = []
    for shift, listed in enumerate((usual, tuple(sorted((*usual, word)))), 1 + 2 * seed):
        monkeypatch.setattr(dictionary, "secrets", lambda length, listed=listed: listed)
        # Spaces are cached by their value, so each has symbols that no other has.
        space = type(WORDS)(5, WORDS.symbols[shift:] + WORDS.symbols[:shift], False)
        losses.append(review(space, history).steps[2].loss)
    assert losses[0] <= losses[1] + coach._NOISE


def test_a_rare_word_is_never_recommended_even_where_it_would_be_best() -> None:
    # A repeat is judged against the best guess of the position that the next guess is made in.
    start = history_of("LIGHT", ["NIGHT", "NIGHT"])
    left = fitting(WORDS, start)
    probe = "".join(word[0] for word in left[:5])
    history = start + history_of("LIGHT", [probe, "LIGHT"])
    found = review(WORDS, history)
    check(found, history)
    assert not WORDS.may_suggest(probe)
    assert WORDS.may_suggest(found.steps[1].best)


@pytest.mark.parametrize("length", dictionary.WORD_LENGTHS)
def test_a_review_of_rare_guesses_recommends_common_words(length: int) -> None:
    space = WORDS.changed(length)
    secret = space.draw(Random(0))
    history = history_of(secret, [*sorted(2 * rare_words(length, 5)), secret])
    found = review(space, history)
    check(found, history)
    for turn, step in enumerate(found.steps):
        assert step.before == len(fitting(space.chosen_freely(), history[:turn]))
        assert step.best == step.guess or space.may_suggest(step.best)


def test_a_search_of_common_words_proves_nothing_about_the_rest() -> None:
    history = history_of("HOUSE", ["CRANE"])
    assert not best_guess(WORDS, history).exact
    history = history_of("HOUSE", ["MOUSE"])
    assert best_guess(WORDS, history).exact


def test_the_perfect_rival_opens_with_every_opening_of_the_book() -> None:
    book = shipped_book(WORDS)
    assert book
    for space in (WORDS, DUEL):
        openings = {rival_guess(space, (), "perfect", seed) for seed in range(200)}
        assert openings == {line.guess for line in book.openings}


def test_no_opening_of_the_book_is_faulted() -> None:
    space = WORDS.changed(4)
    book = shipped_book(space)
    assert book
    for line in book.openings:
        assert review(space, history_of(line.guess, [line.guess])).loss == 0


def test_rivals_say_common_words_and_get_better_by_level() -> None:
    totals, secrets = [], list(enumerate(WORDS.secrets[::10]))
    for level in LEVELS:
        games = [rival_game(WORDS, secret, level, seed) for seed, secret in secrets]
        assert all(WORDS.may_suggest(guess) for game in games for guess, _ in game)
        in_duels = [rival_game(DUEL, secret, level, seed) for seed, secret in secrets[:20]]
        assert in_duels == games[:20]
        totals.append(sum(map(len, games)))
    assert totals[0] > totals[1] > totals[2]


@pytest.mark.parametrize("length", dictionary.WORD_LENGTHS)
def test_a_duel_rival_says_a_rare_word_only_when_it_must(length: int) -> None:
    space, totals = WORDS.changed(length).chosen_freely(), []
    for level in LEVELS:
        secrets = enumerate(rare_words(length, 150))
        games = [rival_game(space, secret, level, seed) for seed, secret in secrets]
        for game in games:
            for turn in (t for t, (guess, _) in enumerate(game) if not space.may_suggest(guess)):
                codes = codes_of(space)
                left = [codes.spell(word) for word in codes.possible(game[:turn])]
                assert game[turn][0] in left
                common = dictionary.secrets(length) if len(left) > 1 else ()
                assert all(len(parts(left, word)) == 1 for word in common)
        totals.append(sum(map(len, games)))
    assert max(map(len, games)) <= 12
    assert totals[0] > totals[1] > totals[2]


def test_words_that_no_common_word_tells_apart_are_tried_in_turn(monkeypatch) -> None:
    rare = {"BXYZ", "CXYZ", "DXYZ"}
    monkeypatch.setattr(dictionary, "secrets", lambda length: ("MAKE", "TAXI"))
    monkeypatch.setattr(dictionary, "words", lambda length: {"MAKE", "TAXI", *rare})
    # Spaces are cached by their value, so this one has symbols that no other has.
    space = type(WORDS)(4, WORDS.symbols[::-1], False, any_word=True)
    for level in LEVELS:
        games = [rival_game(space, secret, level, 0) for secret in rare]
        assert sorted(sum(guess in rare for guess, _ in game) for game in games) == [1, 2, 3]


@pytest.mark.parametrize("dropped", [False, True])
def test_a_duel_is_reviewed_against_the_whole_dictionary(dropped: bool) -> None:
    *guesses, secret = rare_words(5, 4)
    secret = DROPPED if dropped else secret
    history = history_of(secret, ["QXZJV", *guesses, secret])
    found = review(DUEL, history)
    check(found, history)
    for turn, step in enumerate(found.steps):
        left = {*fitting(DUEL, history[:turn]), secret, "QXZJV" if turn == 0 else secret}
        assert step.before == len(left)
        assert step.best == step.guess or step.best in left or DUEL.may_suggest(step.best)
