"""Races: one secret, a private board each. A match is a race of several rounds."""

from collections import Counter

from .game import (
    COMPUTER,
    Ending,
    Game,
    NotPlaying,
    Person,
    Phase,
    Player,
    ended,
    joined,
    new_code,
    trace_of,
    with_move,
    with_player,
)
from .reading import BadCode
from .refusal import Refusal

FINAL_COUNTDOWN = 2 * 60
BREAK = 30


class AlreadyDone(Refusal):
    """The caller has solved, run out or given up, and others are still racing."""


class BetweenRounds(Refusal):
    pass


class RoundUnderWay(Refusal):
    pass


def guess(game: Game, person: Person, typed: str, now: float) -> Game:
    # A repeat shows its clue even to someone who is done: their last reply may have been lost.
    try:
        code = new_code(game, typed, game.moves_of(person.id))
    except BadCode:
        check_racing(game, person.id)
        raise
    check_racing(game, person.id)
    game = with_move(joined(game, person), person.id, code, game.secrets[game.round - 1], now)
    if game.moves[-1].cracked:
        game = game._replace(deadline=min(game.deadline, now + FINAL_COUNTDOWN))
    return _end_round_if_done(_pace_rival(game, len(game.moves_of(person.id)), now), now)


def give_up(game: Game, person: Person, now: float) -> Game:
    """Forfeit the round or, in a break, leave the match. A moderator who watches stops it."""
    player = game.player(person.id)
    # One who has guessed may not: stopping would undo their own loss.
    watching = player is None or (
        (player.gave_up or player.left) and all(move.player != person.id for move in game.moves)
    )
    if watching and person.moderator:
        return ended(game, Ending.STOPPED, now)
    if player is None:
        raise NotPlaying(game.rules.mode)
    if game.phase is Phase.PLAYING:
        check_racing(game, person.id)
        return _end_round_if_done(with_player(game, person.id, gave_up=True), now)
    if player.left:
        raise AlreadyDone
    others = [other for other in game.players if other.id not in (COMPUTER, person.id)]
    if others and not any(other.present for other in others):
        return ended(game, Ending.GIVEN_UP, now)  # the last one in did not walk out on anybody
    game = with_player(game, person.id, left=True)
    return game if others else ended(game, Ending.GIVEN_UP, now)


def next_round(game: Game, person: Person, now: float) -> Game:
    """Cut the break short. Onlookers may not: the racers may not be ready."""
    if game.phase is not Phase.BREAK:
        raise RoundUnderWay
    player = game.player(person.id)
    if player is None:
        raise NotPlaying(game.rules.mode)
    if player.left:
        raise AlreadyDone
    return _begin_round(game, now)


def time_up(game: Game, now: float) -> Game:
    if game.phase is Phase.BREAK:
        return _begin_round(game, now)
    return _end_round(game, Ending.TIME_UP, now)


def check_racing(game: Game, player_id: int) -> None:
    """Raise unless this person may guess now. Newcomers may."""
    if game.phase is Phase.BREAK:
        raise BetweenRounds
    if player := game.player(player_id):
        if player not in still_racing(game):
            raise AlreadyDone
    elif trace_of(game, player_id) in [other.trace for other in game.players]:
        raise AlreadyDone


def still_racing(game: Game) -> list[Player]:
    moves = [move for move in game.moves if move.round == game.round]
    guesses = Counter(move.player for move in moves)
    solvers = {move.player for move in moves if move.cracked}
    return [
        player
        for player in game.players
        if not (player.gave_up or player.left or player.id in solvers)
        and guesses[player.id] < game.rules.tries
    ]


def _pace_rival(game: Game, guesses: int, now: float) -> Game:
    """Let the rival catch up to `guesses`. Its solve never touches the deadline."""
    if game.plans:
        for code in game.plans[game.round - 1][len(game.moves_of(COMPUTER)) : guesses]:
            game = with_move(game, COMPUTER, code, game.secrets[game.round - 1], now)
    return game


def _end_round_if_done(game: Game, now: float) -> Game:
    if any(player.present for player in still_racing(game)):
        return game
    return _end_round(game, Ending.FINISHED, now)


def _end_round(game: Game, ending: Ending, now: float) -> Game:
    if not game.moves or game.moves[-1].round != game.round:
        if game.plans and len(game.players) == 2 and game.moves:
            # The computer would have played on, so stopping while ahead of it is leaving.
            game = with_player(game, game.players[0].id, left=True)
        return ended(game, Ending.ABANDONED, now)
    game = _pace_rival(game, game.rules.tries, min(now, game.deadline))
    if game.round == game.rules.rounds:
        return ended(game, ending, now)
    return game._replace(phase=Phase.BREAK, deadline=now + BREAK)


def _begin_round(game: Game, now: float) -> Game:
    assert game.rules.minutes
    return game._replace(
        phase=Phase.PLAYING,
        round=game.round + 1,
        round_started_at=now,
        deadline=now + 60 * game.rules.minutes,
        players=tuple(player._replace(gave_up=False) for player in game.players),
    )
