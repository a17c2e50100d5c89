"""`backup`: copy the database to a new SQLite file."""

import argparse
from pathlib import Path

from bot.cli import progress, signals
from bot.cli.reporting import plain_database_errors, read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the file to make; it must not exist yet")


def run(args: argparse.Namespace) -> int:
    from bot.store.backups.copying import back_up

    settings, stoppable = read_settings(), signals.raising(KeyboardInterrupt())
    with stoppable, plain_database_errors(settings), progress.showing("Backing up") as report:
        source = back_up(settings.database_url, args.file, report)
    print(f"Backed up {source} to {args.file}")
    return 0
