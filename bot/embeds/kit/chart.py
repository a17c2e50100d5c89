"""How many codes took how many guesses, as bars."""

from collections import Counter

from .screen import lines

_LONGEST_BAR = 12
_LAST_BAR = 12


def chart(guess_counts: Counter[int], unsolved: int = 0) -> str:
    counts = Counter(min(guesses, _LAST_BAR) for guesses in guess_counts.elements())
    numbers = range(min(counts), max(counts) + 1) if counts else ()
    bars = {f"{n:2}{'+' if n == _LAST_BAR else ' '}": counts[n] for n in numbers}
    bars |= {" X ": unsolved} if unsolved else {}
    most = max(bars.values())
    rows = (f"{label}│{'█' * -(-n * _LONGEST_BAR // most)} {n}" for label, n in bars.items())
    return lines("```", *rows, "```")
