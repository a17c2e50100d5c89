"""One board and one secret: the channel's open game, and each player's daily code."""

from .game import (
    Ending,
    Game,
    NotPlaying,
    Person,
    ended,
    joined,
    new_code,
    with_move,
    with_player,
)
from .refusal import Refusal
from .rules import Mode

IDLE_LIFE = 7 * 24 * 3600
ANYONE_MAY_END_AFTER = 10 * 60
DAILY_GRACE = 3600
"""A daily board outlives its day for as long as its player comes back within this time."""


class AlreadyVoted(Refusal):
    pass


def guess(game: Game, person: Person, typed: str, now: float) -> Game:
    code = new_code(game, typed, game.moves)
    game = with_move(joined(game, person), person.id, code, game.secrets[0], now)
    if game.moves[-1].cracked:
        return ended(game, Ending.CRACKED, now)
    if len(game.moves) >= game.rules.tries:
        return ended(game, Ending.OUT_OF_TRIES, now)
    if game.rules.minutes:
        return game
    life = DAILY_GRACE if game.rules.mode is Mode.DAILY else IDLE_LIFE
    return game._replace(deadline=max(game.deadline, now + life))


def give_up(game: Game, person: Person, now: float) -> Game:
    """End the game if `person` may, or count their vote."""
    if person.moderator or now - game.last_move_at >= ANYONE_MAY_END_AFTER:
        return ended(game, Ending.GIVEN_UP, now)
    player = game.player(person.id)
    if player is None:
        raise NotPlaying(game.rules.mode)
    game = with_player(game, person.id, gave_up=True)
    votes = [player.gave_up for player in game.players if player.taking_part]
    if 2 * sum(votes) > len(votes):
        return ended(game, Ending.GIVEN_UP, now)
    if player.gave_up:
        raise AlreadyVoted
    return game


def time_up(game: Game, now: float, back_at: float) -> Game:
    return ended(game, Ending.TIME_UP, now)
