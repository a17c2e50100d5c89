"""Two sides that guess in turn, each turn on its own clock. Side 0 goes first."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ..game import Ending, G, Game, Move, Phase, Player, Presence, Stage
from ..rules import Rules
from ..steps import ended, time_after_outage, with_deadline, with_players
from .base import Mode, Secrets

SIDES = 0, 1
USUAL_MINUTES = 3
MINUTES_IN_A_CHANNEL = 60
"""The longest turn of a game that is not offered a thread first."""
LEAST_TO_GATHER = 5 * 60
"""Seconds that a challenge or a lobby lasts if a turn is shorter."""
TIME_TO_EQUALISE = 60
"""Seconds that the last turn has at least, even if that runs past the server's limit."""
FOR_NOBODY = (
    Ending.STOPPED,
    Ending.CALLED_OFF,
    Ending.INTERRUPTED,
    Ending.ABANDONED,
    Ending.OVERTIME,
)


@dataclass(frozen=True, kw_only=True, repr=False)
class TurnGame(Game):
    """A game in which each turn is news. The computer answers at once, so it has no turns."""

    @property
    def stage(self) -> Stage:
        passes = self.phase is Phase.PLAYING and not self.rules.rival
        return Stage(self.round, self.phase, len(self.moves) + 1 if passes else 0)


T = TypeVar("T", bound=TurnGame)


def are_long(rules: Rules) -> bool:
    """Whether players are expected to look away between turns, and so to need a mention."""
    return (rules.minutes or 0) > USUAL_MINUTES


def on_turn(moves: Sequence[Move]) -> int:
    """The side that guesses next."""
    return len(moves) % 2


def moves_of(moves: tuple[Move, ...], side: int) -> tuple[Move, ...]:
    return moves[side::2]


def gathering(game: G) -> G:
    """Have a new game wait for its players, as a challenge or a lobby."""
    deadline = max(game.deadline, game.started_at + LEAST_TO_GATHER)
    return replace(game, phase=Phase.CHALLENGE, deadline=deadline)


def begin(game: G, now: float) -> G:
    """Start a turn, with a fresh clock and a fresh reminder."""
    assert game.rules.minutes
    players = tuple(player._replace(presence=Presence.ACTIVE) for player in game.players)
    return with_deadline(replace(game, players=players), now + 60 * game.rules.minutes)


def after_guess(game: G, now: float) -> G:
    """Pass the turn, or end the game after a full pair so that side 1 can always draw level."""
    if on_turn(game.moves) == 0:
        if any(move.cracked for move in game.moves[-2:]):
            return ended(game, Ending.CRACKED, now)
        if len(game.moves) == 2 * game.rules.tries:
            return ended(game, Ending.OUT_OF_TRIES, now)
    elif game.closes_at and game.moves[-1].cracked:
        game = replace(game, closes_at=max(game.closes_at, now + TIME_TO_EQUALISE))
    return begin(game, now)


def winner(game: Game, forfeited: Sequence[bool]) -> int | None:
    """The side that has won, if any. `forfeited` is by side."""
    if game.ending is None or game.ending in FOR_NOBODY:
        return None
    first, second = (
        (not forfeited[side], any(move.cracked for move in moves_of(game.moves, side)))
        for side in SIDES
    )
    return None if first == second else int(second > first)


class Turns(Mode[T]):
    """The base of a mode in which two sides guess in turn, each at a secret of its own."""

    tries, minutes, needs_company = 12, USUAL_MINUTES, True

    @abstractmethod
    def awaited(self, game: T) -> tuple[Player, ...]:
        """Who must act next."""

    def settle(self, game: T, now: float, back_at: float) -> T:
        """End a game whose clock is out. The side on turn loses if play began and the bot ran."""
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
        game = with_players(game, [player.id for player in self.awaited(game)], forfeited=True)
        return ended(game, Ending.TIME_UP if game.moves else Ending.ABANDONED, now)

    def holds_a_channel_long(self, rules: Rules) -> bool:
        return (rules.minutes or 0) > MINUTES_IN_A_CHANNEL

    def reminders(self, game: T) -> dict[int, float]:
        """Mention whoever must act when half of their time is gone."""
        assert game.rules.minutes
        if game.in_last_minutes:
            return {}
        half_time = game.deadline - 60 * game.rules.minutes / 2
        return {p.id: half_time for p in self.awaited(game) if p.presence is Presence.ACTIVE}

    def has_called(self, game: T, player_id: int, since: float) -> bool:
        assert game.rules.minutes
        # A turn that the server's limit cuts short does not show when it began.
        is_new = game.in_last_minutes or since + 60 * game.rules.minutes < game.deadline
        is_their_turn = game.player(player_id) in self.awaited(game)
        return (is_new and is_their_turn) or super().has_called(game, player_id, since)

    def revealed(self, game: T, player_id: int | None, now: float) -> Secrets:
        return game.secrets if game.ending else ()
