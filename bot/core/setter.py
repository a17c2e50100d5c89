"""The setter: a starter who chose the game's one code, and so takes no part in cracking it."""

from .game import Game
from .refusal import Refusal
from .steps import former_self


class NotWithMyCode(Refusal):
    """An option of /newgame was given that a game on the starter's code cannot have."""

    option: str


class NobodyToGuess(Refusal):
    """Somebody wants to set a code in a DM with the bot."""


class KnowsTheCode(Refusal):
    """The setter tried to play."""


class SettersToEnd(Refusal):
    """Somebody else asked to end the game, which would give the setter's code away."""


def is_setter(game: Game, person_id: int | None) -> bool:
    """Whether this person set the code, and has not erased their data since.

    A trace gives nobody a setter's rights, for a stranger's may be the same.
    """
    return game.rules.has_setter and game.players[0].id == person_id


def check_not_setter(game: Game, person_id: int) -> None:
    """Refuse the person who set the code, even if they have erased their data since."""
    if not game.rules.has_setter:
        return
    setter = game.players[0]
    if setter.id == person_id or former_self(game, person_id) is setter:
        raise KnowsTheCode
