"""The guesses that each rival needs on each board with a book, and in a duel of words."""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import mean

from bot.core.codes import CodeSpace
from bot.core.codes.words import Words
from bot.core.rules import Level
from bot.core.scoring import score
from bot.solver.answers import History
from bot.solver.book import BOOK_SPACES, shipped_book
from bot.solver.coach.rival import rival_guess

DUEL_TRIES = 12


def play(space: CodeSpace, level: Level, secrets: Sequence[str]) -> list[int]:
    """The length of each game. Each has a seed of its own."""
    lengths = []
    for seed, secret in enumerate(secrets):
        history: History = ()
        while not history or history[-1][0] != secret:
            guess = rival_guess(space, history, level, seed)
            history += ((guess, score(secret, guess)),)
        lengths.append(len(history))
    return lengths


def on_board(name: str, games: int) -> None:
    space = BOOK_SPACES[name]
    secrets = [space.draw(Random(seed)) for seed in range(games)]
    easy, normal = mean(play(space, "easy", secrets)), mean(play(space, "normal", secrets))
    book = shipped_book(space)
    assert book
    means = [line.total / space.size for line in book.openings]
    print(f"{name:12}{easy:7.1f}{normal:8.1f}{mean(means):9.3f}{max(means):15.3f}", flush=True)


def in_duel(name: str, space: Words, games: int) -> None:
    """`perfect` meets every word of the dictionary, and the others a sample."""
    words = space.secrets
    some = Random(0).sample(words, min(games, len(words)))
    for level in ("easy", "normal", "perfect"):
        lengths = play(space, level, words if level == "perfect" else some)
        cracked = mean(length <= DUEL_TRIES for length in lengths)
        figures = f"{len(lengths):6}{mean(lengths):7.2f}{max(lengths):7}{cracked:12.1%}"
        print(f"{name:12}{level:8}{figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="+", choices=BOOK_SPACES, default=list(BOOK_SPACES))
    parser.add_argument("--games", type=int, default=2000)
    args = parser.parse_args()
    print(f"{'board':12}{'easy':>7}{'normal':>8}{'perfect':>9}{'worst opening':>15}")
    for name in args.boards:
        on_board(name, args.games)
    print(f"\n{'duel':12}{'level':8}{'words':>6}{'mean':>7}{'worst':>7}{'within 12':>12}")
    for name in args.boards:
        if isinstance(space := BOOK_SPACES[name], Words):
            in_duel(name, space.chosen_freely(), args.games)


if __name__ == "__main__":
    main()
