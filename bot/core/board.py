"""What one viewer may know of a game. Nothing else leaves the service."""

from dataclasses import dataclass
from typing import Any, Self

from .game import Ending, Game, Move, Person, Phase, Place, Player, Stage, Unrated
from .rules import Rules
from .scoring import Clue

_PUBLIC = (
    *("rules", "round", "phase", "ending", "ended_by", "voided_by", "unrated"),
    *("place", "stage", "started_at", "deadline", "closes_at", "ended_at", "day"),
)


@dataclass(frozen=True, kw_only=True, repr=False)  # no code may reach a log
class Board:
    """A game as one viewer may see it. A mode that shows more has a subclass."""

    game: int
    rules: Rules
    round: int
    phase: Phase
    ending: Ending | None
    ended_by: Person | None
    voided_by: Person | None
    unrated: Unrated | None
    place: Place
    stage: Stage
    started_at: float
    deadline: float
    closes_at: float | None
    ended_at: float | None
    day: int | None
    setter: Person | None  # who chose the code, if the bot did not draw it
    viewer: int | None  # None is the whole channel

    # The mode decides the rest.
    players: tuple[Player, ...]
    rows: tuple[Move, ...]
    secrets: tuple[str, ...]  # empty until the viewer may know; a duel has each player's
    winners: tuple[Player, ...] = ()
    awaited: tuple[Player, ...] = ()  # whom the game is waiting for
    shared: bool = False  # the rows are one board that anyone may add to
    tracked: bool = False  # moves are private just now, so a tracker in the channel follows them

    @classmethod
    def of(cls, game: Game, viewer: int | None, **shown: Any) -> Self:
        """A board with what anyone may know of `game`, and what its mode has `shown`."""
        copied = {name: getattr(game, name) for name in _PUBLIC}
        starter = game.players[0]
        setter = Person(starter.id, starter.name) if game.rules.has_setter else None
        return cls(game=game.id, setter=setter, viewer=viewer, **copied, **shown)

    @property
    def played_in_public(self) -> bool:
        """Whether guessing is on, and the channel sees each guess on one live board."""
        return self.phase is Phase.PLAYING and not self.tracked and self.day is None

    @property
    def can_be_reviewed(self) -> bool:
        return bool(self.rows) or any(player.progress for player in self.players)

    @property
    def has_company(self) -> bool:
        """Whether the rows are by more than one player."""
        return any(row.player != self.rows[0].player for row in self.rows)

    @property
    def nudges(self) -> list[str]:
        """The nudges given on this board in this round, as they are stored."""
        own = (player for player in self.players if self.shared or player.id == self.viewer)
        return [nudge for player in own for nudge in player.nudges]

    def player(self, player_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def counts_for(self, player_id: int | None, move: Move) -> bool:
        """Whether a move is on this player's board, and uses one of their tries."""
        return self.shared or move.player == player_id

    def rows_of(self, player_id: int | None) -> list[Move]:
        return [row for row in self.rows if self.counts_for(player_id, row)]

    def clues_of(self, player_id: int | None) -> tuple[tuple[str, Clue], ...]:
        """The codes on this player's board, each with its clue, as the solver takes them."""
        return tuple((row.code, row.clue) for row in self.rows_of(player_id))
