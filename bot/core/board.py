"""What one viewer may know of a game. Nothing else leaves the service."""

from typing import NamedTuple

from . import duel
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
    awaited: tuple[Player, ...]  # in a duel, who must act next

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
        _awaited(game) if mode is Mode.DUEL else (),
    )


def _awaited(game: Game) -> tuple[Player, ...]:
    match game.phase:
        case Phase.CHALLENGE:
            return game.players[1:]
        case Phase.SETTING:
            return tuple(p for p, code in zip(game.players, game.secrets, strict=True) if not code)
        case Phase.PLAYING:
            return tuple(p for p in game.players if p.id == duel.turn(game))
    return ()
