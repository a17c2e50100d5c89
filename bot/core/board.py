"""What one viewer may know of a game. Nothing else leaves the service."""

from typing import NamedTuple

from . import duel, race, waiting
from .game import Ending, Game, Move, Phase, Player
from .rules import Mode, Rules
from .standings import Standing, standings, winners


class Board(NamedTuple):
    """`secrets` is empty until the viewer may know; a duel has each player's, in their order."""

    game: int
    rules: Rules
    round: int
    phase: Phase
    ending: Ending | None
    deadline: float
    viewer: int | None
    players: tuple[Player, ...]
    rows: tuple[Move, ...]
    secrets: tuple[str, ...]
    standings: tuple[Standing, ...]
    winners: tuple[Player, ...]
    awaited: tuple[Player, ...]  # whom a race or a duel is waiting for
    results_at: float | None  # in a race, if nobody is left who seems to be playing
    last_call: bool
    quiet: bool
    interrupted: bool

    def __repr__(self) -> str:
        return f"<board of game {self.game}>"  # no code may reach a log

    def player(self, player_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)


def board(game: Game, viewer: int | None = None) -> Board:
    """The board as `viewer` sees it, or as the whole channel does."""
    mode = game.rules.mode
    # A daily code is still live for the rest of the server after one player is done with it.
    may_see = mode is not Mode.DAILY or viewer == game.players[0].id
    rows = game.moves_of(viewer) if mode in (Mode.RACE, Mode.DAILY) else game.moves
    secrets: tuple[str, ...] = ()
    if may_see and game.phase in (Phase.BREAK, Phase.OVER):
        secrets = game.secrets if mode is Mode.DUEL else (game.secrets[game.round - 1],)
    table = standings(game) if mode is Mode.RACE or game.ending else []
    racing = mode is Mode.RACE and game.phase is Phase.PLAYING
    return Board(
        game.id,
        game.rules,
        game.round,
        game.phase,
        game.ending,
        game.deadline,
        viewer,
        game.players,
        rows,
        secrets,
        tuple(table),
        tuple(winners(game, table)),
        tuple(_awaited(game)),
        waiting.results_at(game) if racing else None,
        game.last_call is not None,
        game.quiet,
        game.interrupted,
    )


def _awaited(game: Game) -> list[Player]:
    match game.rules.mode, game.phase:
        case Mode.DUEL, _:
            return duel.awaited(game)
        case Mode.RACE, Phase.PLAYING:
            return waiting.waited_for(game)
        case Mode.RACE, Phase.BREAK:
            return race.not_ready(game)
    return []
