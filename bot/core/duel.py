"""Duels: each of two players sets a secret, and they take turns at the other's."""

from .game import (
    COMPUTER,
    Ending,
    Game,
    NotPlaying,
    Person,
    Phase,
    ended,
    joined,
    new_code,
    with_move,
    with_player,
)
from .reading import read_code
from .refusal import Refusal

TIME_TO_ACCEPT = 2 * 60


class BadOpponent(Refusal):
    """Oneself, or a bot."""


class NotChallenged(Refusal):
    pass


class AlreadyAccepted(Refusal):
    pass


class SecretAlreadySet(Refusal):
    pass


class NotBegun(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


def answer(game: Game, person: Person, accept: bool, now: float) -> Game:
    """Accept or decline the challenge. Declining one's own withdraws it."""
    seat = _seat(game, person.id)
    if game.phase is not Phase.CHALLENGE:
        raise AlreadyAccepted
    if not accept:
        return ended(game, Ending.CALLED_OFF, now)
    if seat == 0:
        raise NotChallenged
    return _wind_clock(game._replace(phase=Phase.SETTING), now)


def check_setting(game: Game, player_id: int) -> None:
    """Raise unless this person has a secret to set."""
    if game.secrets[_seat(game, player_id)]:
        raise SecretAlreadySet
    if game.phase is not Phase.SETTING:
        raise NotBegun


def set_secret(game: Game, person: Person, typed: str, now: float) -> Game:
    check_setting(game, person.id)
    secrets = list(game.secrets)
    secrets[_seat(game, person.id)] = read_code(typed, game.rules.space)
    game = game._replace(secrets=tuple(secrets))
    return _wind_clock(game._replace(phase=Phase.PLAYING), now) if all(secrets) else game


def check_turn(game: Game, player_id: int) -> None:
    """Raise unless this person may guess now."""
    _seat(game, player_id)
    if game.phase is not Phase.PLAYING:
        raise NotBegun
    if player_id != turn(game):
        raise NotYourTurn


def guess(game: Game, person: Person, typed: str, now: float) -> Game:
    check_turn(game, person.id)
    code = new_code(game, typed, game.moves_of(person.id))
    game = with_move(joined(game, person), person.id, code, target(game, person.id), now)
    if turn(game) == COMPUTER:
        code = game.plans[0][len(game.moves) // 2]
        game = with_move(game, COMPUTER, code, target(game, COMPUTER), now)
    # Only a full pair of turns can end it, so the second player can always draw level.
    if len(game.moves) % 2 == 0:
        if any(move.cracked for move in game.moves[-2:]):
            return ended(game, Ending.CRACKED, now)
        if len(game.moves) == 2 * game.rules.tries:
            return ended(game, Ending.OUT_OF_TRIES, now)
    return _wind_clock(game, now)


def give_up(game: Game, person: Person, now: float) -> Game:
    if game.player(person.id) is None:
        if not person.moderator:
            raise NotPlaying(game.rules.mode)
        return ended(game, Ending.STOPPED, now)
    if game.phase is Phase.CHALLENGE:
        return ended(game, Ending.CALLED_OFF, now)
    return ended(with_player(game, person.id, gave_up=True), Ending.GIVEN_UP, now)


def time_up(game: Game, now: float) -> Game:
    """Whoever kept the other waiting loses."""
    if not any(game.secrets):
        return ended(game, Ending.ABANDONED, now)
    staller = game.players[game.secrets.index("")].id if "" in game.secrets else turn(game)
    return ended(with_player(game, staller, gave_up=True), Ending.TIME_UP, now)


def turn(game: Game) -> int:
    return game.players[len(game.moves) % 2].id


def target(game: Game, player_id: int) -> str:
    """The secret that this player is trying to crack."""
    return game.secrets[1 - _seat(game, player_id)]


def _seat(game: Game, player_id: int) -> int:
    if (player := game.player(player_id)) is None:
        raise NotPlaying(game.rules.mode)
    return game.players.index(player)


def _wind_clock(game: Game, now: float) -> Game:
    assert game.rules.minutes
    return game._replace(deadline=now + 60 * game.rules.minutes)
