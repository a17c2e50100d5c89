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


def first_nudges(space: CodeSpace, games: int, every_turn: bool = False) -> Iterator[Deduction]:
    """The nudges for a player who guesses as the `normal` rival does.

    They have had none before or, if they ask `every_turn`, one after each earlier guess.
    """
    for seed in range(games):
        secret, history, told = space.draw(Random(seed)), History(), tuple[Deduction, ...]()
        while len(history) < 4 and (guess := rival_guess(space, history, "normal", seed)) != secret:
            history += ((guess, score(secret, guess)),)
            step = nudge(space, history, told).deduction or Deduction(Why.EXAMPLE)
            told += (step,) if every_turn else ()
            if len(history) >= 3:
                yield step


def kind(step: Deduction) -> str:
    if step.why in (Why.EVERY_CODE, Why.EXAMPLE):
        return "tried all" if step.found else "example"
    fact = step.found[0]
    return "narrows" if fact.is_of_a_group or fact.says is Says.SLOT_IS_NOT else "settles"


def main() -> None:
    print(f"{'preset':12}", *(f"{name:>10}" for name in ("a reason", *KINDS, "every turn")))
    for name, space in PRESETS.items():
        first, later = (Counter(map(kind, first_nudges(space, GAMES, e))) for e in (False, True))
        shares = reasoned(first), *(first[one] / first.total() for one in KINDS), reasoned(later)
        print(f"{name:12}", *(f"{share:10.1%}" for share in shares), flush=True)


def reasoned(kinds: Counter[str]) -> float:
    return (kinds["settles"] + kinds["narrows"]) / kinds.total()


if __name__ == "__main__":
    main()
