"""Find what a code that was just cracked is compared with. It needs no search."""

from sqlalchemy import Connection

from bot.core.codes import preset_of
from bot.core.game import Game, Player, Yardsticks
from bot.core.modes import MODES
from bot.core.steps import with_players
from bot.solver.answers import computer_guesses
from bot.store import records

from ..base import Request


def with_yardsticks(db: Connection, request: Request, game: Game) -> Game:
    """The game with the yardsticks of a caller who has just cracked their code.

    They are stored, so that an ending says the same after later games.
    """
    player = game.player(request.person.id)
    if player is None or not MODES[game.rules.mode].is_compared(game, player):
        return game
    found = Yardsticks(_best_before(db, request, game, player), _computer(game, player))
    return with_players(game, [player.id], yardsticks=found)


def _best_before(db: Connection, request: Request, game: Game, player: Player) -> int | None:
    """The fewest guesses that /stats shows here, or of an earlier round of this match."""
    solves, preset = MODES[game.rules.mode].solves(game, player), preset_of(game.rules.space)
    if not (solves and preset):
        return None  # /stats will not count this one
    recorded = records.fewest_guesses(db, request.place.scope, *request.daily_player, preset)
    return min(filter(None, (recorded, *solves[:-1])), default=None)


def _computer(game: Game, player: Player) -> int | None:
    """The count on a review's Computer page, if a book gives it."""
    if game.rules.rival:
        return None  # "the computer" is then the rival, whose guesses are at another code
    mode = MODES[game.rules.mode]
    space = mode.possible_secrets(game.rules, player.id)
    return computer_guesses(space, mode.secret_for(game, player.id, game.round))
