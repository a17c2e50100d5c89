"""`score`: the clue that a guess earns."""

import argparse

from bot.cli.failure import Mistake
from bot.core import score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("secret", help="any symbols, such as 1807 or RGBY")
    parser.add_argument("guess", help="as many symbols as the secret has")


def run(args: argparse.Namespace) -> int:
    try:
        print(score(args.secret, args.guess))
    except ValueError as error:
        raise Mistake(f"Cannot score that: {error}.") from None
    return 0
