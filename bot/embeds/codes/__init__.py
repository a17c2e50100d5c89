"""How each kind of code in `core/codes/` looks, by the name of the kind."""

from importlib import import_module

from bot.core.codes import KINDS

from .base import Look

__all__ = ["LOOKS", "Look"]

LOOKS: dict[str, Look] = {k.kind: import_module(f".{k.kind}", __name__).LOOK for k in KINDS}
