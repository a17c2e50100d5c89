"""The guesses that each rival needs on each preset."""

from random import Random

from bot.core.codes import PRESETS, CodeSpace
from bot.core.rules import Level
from bot.core.scoring import score
from bot.solver.answers import History, computer_mean
from bot.solver.rival import rival_guess

GAMES = 2000


def mean(space: CodeSpace, level: Level) -> float:
    guesses = 0
    for seed in range(GAMES):
        secret = space.draw(Random(seed))
        history: History = ()
        while not history or history[-1][0] != secret:
            guess = rival_guess(space, history, level, seed)
            history += ((guess, score(secret, guess)),)
        guesses += len(history)
    return guesses / GAMES


def main() -> None:
    print(f"{'preset':12}{'easy':>7}{'normal':>8}{'perfect':>9}")
    for name, space in PRESETS.items():
        easy, normal = mean(space, "easy"), mean(space, "normal")
        print(f"{name:12}{easy:7.1f}{normal:8.1f}{computer_mean(name):9.3f}", flush=True)


if __name__ == "__main__":
    main()
