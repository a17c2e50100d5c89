"""Races: one secret, a private board each. A match is a race of several rounds."""

from dataclasses import dataclass

from . import waiting
from .codes.space import BadCode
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
    trace_of,
    with_move,
    with_player,
)
from .refusal import Refusal

BREAK = 30


class AlreadyDone(Refusal):
    """The caller has solved, run out or given up, and others are still racing."""


class LeftMatch(Refusal):
    pass


@dataclass
class BetweenRounds(Refusal):
    until: float


class RoundUnderWay(Refusal):
    pass


class NotTheStarter(Refusal):
    """Nor a moderator."""


@dataclass
class OthersStillRacing(Refusal):
    deadline: float


class LastCallIsOn(Refusal):
    pass


def opened(game: Game) -> Game:
    """Whoever starts a race for all evening may only be its host, and is not waited for."""
    if game.rules.waits_to_end and not waiting.is_solo(game):
        return with_player(game, game.players[0].id, presence=Presence.HOSTING)
    return game


def enter(game: Game, person: Person, now: float) -> Game:
    """Be waited for, as a newcomer or afresh."""
    check_racing(game, person.id)
    return waiting.attend(joined(game, person), person.id, now)


def keep_thinking(game: Game, person: Person, now: float) -> Game:
    _racer(game, person)
    return enter(game, person, now)


def guess(game: Game, person: Person, typed: str, now: float) -> Game:
    # A repeat shows its clue even to someone who is done: their last reply may have been lost.
    try:
        code = new_code(game, typed, game.moves_of(person.id))
    except BadCode:
        check_racing(game, person.id)
        raise
    game = with_move(enter(game, person, now), person.id, code, game.secrets[game.round - 1], now)
    return _end_round_if_done(_pace_rival(game, len(game.moves_of(person.id)), now), now)


def take_hint(game: Game, person: Person, now: float) -> Game:
    return with_player(keep_thinking(game, person, now), person.id, assisted=True)


def give_up(game: Game, person: Person, now: float) -> Game:
    """Forfeit the round or, in a break, leave the match. A moderator who watches stops it."""
    player = game.player(person.id)
    # One who has guessed may not: stopping would undo their own loss.
    watching = player is None or (
        (player.gave_up or player.left) and all(move.player != person.id for move in game.moves)
    )
    if watching and person.moderator:
        return ended(game, Ending.STOPPED, now)
    if game.phase is Phase.BREAK:
        return leave(game, person, now)
    _racer(game, person)
    check_racing(game, person.id)
    game = with_player(game, person.id, gave_up=True)
    if len(game.players) == 1 and not game.moves:
        return ended(game, Ending.ABANDONED, now)  # started by mistake, so free the channel
    return _end_round_if_done(game, now)


def leave(game: Game, person: Person, now: float) -> Game:
    """Leave a match, which ranks last."""
    player = _racer(game, person)
    if game.round == game.rules.rounds and player not in waiting.still_racing(game):
        raise AlreadyDone  # there is nothing left to walk out on, so their result stands
    others = [other for other in game.players if other.id not in (COMPUTER, person.id)]
    # Somebody who never guessed is an opponent only while the round still waits for them.
    awaited = waiting.waited_for(game) if game.phase is Phase.PLAYING else []
    staying = (_guessers(game) | {other.id for other in awaited}) - {person.id}
    if staying or not others:  # the last of several did not walk out on anybody
        game = with_player(game, person.id, left=True)
    if not staying:
        if game.moves_of(COMPUTER):
            game = _pace_rival(game, game.rules.tries, now)
        return ended(game, Ending.GIVEN_UP, now)
    if game.phase is Phase.BREAK:
        return _begin_round_if_ready(game, now)
    return _end_round_if_done(game, now)


def rejoin(game: Game, person: Person, now: float) -> Game:
    """Undo leaving, which may have been a slip of the thumb. Missed rounds stay missed."""
    if (player := game.player(person.id)) is None:
        raise NotPlaying(game.rules.mode)
    if not player.left:
        return game
    return waiting.attend(with_player(game, person.id, left=False), person.id, now)


def show_results(game: Game, person: Person, now: float) -> Game:
    """Stop waiting for newcomers, after a last call."""
    if game.phase is Phase.BREAK:
        raise BetweenRounds(game.deadline)
    if not (person.moderator or person.id == game.players[0].id):
        raise NotTheStarter
    if waiting.waited_for(game) or not waiting.somebody_is_done(game):
        raise OthersStillRacing(game.deadline)
    if game.last_call:
        raise LastCallIsOn
    return game._replace(last_call=now + waiting.LAST_CALL)


def next_round(game: Game, person: Person, now: float) -> Game:
    """Say "I am ready". The break ends early when every racer has."""
    if game.phase is not Phase.BREAK:
        raise RoundUnderWay
    if game.player(person.id) is None:
        raise BetweenRounds(game.deadline)
    _racer(game, person)
    return _begin_round_if_ready(with_player(game, person.id, ready=True), now)


def not_ready(game: Game) -> list[Player]:
    return [player for player in game.players if player.taking_part and not player.ready]


def time_up(game: Game, now: float, back_at: float) -> Game:
    """A break, a warning or the round has run out. The bot has been up since `back_at`."""
    if game.round < game.rules.rounds and back_at > game.deadline + waiting.SILENCE:
        game = game._replace(interrupted=True)  # nobody can be expected back for the other rounds
    if game.phase is Phase.BREAK:
        return _begin_round(game, now)
    end = waiting.ends_at(game)
    game = waiting.drop_silent(game, min(now, end))
    if now < end:
        return game
    if end <= back_at and _guessers(game) & {player.id for player in waiting.still_racing(game)}:
        game = game._replace(interrupted=True)
    return _end_round(game, Ending.TIME_UP if waiting.waited_for(game) else Ending.FINISHED, now)


def check_racing(game: Game, player_id: int) -> None:
    """Raise unless this person may guess now. Newcomers may."""
    player = game.player(player_id)
    if player and player.left:
        raise LeftMatch
    if game.phase is Phase.BREAK:
        raise BetweenRounds(game.deadline)
    if player:
        if player not in waiting.still_racing(game):
            raise AlreadyDone
    elif trace_of(game, player_id) in [other.trace for other in game.players]:
        raise AlreadyDone


def _racer(game: Game, person: Person) -> Player:
    if (player := game.player(person.id)) is None:
        raise NotPlaying(game.rules.mode)
    if player.left:
        raise LeftMatch
    return player


def _guessers(game: Game) -> set[int]:
    """Those still taking part who have guessed in any round."""
    return {move.player for move in game.moves} & {p.id for p in game.players if p.taking_part}


def _pace_rival(game: Game, guesses: int, now: float) -> Game:
    """Let the rival catch up to `guesses`."""
    if game.plans:
        for code in game.plans[game.round - 1][len(game.moves_of(COMPUTER)) : guesses]:
            game = with_move(game, COMPUTER, code, game.secrets[game.round - 1], now)
    return game


def _end_round_if_done(game: Game, now: float) -> Game:
    return game if now < waiting.ends_at(game) else _end_round(game, Ending.FINISHED, now)


def _end_round(game: Game, ending: Ending, now: float) -> Game:
    if not game.moves or game.moves[-1].round != game.round:
        if game.plans and len(game.players) == 2 and game.moves and not game.interrupted:
            # The computer would have played on, so stopping while ahead of it is leaving.
            game = with_player(game, game.players[0].id, left=True)
        return ended(game, Ending.ABANDONED, now)
    game = _pace_rival(game, game.rules.tries, min(now, game.deadline))
    if game.round == game.rules.rounds:
        return ended(game, ending, now)
    return game._replace(phase=Phase.BREAK, deadline=now + BREAK, last_call=None)


def _begin_round_if_ready(game: Game, now: float) -> Game:
    return game if not_ready(game) else _begin_round(game, now)


def _begin_round(game: Game, now: float) -> Game:
    assert game.rules.minutes
    # Whoever was away for a whole later round has gone home. Leave them in peace until they act.
    heard = {move.player for move in game.moves if move.round == game.round}

    def afresh(player: Player) -> Player:
        idle = game.round > 1 and player.id not in heard and not player.ready
        presence = Presence.AWAY if idle and player.presence is Presence.AWAY else Presence.ACTIVE
        return player._replace(gave_up=False, ready=False, presence=presence)

    return game._replace(
        phase=Phase.PLAYING,
        round=game.round + 1,
        round_started_at=now,
        deadline=now + 60 * game.rules.minutes,
        players=tuple(map(afresh, game.players)),
    )
