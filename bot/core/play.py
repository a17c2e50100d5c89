"""Moves on a game of any mode. Each returns the next game or raises a Refusal."""

from contextlib import suppress
from random import Random
from typing import Protocol

from . import duel, open_game, race, waiting
from .game import (
    COMPUTER,
    Game,
    GameOver,
    Person,
    Phase,
    Place,
    Player,
    time_after_outage,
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
    def time_up(self, game: Game, now: float, back_at: float) -> Game: ...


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
    """`people` is the starter and, in a duel, the one they challenge, if any."""
    players = tuple(Player(person.id, person.name) for person in people)
    if rules.rival:
        players += (Player(COMPUTER, ""),)
    phase, seconds = Phase.PLAYING, 60 * (rules.minutes or 0) or open_game.IDLE_LIFE
    if rules.mode is Mode.DUEL and rules.rival:
        phase = Phase.SETTING
    elif rules.mode is Mode.DUEL:
        if people[0].id in [person.id for person in people[1:]]:
            raise duel.BadOpponent
        if place.is_own_dm:
            raise duel.NobodyToChallenge
        phase, seconds = Phase.CHALLENGE, duel.TIME_TO_ACCEPT
    game = Game(game_id, place, rules, secrets, players, now, now, now + seconds, phase)
    return race.opened(game) if rules.mode is Mode.RACE else game


def changes_at(game: Game) -> float:
    """When time alone next changes a live game: at its deadline, or sooner in a race."""
    if game.rules.mode is Mode.RACE and game.phase is Phase.PLAYING:
        return waiting.changes_at(game)
    return game.deadline


def settle(game: Game, now: float, back_at: float = 0) -> Game:
    """Apply what time has done. The bot has been up without a break since `back_at`."""
    # The allowance is made at once, so that every board from now on shows the true time.
    if game.rules.mode is Mode.DUEL and game.phase in (Phase.SETTING, Phase.PLAYING):
        game = time_after_outage(game, back_at)
    elif game.rules.mode is Mode.RACE and game.phase is Phase.PLAYING:
        game = waiting.allow_for_outage(game, back_at)
    if game.ending or now < changes_at(game):
        return game
    return _MODES[game.rules.mode].time_up(game, now, back_at)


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
    return race.take_hint(game, person, now)


def heard_from(game: Game, person: Person, now: float) -> Game:
    """A refused guess enters nobody in a race, but it shows that somebody is there."""
    if game.last_call and game.player(person.id) is None:
        return game._replace(last_call=None)
    if game.rules.mode is Mode.RACE:
        with suppress(Refusal):
            return race.keep_thinking(game, person, now)
    return game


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
