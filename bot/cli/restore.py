"""`restore`: load a backup into the empty database at DATABASE_URL."""

import argparse
from pathlib import Path

from bot.cli import progress, signals
from bot.cli.reporting import plain_database_errors, read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file that the backup command wrote")


def run(args: argparse.Namespace) -> int:
    from bot.store.backups.copying import restore

    settings, stoppable = read_settings(), signals.raising(KeyboardInterrupt())
    with stoppable, plain_database_errors(settings), progress.showing("Restoring") as report:
        target = restore(settings.database_url, args.file, report)
    print(f"Restored {args.file} into {target}")
    return 0
