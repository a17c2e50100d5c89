"""All the grades of a game at a glance, with the codes left, in a given number of rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.service.coach.grading import Grade, Graded

from ..codes import Look
from ..kit import phone
from ..kit.screen import lines
from .grades import ICONS, label

_SHORTEST_RUN = 4
_MOST_ICONS = 5

Run = list[Graded]


def grade_rows(guesses: Sequence[Graded], look: Look, room: int) -> str:
    """List the grades in `room` phone lines: a row for each guess, or else several to a row."""
    tally = _tally(guesses)
    named = lines(*(_row(g, look.code(g.step.guess), label(g.grade)) for g in guesses))
    # Colour emoji leave no room for a grade's name, which the tally then gives.
    icons = lines(*(_row(g, look.code(g.step.guess), ICONS[g.grade]) for g in guesses))
    letters = lines(*(_row(g, f"`{g.step.guess}`", label(g.grade)) for g in guesses))
    for rows, legend in ((named, ""), (icons, tally), (letters, "")):
        if phone.height(rows) == len(guesses) <= room - phone.height(legend):
            return lines(rows, legend)
    runs = _runs(guesses)
    for count in range(min(room, len(runs)), 0, -1):
        # The later rows take the remainder, because the early guesses matter most.
        each, over = divmod(len(runs), count)
        edges = [row * each + max(0, row + over - count) for row in range(count + 1)]
        rows = lines(*(_shared_row(runs[edges[i] : edges[i + 1]]) for i in range(count)), tally)
        if phone.height(rows) <= room:
            return rows
    return tally


def _row(guess: Graded, code: str, grade: str) -> str:
    return f"`{guess.number:02}` {code} {grade}{_left(guess)}"


def _left(guess: Graded) -> str:
    """An arrow and the number of codes left after a guess, or "" for the winning one."""
    return "" if guess.grade is Grade.CRACKED else f" → {guess.step.after}"


def _runs(guesses: Sequence[Graded]) -> list[Run]:
    """Group each long run of wasted guesses, and put every other guess in a group of its own."""
    runs: list[Run] = []
    for grade, group in groupby(guesses, key=lambda guess: guess.grade):
        run = list(group)
        long = grade is Grade.WASTED and len(run) >= _SHORTEST_RUN
        runs += [run] if long else [[guess] for guess in run]
    return runs


def _shared_row(runs: Sequence[Run]) -> str:
    """One row for several guesses: their numbers, their grades' icons and the codes left."""
    first, last = runs[0][0], runs[-1][-1]
    counts = [(run[0].grade, len(run)) for run in runs]
    if len(counts) > _MOST_ICONS:
        counts = list(Counter(guess.grade for run in runs for guess in run).items())
    icons = " ".join(ICONS[grade] + (f"×{n}" if n > 1 else "") for grade, n in counts)
    numbers = f"{first.number:02}" + ("" if first is last else f"–{last.number:02}")
    return f"`{numbers}` {icons}{_left(last)}"


def _tally(guesses: Sequence[Graded]) -> str:
    """One line that counts the guesses of each grade."""
    counts = Counter(guess.grade for guess in guesses)
    del counts[Grade.CRACKED]  # the headline already says so
    return " · ".join(f"{label(grade)}\u00a0×{counts[grade]}" for grade in Grade if counts[grade])
