"""The command line. `python -m bot` and `bulls-and-cows` both start here."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence

from bot import __version__
from bot.cli import signals
from bot.cli.failure import Failure

COMMANDS = {
    "serve": "run the bot (the default)",
    "demo": "play in a browser, without Discord or a token",
    "check": "test the settings, the database and the token",
    "backup": "copy the database to a new SQLite file, even while the bot runs",
    "restore": "load a backup into an empty database",
    "score": "print the clue that a guess earns",
    "solve": "let the solver crack a code",
}


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Build the parser. It lists every command, but has the arguments of the `chosen` one only."""
    parser = argparse.ArgumentParser(
        prog="bulls-and-cows",
        description="Bulls and Cows and Mastermind for Discord.",
        epilog="Settings come from the environment, then from .env in the working directory.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported: the libraries behind the others take a second.
        if name == chosen:
            module = importlib.import_module(f"bot.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As standard error does. A pipe on Windows is in a code page that lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv) or ["serve"]
    if words[0] == "serve":
        signals.exit_at_once()
    try:
        args = _parser(words[0]).parse_args(words)
        return int(args.run(args))
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.status
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
