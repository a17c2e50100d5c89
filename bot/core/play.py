"""Moves on a game of any mode. Each returns the next game or raises a Refusal."""

from contextlib import suppress
from random import Random
from typing import Protocol

from . import duel, open_game, race
from .game import (
    COMPUTER,
    Game,
    GameOver,
    NotPlaying,
    Person,
    Phase,
    Place,
    Player,
    trace_of,
    with_player,
)
from .refusal import Refusal
from .rules import Mode, Rules


class NoHintsHere(Refusal):
    pass


class _ModeRules(Protocol):
    def guess(self, game: Game, person: Person, typed: str, now: float) -> Game: ...
    def give_up(self, game: Game, person: Person, now: float) -> Game: ...
    def time_up(self, game: Game, now: float) -> Game: ...


_MODES: dict[Mode, _ModeRules] = {
    Mode.OPEN: open_game,
    Mode.DAILY: open_game,
    Mode.RACE: race,
    Mode.DUEL: duel,
}


def draw_secrets(rules: Rules, random: Random) -> tuple[str, ...]:
    if rules.mode is Mode.DUEL:
        return "", rules.space.draw(random) if rules.rival else ""
    return tuple(rules.space.draw(random) for _ in range(rules.rounds))


def start(
    game_id: int,
    place: Place,
    rules: Rules,
    secrets: tuple[str, ...],
    people: tuple[Person, ...],
    now: float,
) -> Game:
    """`people` is the starter and, in a duel between people, the one they challenge."""
    players = tuple(Player(person.id, person.name) for person in people)
    if rules.rival:
        players += (Player(COMPUTER, ""),)
    phase, seconds = Phase.PLAYING, 60 * (rules.minutes or 0) or open_game.IDLE_LIFE
    if rules.mode is Mode.DUEL and rules.rival:
        phase = Phase.SETTING
    elif rules.mode is Mode.DUEL:
        if people[1].id == people[0].id:
            raise duel.BadOpponent
        phase, seconds = Phase.CHALLENGE, duel.TIME_TO_ACCEPT
    return Game(game_id, place, rules, secrets, players, now, now, now + seconds, phase)


def settle(game: Game, now: float) -> Game:
    """Apply the deadline, if it has passed."""
    if game.ending or now < game.deadline:
        return game
    return _MODES[game.rules.mode].time_up(game, now)


def check_live(game: Game, now: float) -> None:
    if game.ending or now >= game.deadline:
        raise GameOver


def check_guesser(game: Game, player_id: int) -> None:
    """Raise unless a live game would take a guess from this person."""
    if game.rules.mode is Mode.RACE:
        race.check_racing(game, player_id)
    elif game.rules.mode is Mode.DUEL:
        duel.check_turn(game, player_id)


def guess(game: Game, person: Person, typed: str, now: float) -> Game:
    check_live(game, now)
    return _MODES[game.rules.mode].guess(game, person, typed, now)


def give_up(game: Game, person: Person, now: float) -> Game:
    check_live(game, now)
    return _MODES[game.rules.mode].give_up(game, person, now)


def take_hint(game: Game, person: Person, now: float) -> Game:
    check_live(game, now)
    if game.rules.mode is Mode.OPEN:
        return game._replace(hinted=True)
    if game.rules.mode is not Mode.RACE:
        raise NoHintsHere
    race.check_racing(game, person.id)
    if game.player(person.id) is None:
        raise NotPlaying(game.rules.mode)
    return with_player(game, person.id, assisted=True)


def erase(game: Game, player_id: int, now: float) -> Game:
    """Take a person out of a game. Their moves stay, under no name, for the other players."""
    if game.rules.mode is not Mode.OPEN:
        # Nobody should be left waiting for them.
        with suppress(Refusal):
            game = give_up(game, Person(player_id, ""), now)
    if game.rules.mode is Mode.RACE and not game.ending:
        # A solve stands in a single race, but a match is forfeited.
        game = with_player(game, player_id, left=game.rules.rounds > 1)
        if any(move.player == player_id for move in game.moves):
            game = with_player(game, player_id, trace=trace_of(game, player_id))
    nobody = min(0, *(player.id for player in game.players)) - 1
    moves = (m._replace(player=nobody) if m.player == player_id else m for m in game.moves)
    game = with_player(game, player_id, id=nobody, name="", rating=None, rating_change=None)
    return game._replace(moves=tuple(moves))
