"""Two sides that guess in turn, each turn on its own clock. Side 0 goes first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .game import Ending, Game, Move, Phase, Player, Presence
from .steps import ended, time_after_outage, with_deadline, with_players

SIDES = 0, 1
TIME_TO_EQUALISE = 60
"""Seconds that the last turn has at least, even if that runs past the server's limit."""
FOR_NOBODY = (
    Ending.STOPPED,
    Ending.CALLED_OFF,
    Ending.INTERRUPTED,
    Ending.ABANDONED,
    Ending.OVERTIME,
)


def on_turn(moves: Sequence[Move]) -> int:
    return len(moves) % 2


def moves_of(moves: tuple[Move, ...], side: int) -> tuple[Move, ...]:
    return moves[side::2]


def begin(game: Game, now: float) -> Game:
    """Each turn has its own clock and its own reminder."""
    assert game.rules.minutes
    players = tuple(player._replace(presence=Presence.ACTIVE) for player in game.players)
    return with_deadline(replace(game, players=players), now + 60 * game.rules.minutes)


def after_guess(game: Game, now: float) -> Game:
    """Only a full pair of turns can end it, so the second side can always draw level."""
    if on_turn(game.moves) == 0:
        if any(move.cracked for move in game.moves[-2:]):
            return ended(game, Ending.CRACKED, now)
        if len(game.moves) == 2 * game.rules.tries:
            return ended(game, Ending.OUT_OF_TRIES, now)
    elif game.closes_at and game.moves[-1].cracked:
        game = replace(game, closes_at=max(game.closes_at, now + TIME_TO_EQUALISE))
    return begin(game, now)


def settle(game: Game, awaited: Iterable[Player], now: float, back_at: float) -> Game:
    """Whoever kept the other side waiting loses, if a guess was made and the bot was up."""
    if game.phase in (Phase.SETTING, Phase.PLAYING):
        game = time_after_outage(game, back_at)
    if game.ending or now < game.deadline:
        return game
    if game.phase is Phase.CHALLENGE:
        return ended(game, Ending.ABANDONED, now)
    if game.deadline <= back_at:
        return ended(game, Ending.INTERRUPTED, now)
    # A turn that was cut short may have had only seconds, but a cracked code must be answered.
    if game.in_last_minutes and not any(move.cracked for move in game.moves):
        return ended(game, Ending.OVERTIME, now)
    game = with_players(game, [player.id for player in awaited], forfeited=True)
    return ended(game, Ending.TIME_UP if game.moves else Ending.ABANDONED, now)


def reminders(game: Game, awaited: Iterable[Player]) -> dict[int, float]:
    """Whoever must act is mentioned when half of their time is gone."""
    assert game.rules.minutes
    if game.phase is Phase.CHALLENGE or game.in_last_minutes:
        return {}
    half_time = game.deadline - 60 * game.rules.minutes / 2
    return {player.id: half_time for player in awaited if player.presence is Presence.ACTIVE}


def winner(game: Game, forfeited: Sequence[bool]) -> int | None:
    """The side that has won, if any. `forfeited` is by side."""
    if game.ending is None or game.ending in FOR_NOBODY:
        return None
    first, second = (
        (not forfeited[side], any(move.cracked for move in moves_of(game.moves, side)))
        for side in SIDES
    )
    return None if first == second else int(second > first)
