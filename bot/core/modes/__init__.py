"""The ways to play. Each has its rules here, and a file of the same name in `embeds/modes/`."""

from typing import Any

from ..game import Act
from ..refusal import Refusal
from ..rules import Options, Rules
from ..setter import NotWithMyCode
from .base import AGREED, Audience, Mode
from .daily import Daily
from .duel import Duel
from .open import Open
from .puzzle import Puzzle
from .race import Race
from .teams import Teams

__all__ = ["AGREED", "MODES", "Act", "Audience", "WrongMode", "make_rules"]

_ALL: tuple[Mode[Any], ...] = Open(), Race(), Duel(), Puzzle(), Teams(), Daily()
MODES = {mode.name: mode for mode in _ALL}


class WrongMode(Refusal):
    """An option of /newgame was given that only these other `modes` take."""

    option: str
    modes: tuple[str, ...]


def make_rules(options: Options, usual_preset: str | None = None) -> Rules:
    """Fill in the defaults, or raise a refusal that names the impossible option."""
    if options.my_code:
        _check_one_code_for_people(options)
    takers = {
        option: tuple(name for name, mode in MODES.items() if option in mode.options)
        for option in ("opponent", "rival", "rounds", "my_code")
        if getattr(options, option)
    }
    # An option that only some modes take says which was meant.
    name = options.mode or next((names[0] for names in takers.values()), Open.name)
    for option, names in takers.items():
        if name not in names:
            raise WrongMode(option, names)
    return MODES[name].rules(options, usual_preset)


def _check_one_code_for_people(options: Options) -> None:
    """Refuse an option that needs more codes than a setter's one."""
    more_rounds = (options.rounds or 1) > 1
    given = {"opponent": options.opponent, "rival": options.rival, "rounds": more_rounds}
    if option := next(filter(given.get, given), None):
        raise NotWithMyCode(option)
