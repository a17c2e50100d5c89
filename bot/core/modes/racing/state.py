"""A race as a frozen value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

from ...game import Game, NeedsEveryone, Player


class Others(NamedTuple):
    """What a guess needs to know about the racers who were not loaded."""

    racers: int
    since: Mapping[Any, tuple[float, float]]  # the earliest and latest, by `waiting.status`
    sort_keys: Sequence[str]  # as `placings.sort_key` gives them, in no order


@dataclass(frozen=True, kw_only=True, repr=False)
class RaceGame(Game):
    """A race, which is loaded in part so that a guess costs the same in a crowd.

    It then has the `moves` of those who are acting and of the computer. Its `players` are those,
    the starter and anyone erased, and `others` sums up the rest.

    Its `secrets` are for those who have none of their own: the computer, or else everyone.
    """

    drops_the_silent: ClassVar[bool] = True

    # What racers' own codes are drawn from. A puzzle has none, nor has a race with a setter or
    # one from before format 0010.
    seed: str = ""
    rematch: bool = False  # it began with people to expect, and waits for no others
    game_night: bool = False  # it was announced, and so its start mentions those who are coming
    role: int | None = None  # that a game night's start mentions too
    last_call: float | None = None  # when it stops waiting for newcomers, on request
    interrupted: bool = False  # an outage cut a racer off, so nobody is rated
    others: Others | None = None  # counted at each load, and never stored

    @property
    def everyone(self) -> tuple[Player, ...]:
        if self.others:
            raise NeedsEveryone(self.id)
        return self.players

    @property
    def size(self) -> int:
        return len(self.players) + (self.others.racers if self.others else 0)

    @property
    def own_codes(self) -> bool:
        """Whether each racer has their own code, and so their own clock and clues to be shown."""
        return bool(self.seed)

    @property
    def timed(self) -> bool:
        """Whether time splits a tie in every round, and not only at the end of a match."""
        return self.own_codes

    def secret_of(self, player_id: int | None, round: int) -> str:
        player = self.player(player_id)
        return ((player and player.secrets) or self.secrets)[round - 1]

    def is_done(self, player: Player) -> bool:
        """Whether a racer has finished this round for good. One who has only left may rejoin."""
        played = player.in_round(self.round)
        return played.solved or player.forfeited or played.guesses >= self.rules.tries

    def rounds_over_for(self, player_id: int | None) -> int:
        """A finisher's round is over at once, unless they have missed a code that others share."""
        player = self.player(player_id)
        if not (player and player.joined and self.is_done(player)):
            return self.rounds_over
        may_know = self.own_codes or player.in_round(self.round).solved
        return self.round if may_know else self.rounds_over


Raced = TypeVar("Raced", bound=RaceGame)
"""A race, or a game of a mode that builds on it."""
