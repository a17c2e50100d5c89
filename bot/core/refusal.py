"""The base of every "no" that a player can get."""

from dataclasses import dataclass
from typing import Any, Self, dataclass_transform


@dataclass_transform()
class Refusal(Exception):
    """An expected "no". Each subclass is a dataclass of facts, which `embeds/` puts in words."""

    kept: Any = None  # a `Game`, whose module imports this one

    def __init_subclass__(cls) -> None:
        dataclass(cls)

    def keeping(self, game: Any) -> Self:
        """Have `game` stored although the rule refuses, as when a typo shows who is there."""
        self.kept = game
        return self
