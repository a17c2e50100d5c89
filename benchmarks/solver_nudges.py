"""How often the first nudge, after a game's third or fourth guess, comes with a reason."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import score
from bot.solver.answers import History
from bot.solver.coach.nudges import nudge
from bot.solver.coach.rival import rival_guess
from bot.solver.reasoning.deduction import Deduction, Says, Why

GAMES = 1000
KINDS = "settles", "narrows", "tried all", "example"


def first_nudges(space: CodeSpace, games: int) -> Iterator[Deduction]:
    """The nudges for a player who has had none yet, and guesses as the `normal` rival does."""
    for seed in range(games):
        secret, history = space.draw(Random(seed)), History()
        while len(history) < 4 and (guess := rival_guess(space, history, "normal", seed)) != secret:
            history += ((guess, score(secret, guess)),)
            if len(history) >= 3 and (step := nudge(space, history).deduction):
                yield step


def kind(step: Deduction) -> str:
    if step.why in (Why.EVERY_CODE, Why.EXAMPLE):
        return "tried all" if step.found else "example"
    fact = step.found[0]
    return "narrows" if fact.is_of_a_group or fact.says is Says.SLOT_IS_NOT else "settles"


def main() -> None:
    print(f"{'preset':12}{'nudges':>8}{'a reason':>11}", *(f"{name:>10}" for name in KINDS))
    for name, space in PRESETS.items():
        kinds = Counter(map(kind, first_nudges(space, GAMES)))
        total, shares = kinds.total(), (kinds[one] / kinds.total() for one in KINDS)
        reasoned = (kinds["settles"] + kinds["narrows"]) / total
        print(
            f"{name:12}{total:8}{reasoned:11.1%}", *(f"{one:10.1%}" for one in shares), flush=True
        )


if __name__ == "__main__":
    main()
