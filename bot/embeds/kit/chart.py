"""A bar chart of how many codes were solved in each number of guesses."""

from collections import Counter

from .screen import lines

_LONGEST_BAR = 12  # characters
_LAST_BAR = 12  # this many guesses or more share one bar


def chart(guess_counts: Counter[int], unsolved: int = 0) -> str:
    """Draw a bar for each number of guesses, and one marked X for the unsolved, in a code block."""
    counts = Counter(min(guesses, _LAST_BAR) for guesses in guess_counts.elements())
    numbers = range(min(counts), max(counts) + 1) if counts else ()
    bars = {f"{n:2}{'+' if n == _LAST_BAR else ' '}": counts[n] for n in numbers}
    bars |= {" X ": unsolved} if unsolved else {}
    most = max(bars.values())
    rows = (f"{label}│{'█' * -(-n * _LONGEST_BAR // most)} {n}" for label, n in bars.items())
    return lines("```", *rows, "```")
