"""The kinds of code. Each has a file here, and one of the same name in `embeds/codes/`."""

from functools import lru_cache

from .colours import Colours
from .digits import Digits
from .space import CodeSpace
from .words import Words

__all__ = ["DEFAULT_PRESET", "KINDS", "PRESETS", "CodeSpace", "preset_of", "space_of"]

KINDS: tuple[type[CodeSpace], ...] = (Digits, Colours, Words)

PRESETS = {name: kind(*shape) for kind in KINDS for name, shape in kind.presets.items()}
DEFAULT_PRESET = "classic"


def preset_of(space: CodeSpace) -> str | None:
    """The name of the preset with exactly these codes."""
    return next((name for name, preset in PRESETS.items() if preset == space), None)


@lru_cache(maxsize=256)
def space_of(length: int, symbols: str, repeats: bool) -> CodeSpace:
    """Rebuild a stored code space, as the kind whose alphabet has these symbols."""
    (kind,) = (kind for kind in KINDS if symbols in kind.alphabet)
    return kind(length, symbols, repeats)
