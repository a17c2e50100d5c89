"""The base of every "no" that a player can get."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform()
class Refusal(Exception):
    """An expected "no". Each subclass is a dataclass of facts, which `embeds/` puts in words."""

    def __init_subclass__(cls) -> None:
        dataclass(cls)
