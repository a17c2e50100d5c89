import subprocess
import sys

import pytest

from bot import __version__
from bot.__main__ import COMMANDS, main

HEAVY = {"discord", "aiohttp", "sqlalchemy", "numpy", "dotenv"}


@pytest.mark.parametrize(
    ("argv", "shown"),
    [(["score", "1807", "7810"], "1A3B\n"), (["--version"], __version__), (["--help"], "restore")],
)
def test_quick_commands_load_no_library(argv, shown):
    command = [sys.executable, "-X", "importtime", "-m", "bot", *argv]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert shown in done.stdout
    assert not HEAVY & {line.split()[-1] for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("secret", "guess", "clue"),
    [
        ("RGBY", "rgby", "4A0B"),
        ("1 2 3 4", "5 6 7 8", "0A0B"),
        ("1-1-2-2", "１２１２", "2A2B"),
        ("1 2 3 4 5 6 7 8", "12345687", "6A2B"),
        ("red green blue", "blue green red", "1A2B"),
        ("redgreenblue", "bluegreenred", "1A2B"),
        ("red blue", "🔵🔴", "0A2B"),
        ("🔴🟢🔵 RGB", "🔴🔵🟢 RBG", "1A2B"),
        ("BOOK", "WORK", "2A0B"),
        # Any other text goes character by character.
        ("abcd", "ABCD", "0A0B"),
        ("1234", "12a4", "3A0B"),
        ("1234", "RGBY", "0A0B"),
        ("green", "green", "5A0B"),
        ("bored", "worry", "2A0B"),
        ("a b", "b a", "1A2B"),
        ("!-.", ".-!", "1A2B"),
    ],
)
def test_score_reads_codes_as_guess_does(secret, guess, clue, capsys):
    assert main(["score", secret, guess]) == 0
    assert capsys.readouterr() == (f"{clue}\n", "")


def test_score_says_when_only_one_side_is_a_code(capsys):
    assert main(["score", "1 2 3", "1 2 x"]) == 0
    out, err = capsys.readouterr()
    assert out == "4A0B\n" and "every character counts" in err


@pytest.mark.parametrize(("secret", "guess"), [("123", "1234"), ("1 2 3", "12345"), ("abc", "ab")])
def test_score_explains_unequal_lengths(secret, guess, capsys):
    assert main(["score", secret, guess]) == 2
    assert "has 3 symbols" in capsys.readouterr().err


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"serve"}))
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: bulls-and-cows {command}" in capsys.readouterr().out
