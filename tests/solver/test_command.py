import json
import sys
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.core.codes import PRESETS
from bot.solver import book

from .plain import every_code, fitting, history_of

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


@pytest.mark.parametrize("preset", ["colors", "mastermind"])
def test_rebuilding_gives_the_shipped_book(
    preset: str, tmp_path: Path, capsys: Capture, monkeypatch: pytest.MonkeyPatch
) -> None:
    shipped = book.path_of(preset).read_text()
    monkeypatch.setattr(book, "SHELF", tmp_path)
    assert main(["solve", "--rebuild-books", "--preset", preset]) == 0
    assert (tmp_path / f"{preset}.txt").read_text() == shipped
    assert "(proven)" in capsys.readouterr().out
