"""How each mode in `core/modes/` looks, by the name of the mode."""

from importlib import import_module
from typing import Any

from bot.core.modes import MODES

from .base import Embeds

EMBEDS: dict[str, Embeds[Any]] = {
    name: import_module(f".{name}", __name__).EMBEDS for name in MODES
}
