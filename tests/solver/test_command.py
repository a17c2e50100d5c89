import json
import sys
from pathlib import Path

import pytest

from bot import dictionary
from bot.__main__ import main
from bot.core.codes import PRESETS
from bot.solver import book
from bot.solver.search import rebuild

from .plain import every_code, fitting, history_of
from .test_books import replay

Capture = pytest.CaptureFixture[str]


def test_it_prints_the_codes_left_and_the_best_guess(capsys: Capture) -> None:
    assert main(["solve", "--preset", "classic", "0123=1A1B", "4 5 6 7=0a1b"]) == 0
    left = fitting(PRESETS["classic"], history_of("0248", ["0123", "4567"]))
    count, guess = capsys.readouterr().out.splitlines()
    assert count == f"Codes left: {len(left)}"
    assert guess.split()[2] in every_code(PRESETS["classic"])


def test_it_reads_colours_and_takes_overrides(capsys: Capture) -> None:
    words = ["--preset", "colors", "--length", "3", "--no-repeats", "red green blue=3A0B"]
    assert main(["solve", *words]) == 0
    assert capsys.readouterr().out == "Codes left: 1 (RGB)\nBest guess: RGB (proven)\n"


def test_it_reads_a_clue_in_words_without_quotes(capsys: Capture) -> None:
    assert main(["solve", "0123=4", "bulls,", "0", "cows"]) == 0
    assert capsys.readouterr().out.startswith("Codes left: 1 (0123)")


def test_it_advises_by_another_strategy(capsys: Capture) -> None:
    assert main(["solve", "--preset", "mastermind", "--strategy", "knuth"]) == 0
    assert "Best guess: RRYY (knuth)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ("0123=0A0B 4567=0A2B 3210=1A0B", "No code fits 0123=0A0B and 3210=1A0B together.\n"),
        ("4567=0A1B 0123=3A1B", "No code fits 0123=3A1B.\n"),
    ],
)
def test_it_names_only_the_clues_that_clash(clues: str, message: str, capsys: Capture) -> None:
    assert main(["solve", *clues.split()]) == 1
    assert capsys.readouterr() == ("", message)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("0123", "0123=1A1B"),
        ("0123=11", "0123=1A1B"),
        ("0123=3A2B", "more than 4 slots"),
        ("012=1A1B", "4 symbols, not 3"),
        ("0113=1A1B", "1 repeats"),
        ("01x3=1A1B", "'x' is not one of"),
        ("--preset colors RGBK=1A1B", "'K' is not one of"),
        ("--length 9", "--length must be 3 to 6"),
        ("--symbols 3", "cannot fill 4 slots"),
        ("--preset words crnae=1A1B", "'crnae=1A1B': that word is not in the dictionary"),
        ("--preset words hello=1A1B", "L repeats"),
        ("--preset words --length 3", "--length must be 4 to 6"),
        ("--preset words --symbols 8", "--symbols is not for words"),
        ("--preset words --repeats", "--repeats is not for words"),
        ("--json", "goes with --all"),
        ("--all 0123=1A1B", "take no clues"),
        ("--rebuild-books --length 3", "no option but --preset"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(words: str, cause: str, capsys: Capture) -> None:
    assert main(["solve", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_all_prints_totals_with_progress_on_a_terminal(
    capsys: Capture, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["solve", "--preset", "colors", "--all"]) == 0
    out, err = capsys.readouterr()
    assert "Total: 905\nMean: 3.5352\nWorst: " in out
    assert sum(int(row.split()[1]) for row in out.splitlines()[5:]) == 256
    assert "100%" in err


def test_all_as_json_lists_every_game(capsys: Capture) -> None:
    assert main(["solve", "--all", "--json"]) == 0
    out, err = capsys.readouterr()
    found = json.loads(out)
    assert (found["total"], found["worst"], err) == (26274, 7, "")
    assert tuple(found["games"]) == every_code(PRESETS["classic"])
    assert all(guesses[-1] == secret for secret, guesses in found["games"].items())
    assert sum(map(len, found["games"].values())) == 26274


@pytest.mark.parametrize("preset", ["colors", "mastermind", "baseball"])
def test_rebuilding_gives_the_shipped_book(
    preset: str, tmp_path: Path, capsys: Capture, monkeypatch: pytest.MonkeyPatch
) -> None:
    shipped = book.path_of(preset).read_text()
    monkeypatch.setattr(book, "SHELF", tmp_path)
    assert main(["solve", "--rebuild-books", "--preset", preset]) == 0
    assert (tmp_path / f"{preset}.txt").read_text() == shipped
    assert "(proven)" in capsys.readouterr().out


def test_rebuilding_words_makes_a_book_for_every_length(
    tmp_path: Path, capsys: Capture, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(book, "SHELF", tmp_path)
    monkeypatch.setattr(rebuild, "_OPENINGS_TRIED", 2)
    monkeypatch.setattr(rebuild, "_WORDS_WIDTH", 1)
    assert main(["solve", "--rebuild-books", "--preset", "words"]) == 0
    assert capsys.readouterr().out.count("(best found)") == 3
    for name in ("words", "words-4", "words-6"):
        first, second = book.Book.parse(book.path_of(name).read_text()).openings
        assert (
            first.total <= second.total == sum(replay(second, every_code(book.BOOK_SPACES[name])))
        )


@pytest.mark.parametrize("strategy", ["best", "knuth", "entropy"])
def test_it_answers_a_rare_word_with_a_common_one(strategy: str, capsys: Capture) -> None:
    space, history = PRESETS["words"], history_of("HOUSE", ["CRANE", "TOPAZ", "FJORD"])
    clues = [f"{guess.lower()}={clue}" for guess, clue in history]
    assert main(["solve", "--preset", "words", "--strategy", strategy, *clues]) == 0
    count, guess = capsys.readouterr().out.splitlines()
    assert count.split()[2] == str(len(fitting(space, history)))
    assert space.may_suggest(guess.split()[2])


def test_it_says_when_no_common_word_fits(capsys: Capture) -> None:
    assert main(["solve", "--preset", "words", "crane=0A1B", "house=4A1B"]) == 1
    assert capsys.readouterr().err == "No common word fits HOUSE=4A1B.\n"


@pytest.mark.parametrize("move", ["{}=1A1B", "{}", "{}=9A", "{}=", "{}s=1A", "crane=1 {}"])
def test_an_offensive_word_is_never_echoed(move: str, capsys: Capture) -> None:
    word = min(word for word in dictionary.blocked() if len(word) == 5)
    assert main(["solve", "--preset", "words", move.format(word.lower())]) == 2
    out, err = capsys.readouterr()
    assert not out and word not in err.upper()
    assert "offensive" in err or move != "{}=1A1B"


@pytest.mark.parametrize(("length", "most"), [(4, 4.85), (5, 4.25)])
def test_best_play_meets_its_mean_on_words(length: int, most: float, capsys: Capture) -> None:
    assert main(["solve", "--preset", "words", "--length", str(length), "--all", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert tuple(found["games"]) == dictionary.secrets(length)
    assert found["total"] <= most * len(found["games"])
