"""Duels: each of two players sets a secret, and they take turns at the other's."""

from dataclasses import dataclass

from .game import (
    COMPUTER,
    Ending,
    Game,
    NotPlaying,
    Person,
    Phase,
    Player,
    Presence,
    ended,
    joined,
    new_code,
    with_move,
    with_player,
    with_players,
)
from .refusal import Refusal

TIME_TO_ACCEPT = 2 * 60


class BadOpponent(Refusal):
    """Oneself, or a bot."""


class NobodyToChallenge(Refusal):
    """This is a DM with the bot."""


class OwnChallenge(Refusal):
    """Anyone else may accept an open challenge."""


class OpenChallenge(Refusal):
    """A bystander can only accept it."""


class NotChallenged(Refusal):
    pass


class AlreadyAccepted(Refusal):
    pass


class SecretAlreadySet(Refusal):
    pass


class NotBegun(Refusal):
    pass


@dataclass
class SecretFirst(Refusal):
    """The caller guessed, but has yet to set their own secret."""

    game: int
    deadline: float


class NotYourTurn(Refusal):
    pass


def answer(game: Game, person: Person, accept: bool, now: float) -> Game:
    """Accept or decline the challenge. Declining one's own withdraws it."""
    if game.phase is not Phase.CHALLENGE:
        raise AlreadyAccepted
    if accept and _is_open(game):
        if game.player(person.id):
            raise OwnChallenge
        game = joined(game, person)
    seat = _seat(game, person.id)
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
    secrets[_seat(game, person.id)] = game.rules.space.read(typed)
    game = game._replace(secrets=tuple(secrets))
    return _wind_clock(game._replace(phase=Phase.PLAYING), now) if all(secrets) else game


def check_turn(game: Game, player_id: int) -> None:
    """Raise unless this person may guess now."""
    seat = _seat(game, player_id)
    if game.phase is Phase.SETTING and not game.secrets[seat]:
        raise SecretFirst(game.id, game.deadline)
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
    if person.moderator and game.player(person.id) is None:
        return ended(game, Ending.STOPPED, now)
    _seat(game, person.id)
    if game.phase is not Phase.CHALLENGE:
        game = with_player(game, person.id, gave_up=True)
    return ended(game, Ending.GIVEN_UP if game.moves else Ending.CALLED_OFF, now)


def time_up(game: Game, now: float, back_at: float) -> Game:
    """Whoever kept the other waiting loses, if a guess was made and the bot was up."""
    if game.phase is Phase.CHALLENGE:
        return ended(game, Ending.ABANDONED, now)
    if game.deadline <= back_at:
        return ended(game, Ending.INTERRUPTED, now)
    game = with_players(game, [player.id for player in awaited(game)], gave_up=True)
    return ended(game, Ending.TIME_UP if game.moves else Ending.ABANDONED, now)


def awaited(game: Game) -> list[Player]:
    """Who must act next."""
    match game.phase:
        case Phase.CHALLENGE:
            return list(game.players[1:])
        case Phase.SETTING:
            return [p for p, code in zip(game.players, game.secrets, strict=True) if not code]
        case Phase.PLAYING:
            return [p for p in game.players if p.id == turn(game)]
    return []


def reminders(game: Game) -> dict[int, float]:
    """Whoever must act is mentioned when half of their time is gone."""
    assert game.rules.minutes
    half_time = game.deadline - 60 * game.rules.minutes / 2
    return {p.id: half_time for p in awaited(game) if p.presence is Presence.ACTIVE}


def turn(game: Game) -> int:
    return game.players[len(game.moves) % 2].id


def target(game: Game, player_id: int) -> str:
    """The secret that this player is trying to crack."""
    return game.secrets[1 - _seat(game, player_id)]


def _is_open(game: Game) -> bool:
    return len(game.players) == 1


def _seat(game: Game, player_id: int) -> int:
    if (player := game.player(player_id)) is None:
        raise OpenChallenge if _is_open(game) else NotPlaying(game.rules.mode)
    return game.players.index(player)


def _wind_clock(game: Game, now: float) -> Game:
    """Begin a turn, which has a reminder of its own."""
    assert game.rules.minutes
    players = tuple(player._replace(presence=Presence.ACTIVE) for player in game.players)
    return game._replace(deadline=now + 60 * game.rules.minutes, players=players)
