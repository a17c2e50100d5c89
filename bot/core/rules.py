"""A game's rules, checked once from the options of /newgame."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from .codes import DEFAULT_PRESET, PRESETS, CodeSpace
from .codes.space import check_range
from .refusal import Refusal

Level = Literal["easy", "normal", "perfect"]

TRIES = range(1, 101)
MINUTES = range(1, 24 * 60 + 1)
ROUNDS = range(1, 8)


class Mode(StrEnum):
    OPEN = "open"
    RACE = "race"
    DUEL = "duel"
    DAILY = "daily"


@dataclass
class WrongMode(Refusal):
    option: str
    modes: tuple[Mode, ...]


class OneOpponentNeeded(Refusal):
    """A duel takes a member or the computer, not both."""


@dataclass(frozen=True, slots=True)
class Rules:
    """`minutes` limits an open game, each round of a race, or each turn of a duel."""

    mode: Mode
    space: CodeSpace
    tries: int
    minutes: int | None = None
    rounds: int = 1
    rival: Level | None = None
    waits_to_end: bool = False  # a single race that was given `minutes` waits through them all


@dataclass(frozen=True, slots=True)
class Options:
    """What a player asked for. None means "the usual"."""

    mode: Mode | None = None
    preset: str | None = None
    length: int | None = None
    symbols: int | None = None
    repeats: bool | None = None
    tries: int | None = None
    minutes: int | None = None
    rounds: int | None = None
    rival: Level | None = None
    opponent: bool = False


DAILY_RULES = Rules(Mode.DAILY, PRESETS["classic"], tries=10)
_USUAL_TRIES_AND_MINUTES = {Mode.OPEN: (100, None), Mode.RACE: (12, 10), Mode.DUEL: (12, 3)}
_ONLY_IN = {"opponent": (Mode.DUEL,), "rival": (Mode.RACE, Mode.DUEL), "rounds": (Mode.RACE,)}


def make_rules(options: Options, usual_preset: str | None = None) -> Rules:
    """Fill in the defaults, or raise a refusal that names the impossible option."""
    given = {option: modes for option, modes in _ONLY_IN.items() if getattr(options, option)}
    # An option that only one kind of game has says which mode was meant.
    mode = options.mode or next((modes[0] for modes in given.values()), Mode.OPEN)
    for option, modes in given.items():
        if mode not in modes:
            raise WrongMode(option, modes)
    if options.opponent and options.rival:
        raise OneOpponentNeeded
    for option, allowed in (("tries", TRIES), ("minutes", MINUTES), ("rounds", ROUNDS)):
        if (value := getattr(options, option)) is not None:
            check_range(option, value, allowed)
    preset = PRESETS[options.preset or usual_preset or DEFAULT_PRESET]
    tries, minutes = _USUAL_TRIES_AND_MINUTES[mode]
    rounds = options.rounds or 1
    return Rules(
        mode,
        preset.changed(options.length, options.symbols, options.repeats),
        options.tries or tries,
        options.minutes or minutes,
        rounds,
        options.rival,
        waits_to_end=mode is Mode.RACE and rounds == 1 and options.minutes is not None,
    )
