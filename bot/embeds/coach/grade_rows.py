"""The grades of a game at a glance, with the codes left, in a given number of lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from bot.core.game import Player
from bot.service.coach.grading import Grade, Graded, lesson

from ..codes import Look
from ..kit import phone, phrases
from ..kit.language import ngettext
from ..kit.screen import lines
from .grades import ICONS, label

_NAME_WIDTHS = (10, 7, 4)

Guessers = Mapping[int, Player | None]
"""Who made the guess of each number. It is empty where one person made them all."""


def grade_rows(guesses: Sequence[Graded], guessers: Guessers, look: Look, room: int) -> str:
    """List the grades in `room` phone lines: of every guess, of those that matter most, or none."""
    chosen = lesson(guesses)
    ranked = sorted(guesses, key=lambda g: (g is not chosen, not g.is_slip, -g.cut, g.number))
    for count in range(min(room, len(guesses)), 0, -1):
        shown = sorted(ranked[:count], key=lambda guess: guess.number)
        for rows, legend in _layouts(shown, guessers, look):
            text = lines(rows, legend, _more(len(guesses) - count))
            if phone.height(rows) == count and phone.height(text) <= room:
                return text
    return ""


def _layouts(
    guesses: Sequence[Graded], guessers: Guessers, look: Look
) -> Iterator[tuple[str, str]]:
    """Ways to write these rows, each with its legend, from the fullest to the narrowest."""
    for pictures, words in product((True, False), repeat=2):
        for width in _NAME_WIDTHS[: None if guessers else 1]:
            rows = []
            for guess in guesses:
                code = look.code(guess.step.guess) if pictures else f"`{guess.step.guess}`"
                grade = label(guess.grade) if words else ICONS[guess.grade]
                left = "" if guess.grade is Grade.CRACKED else f" → {guess.step.after}"
                name = f" · {phrases.name(guessers[guess.number], width)}" if guessers else ""
                rows.append(f"`{guess.number:02}` {code} {grade}{left}{name}")
            yield lines(*rows), "" if words else _tally(guesses)


def _more(n: int) -> str:
    """The line that says where the guesses without a row are, or "" if there is none."""
    text = ngettext("{n} more guess in **Details**", "{n} more guesses in **Details**", n)
    return text.format(n=n) if n else ""


def _tally(guesses: Sequence[Graded]) -> str:
    """One line that counts the guesses of each grade."""
    counts = Counter(guess.grade for guess in guesses)
    del counts[Grade.CRACKED]  # the headline already says so
    return " · ".join(f"{label(grade)}\u00a0×{counts[grade]}" for grade in Grade if counts[grade])
