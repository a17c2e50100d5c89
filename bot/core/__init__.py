"""The rules. Standard library only; time and randomness are passed in.

`score` and `Clue` are the package's whole public Python interface.
"""

from .scoring import Clue, score

__all__ = ["Clue", "score"]
