"""Whom a round of a race waits for, and until when.

Its deadline never comes earlier than the board said. It ends sooner only when nobody is waited
for: newcomers have had their chance, and every racer is done or has let a warning pass.
"""

from collections import Counter

from .game import (
    COMPUTER,
    Game,
    Player,
    Presence,
    time_after_outage,
    with_player,
    with_players,
)

NEWCOMER_WAIT = 3 * 60
LAST_CALL = 20
SILENCE = 2 * 60
WARNING = 60


def still_racing(game: Game) -> list[Player]:
    """Those who may still guess in this round."""
    moves = [move for move in game.moves if move.round == game.round]
    guesses = Counter(move.player for move in moves)
    solvers = {move.player for move in moves if move.cracked}
    return [
        player
        for player in game.players
        if not (player.gave_up or player.left or player.id in solvers)
        and guesses[player.id] < game.rules.tries
    ]


def waited_for(game: Game) -> list[Player]:
    absent = Presence.AWAY, Presence.HOSTING
    return [p for p in still_racing(game) if p.taking_part and p.presence not in absent]


def somebody_is_done(game: Game) -> bool:
    racing = {player.id for player in still_racing(game)}
    return any(player.id != COMPUTER and player.id not in racing for player in game.players)


def is_solo(game: Game) -> bool:
    """In a DM with the bot, or alone with the computer."""
    return game.place.is_own_dm or (bool(game.rules.rival) and len(game.players) == 2)


def newcomers_until(game: Game) -> float:
    if game.round > 1 or is_solo(game):
        return game.round_started_at
    usual = game.deadline if game.rules.waits_to_end else game.round_started_at + NEWCOMER_WAIT
    return min(usual, game.deadline, game.last_call or usual)


def ends_at(game: Game) -> float:
    """When the round ends if nobody does anything more."""
    return _ends_at(game, waited_for(game))


def results_at(game: Game) -> float | None:
    """The same, once somebody is done and nobody else seems to be playing."""
    racers = waited_for(game)
    return _ends_at(game, racers) if _warned(racers) == racers and somebody_is_done(game) else None


def changes_at(game: Game) -> float:
    """When time alone next changes the round."""
    racers = waited_for(game)
    return min([_ends_at(game, racers), *map(_drop_at, _warned(racers))])


def attend(game: Game, player_id: int, now: float) -> Game:
    """Wait for this racer afresh. That also cancels a last call."""
    game = with_player(game, player_id, presence=Presence.ACTIVE, since=now)
    return game._replace(last_call=None)


def reminders(game: Game) -> dict[int, float]:
    """When each racer is to be mentioned, if they stay silent."""
    if game.rules.waits_to_end:
        return {}
    racing = {player.id for player in still_racing(game)}
    if all(player.id in racing for player in game.players if player.taking_part):
        return {}  # nobody is being kept waiting
    return {
        player.id: max(player.since, game.round_started_at) + SILENCE
        for player in waited_for(game)
        if player.presence is Presence.ACTIVE
    }


def drop_silent(game: Game, now: float) -> Game:
    silent = [player.id for player in _warned(waited_for(game)) if _drop_at(player) <= now]
    return with_players(game, silent, presence=Presence.AWAY)


def allow_for_outage(game: Game, back_at: float) -> Game:
    """Cut nobody off for a silence that was the bot's, which has been up since `back_at`."""
    if back_at <= game.round_started_at or not (racers := waited_for(game)):
        return game
    # A warning that ran out while its buttons were dead was no warning.
    void = [player.id for player in _warned(racers) if _drop_at(player) <= back_at]
    game = with_players(game, void, presence=Presence.MENTION_TRIED)
    hurried = [player.id for player in _warned(racers) if player.since < back_at < _drop_at(player)]
    game = with_players(game, hurried, since=back_at)
    return time_after_outage(game, back_at)


def _ends_at(game: Game, racers: list[Player]) -> float:
    if _warned(racers) != racers:
        return game.deadline
    return min(game.deadline, max([newcomers_until(game), *map(_drop_at, racers)]))


def _warned(racers: list[Player]) -> list[Player]:
    return [player for player in racers if player.presence is Presence.WARNED]


def _drop_at(warned: Player) -> float:
    return warned.since + WARNING
