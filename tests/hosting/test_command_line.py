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


def test_score_explains_unequal_lengths(capsys):
    assert main(["score", "123", "1234"]) == 2
    assert "has 3 symbols" in capsys.readouterr().err


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"serve"}))
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: bulls-and-cows {command}" in capsys.readouterr().out
