"""Give a new game the code that its starter has typed, or have them asked for one."""

from dataclasses import replace
from typing import NamedTuple

from bot.core.codes.space import BadCode
from bot.core.game import Act, FalseFriend, Person
from bot.core.refusal import Refusal
from bot.core.rules import Rules
from bot.core.steps import read_code
from bot.store.games import Stored


class Typed(NamedTuple):
    """A secret as it was entered."""

    text: str
    language: str = ""  # as in `Order`


class CodeNeeded(Refusal):
    """Nothing but its secret keeps a game with these rules from starting."""

    rules: Rules


class CodeRefused(Refusal):
    """What was typed cannot be the secret of a game with these rules, or may be misread."""

    cause: BadCode | FalseFriend
    rules: Rules

    def __str__(self) -> str:
        return ""  # its cause may quote the secret, and a traceback would log that


def with_typed_code(new: Stored, typed: Typed | None) -> Stored:
    """The new game with its setter's code, which is read as a duellist's is.

    Call it after every other check, so that nobody types a secret in vain.
    """
    game = new.game
    if not game.rules.has_setter:
        return new
    if typed is None:
        raise CodeNeeded(game.rules)
    languages = (typed.language, new.language or game.place.locale) if typed.language else ()
    setter = Person(game.players[0].id, game.players[0].name)
    try:
        code = read_code(game, Act(setter, game.started_at, typed.text, languages=languages))
    except (BadCode, FalseFriend) as cause:
        raise CodeRefused(cause, game.rules) from None
    return new._replace(game=replace(game, secrets=(code,)))
