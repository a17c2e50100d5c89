"""The public messages that a game still answers for, as they are stored beside it."""

import json
from enum import StrEnum
from typing import NamedTuple

from bot.core.game import Phase, Stage

from .codec import to_json


class Kind(StrEnum):
    BOARD = "board"  # a tracker, a live board or an ending
    HINT = "hint"
    REMINDER = "reminder"  # one that comes without the board


class Posted(NamedTuple):
    """A public message of a game's, with enough to tell when it is out of date and what to keep."""

    id: int
    kind: Kind
    stage: Stage
    guesses: int  # how many the channel's board had then
    since: float = 0  # a reminder's: the `Player.since` of those whom it asks


def encode(messages: tuple[Posted, ...]) -> str | None:
    return to_json(messages) if messages else None


def decode(text: str | None) -> tuple[Posted, ...]:
    """The messages in stored text, or one of the errors in `codec.DAMAGE`."""
    return tuple(
        Posted(id, Kind(kind), Stage(round, Phase(phase), turn), guesses, since)
        for id, kind, (round, phase, turn), guesses, since in json.loads(text or "[]")
    )
