"""What a player wants to do, and to which game."""

from typing import NamedTuple


class Target(NamedTuple):
    """The game and round that a button or a form was made for. Round 0 is any round."""

    game: int
    round: int


class Order(NamedTuple):
    """A player's wish to take an action, with what they typed and how it arrived."""

    action: str  # its name in `Mode.actions`
    text: str = ""
    target: Target | None = None  # None leaves the choice to `which_game.py`
    nudge: str = ""  # as in `Act`
    by_button: bool = False  # as in `Act`
    language: str = ""  # the player's, if they typed a code rather than picked one
    knows_initials: bool = False  # it is their answer to `FalseFriend`
