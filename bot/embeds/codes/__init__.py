"""How each kind of code in `core/codes/` looks, by the name of the kind."""

from importlib import import_module

from bot.core.codes import KINDS

from .base import Look, Rows

__all__ = ["LOOKS", "Look", "Rows"]

LOOKS: dict[str, Look] = {k.kind: import_module(f".{k.kind}", __name__).LOOK for k in KINDS}
