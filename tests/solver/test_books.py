from collections.abc import Iterator
from random import Random

import pytest

from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import first_clue_against, score
from bot.solver.answers import History, computer_guesses, computer_mean, is_proven
from bot.solver.book import BOOK_SPACES, Book, BookLine, path_of, shipped_book
from bot.solver.coach.advice import best_guess

from .plain import board, every_code, parts

OPTIMA = {"classic": 26274, "mastermind": 5625, "easy": 3575, "colors": 905, "baseball": 2337}
TO_BEAT = {"digits": 56195, "super": 179274}
WORD_MEANS = {"words-4": 4.85, "words": 4.25, "words-6": 4.0}


def replay(line: BookLine | None, secrets: tuple[str, ...], turn: int = 1) -> Iterator[int]:
    """Each secret's guesses, checking the total of every position on the way."""
    if line is None:
        assert len(secrets) <= 2
        yield from range(turn, turn + len(secrets))
        return
    games = [turn] * (line.guess in secrets)
    for clue, part in parts(secrets, line.guess).items():
        games += replay(line.after.get(clue), part, turn + 1)
    assert sum(game - turn + 1 for game in games) == line.total
    yield from games


@pytest.mark.parametrize("preset", PRESETS)
def test_a_book_cracks_every_secret_in_the_total_it_claims(preset: str) -> None:
    space = PRESETS[preset]
    book = shipped_book(space)
    assert book
    games = list(replay(book.opening, every_code(space)))
    assert len(games) == space.size
    assert computer_mean(preset) == sum(games) / space.size
    assert is_proven(space) == (preset in OPTIMA)
    if preset in OPTIMA:
        assert sum(games) == OPTIMA[preset]
    elif preset in WORD_MEANS:
        assert sum(games) <= WORD_MEANS[preset] * space.size
    else:
        assert sum(games) < TO_BEAT[preset]
    if preset == "classic":
        assert max(games) == 7


@pytest.mark.parametrize("name", WORD_MEANS)
def test_every_opening_is_strong_on_the_list_of_words_as_it_is_now(name: str) -> None:
    """If the list has changed, run `python -m bot solve --rebuild-books --preset words`."""
    space = BOOK_SPACES[name]
    book = shipped_book(space)
    assert book and not book.proven
    assert len({line.guess for line in book.openings}) >= 12
    for line in book.openings:
        games = list(replay(line, every_code(space)))
        assert len(games) == space.size
        assert book.opening.total <= sum(games) <= WORD_MEANS[name] * space.size


def test_a_book_of_words_is_followed_letter_for_letter() -> None:
    space = PRESETS["words"]
    book = shipped_book(space)
    assert book
    line = book.others[-1]
    clue, then = next(iter(line.after.items()))
    assert book.follow(((line.guess, clue),)) == (then.guess, then.total)
    assert book.follow((("JUMPY", clue),)) is None
    assert book.follow(((line.guess, clue), ("JUMPY", next(iter(then.after))))) is None
    assert shipped_book(space.chosen_freely()) is None


@pytest.mark.parametrize("preset", BOOK_SPACES)
def test_a_book_holds_only_legal_guesses_and_reads_back_as_written(preset: str) -> None:
    text = path_of(preset).read_text()
    assert str(Book.parse(text)) == text
    assert {row.split()[1] for row in text.splitlines()[1:]} <= set(every_code(BOOK_SPACES[preset]))


def test_a_board_has_the_same_book_in_digits_as_in_colours() -> None:
    assert is_proven(board(4, 6, repeats=True))
    assert not is_proven(board(4, 7, repeats=True))
    assert best_guess(board(4, 6, repeats=True), ()).guess.isdigit()


def finish(space: CodeSpace, book: Book, secrets: tuple[str, ...], history: History) -> int:
    if len(secrets) <= 2:
        return 2 * len(secrets) - 1
    entry = book.look_up(space.symbols, history)
    assert entry
    return len(secrets) + sum(
        finish(space, book, part, (*history, (entry[0], clue)))
        for clue, part in parts(secrets, entry[0]).items()
    )


@pytest.mark.parametrize(("preset", "opening"), [("classic", "9472"), ("mastermind", "PBGB")])
def test_a_renamed_and_reordered_opening_is_still_on_the_line(preset: str, opening: str) -> None:
    space = PRESETS[preset]
    book = shipped_book(space)
    assert book
    later = parts(every_code(space), opening).items()
    totals = (finish(space, book, part, ((opening, clue),)) for clue, part in later)
    assert space.size + sum(totals) == OPTIMA[preset]


def test_another_kind_of_opening_is_off_the_line() -> None:
    space = PRESETS["mastermind"]
    book = shipped_book(space)
    assert book
    for opening in ("RRRR", "RRYY", "RYGB"):
        assert book.look_up(space.symbols, ((opening, score("RGPO", opening)),)) is None


@pytest.mark.parametrize("preset", PRESETS)
def test_best_guesses_follow_the_book(preset: str) -> None:
    space = PRESETS[preset]
    book = shipped_book(space)
    assert book
    secret = space.draw(Random(1))
    line: BookLine | None = book.opening
    history: History = ()
    while line:
        assert best_guess(space, history).guess == line.guess
        history += ((line.guess, score(secret, line.guess)),)
        line = line.after.get(history[-1][1])


@pytest.mark.parametrize("space", [*BOOK_SPACES.values(), board(4, 6, repeats=True)], ids=str)
def test_the_book_alone_counts_the_guesses_of_best_play(space: CodeSpace) -> None:
    for secret in Random(1).sample(every_code(space), 40):
        history: History = ()
        while not history or history[-1][0] != secret:
            guess = best_guess(space, history).guess
            history += ((guess, score(secret, guess)),)
        assert computer_guesses(space, secret) == len(history)
    fitting = [code for code in every_code(space) if first_clue_against(code, history[:2]) is None]
    assert sorted(space.fitting(history[:2])) == sorted(fitting)


def test_no_count_is_given_without_a_book() -> None:
    assert computer_guesses(board(4, 7, repeats=True), "0123") is None
    assert computer_guesses(PRESETS["words"].chosen_freely(), "HOUSE") is None
    assert computer_guesses(PRESETS["words"], "CRWTH") is None
