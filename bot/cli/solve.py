"""`solve`: the best guess after some clues, every game of a board, or new strategy books."""

import argparse
import json
import sys
from collections import Counter
from contextlib import nullcontext

from bot.cli import progress
from bot.cli.failure import Failure, Mistake
from bot.cli.moves import read_moves
from bot.core.codes import DEFAULT_PRESET, PRESETS, CodeSpace
from bot.core.codes.space import OutOfRange, TooFewSymbols
from bot.core.codes.words import NotForWords
from bot.solver.answers import Contradiction, History
from bot.solver.book import BOOK_SPACES, books_of

_MOST_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "clues", nargs="*", metavar="GUESS=CLUE", help='such as 0123=1A1B or "0123=1 bull, 1 cow"'
    )
    parser.add_argument("--preset", choices=PRESETS, help=f"the board (default: {DEFAULT_PRESET})")
    parser.add_argument("--length", type=int, help="change the number of slots")
    parser.add_argument("--symbols", type=int, help="change the number of digits or colours")
    parser.add_argument(
        "--repeats", action=argparse.BooleanOptionalAction, help="whether a symbol may repeat"
    )
    parser.add_argument(
        "--strategy", choices=("best", "knuth", "entropy"), help="how to play (default: best)"
    )
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--all", action="store_true", help="play every secret and print the totals")
    job.add_argument(
        "--rebuild-books",
        action="store_true",
        help="search again for the strategy books of --preset, or of every preset",
    )
    parser.add_argument("--json", action="store_true", help="with --all, print every game as JSON")


def run(args: argparse.Namespace) -> int:
    if args.json and not args.all:
        raise Mistake("--json goes with --all.")
    if args.clues and (args.all or args.rebuild_books):
        raise Mistake("--all and --rebuild-books play every secret, so they take no clues.")
    if args.rebuild_books:
        if {args.length, args.symbols, args.repeats, args.strategy} != {None}:
            raise Mistake("--rebuild-books takes no option but --preset.")
        _rebuild(books_of(args.preset) if args.preset else list(BOOK_SPACES))
        return 0
    space, strategy = _board(args), args.strategy or "best"
    if args.all:
        _play_all(space, strategy, args.json)
    else:
        _advise(space, read_moves(args.clues, space), strategy)
    return 0


def _board(args: argparse.Namespace) -> CodeSpace:
    """The preset as the options change it. Raises Mistake if there is no such board."""
    try:
        preset = PRESETS[args.preset or DEFAULT_PRESET]
        return preset.changed(args.length, args.symbols, args.repeats)
    except OutOfRange as bad:
        raise Mistake(f"--{bad.option} must be {bad.allowed[0]} to {bad.allowed[-1]}.") from None
    except TooFewSymbols as bad:
        cause = f"{bad.symbols} symbols cannot fill {bad.length} slots without --repeats."
        raise Mistake(cause) from None
    except NotForWords as bad:
        cause = f"--{bad.option} is not for words, which use A to Z with no letter repeated."
        raise Mistake(cause) from None


def _advise(space: CodeSpace, history: History, strategy: str) -> None:
    """Print how many codes fit the clues, and the strategy's next guess."""
    from bot.solver.bulk import codes_of
    from bot.solver.coach.advice import advise
    from bot.solver.coach.strategies import STRATEGIES

    codes = codes_of(space, history)
    try:
        secrets = codes.possible(history)
    except Contradiction:
        clash = [f"{guess}={clue}" for guess, clue in codes.clashing(history)]
        together = " together" if len(clash) > 1 else ""
        code = "code" if space.any_arrangement else "common word"
        raise Failure(f"No {code} fits {' and '.join(clash)}{together}.") from None
    listed = f" ({' '.join(map(codes.spell, secrets))})" if len(secrets) <= _MOST_LISTED else ""
    print(f"Codes left: {len(secrets)}{listed}")
    if strategy == "best":
        advice = advise(codes, secrets, history)
        print(f"Best guess: {advice.guess} ({'proven' if advice.exact else 'estimate'})")
    else:
        guess = codes.spell(STRATEGIES[strategy](codes, secrets, history))
        print(f"Best guess: {guess} ({strategy})")


def _play_all(space: CodeSpace, strategy: str, as_json: bool) -> None:
    from bot.solver.coach.strategies import STRATEGIES, play_all

    games = {}
    with progress.showing("Playing") if sys.stderr.isatty() else nullcontext() as report:
        for guesses in play_all(space, STRATEGIES[strategy]):
            games[guesses[-1]] = guesses
            if report:
                report(len(games), space.size)
    lengths = Counter(map(len, games.values()))
    total, worst = sum(map(len, games.values())), max(lengths)
    if as_json:
        print(json.dumps({"total": total, "worst": worst, "games": dict(sorted(games.items()))}))
        return
    print(f"Secrets: {len(games)}\nTotal: {total}\nMean: {total / len(games):.4f}\nWorst: {worst}")
    print("Guesses  Secrets")
    for length in range(1, worst + 1):
        print(f"{length:7}  {lengths[length]:7}")


def _rebuild(names: list[str]) -> None:
    from bot.solver.search.rebuild import rebuild

    for name in names:
        print(f"{name}: ", end="", flush=True)
        try:
            book = rebuild(name)
        except OSError as error:
            raise Mistake(f"Cannot write {error.filename}: {error.strerror}.") from None
        print(f"{book.opening.total} ({'proven' if book.proven else 'best found'})")
