"""How a game of any mode begins, and how it is fitted into a server's `max_minutes`."""

from dataclasses import replace
from typing import Any

from ..game import COMPUTER, G, Person, Place, Player
from ..refusal import Refusal
from ..rules import Rules
from ..setter import NobodyToGuess
from ..steps import with_deadline
from .base import Mode, Secrets


class TooLong(Refusal):
    """The game would hold the channel for more than the server's `max_minutes`."""

    max_minutes: int


def first_state(
    mode: Mode[G],
    id: int,
    place: Place,
    rules: Rules,
    secrets: Secrets,
    people: tuple[Person, ...],
    now: float,
) -> G:
    """A new game. `people` are its starter, and then their opponent if they named one."""
    if rules.has_setter and place.is_own_dm:
        raise NobodyToGuess
    starter, *challenged = (Player(person.id, person.name) for person in people)
    computer = [Player(COMPUTER, "")] if rules.rival else []
    game: Any = mode.game_type(
        id=id,
        place=place,
        rules=rules,
        secrets=secrets,
        players=(starter._replace(used_at=now), *challenged, *computer),
        started_at=now,
        round_started_at=now,
        deadline=now + 60 * (rules.minutes or 0),
    )
    return mode.opened(game)


def shortened(mode: Mode[G], rules: Rules, max_minutes: int) -> Rules:
    """The rules, with no more `minutes` than let all rounds fit into the server's limit."""
    seconds = 60 * max_minutes - mode.break_seconds * (rules.rounds - 1)
    if (most := seconds // rules.rounds // 60) < 1:
        raise TooLong(max_minutes)
    return replace(rules, minutes=rules.minutes and min(rules.minutes, most))


def limited(game: G, max_minutes: int) -> G:
    """Make a new game end by the server's limit. Its rules were `shortened` already."""
    game = replace(game, closes_at=game.started_at + 60 * max_minutes)
    return with_deadline(game, game.deadline)
