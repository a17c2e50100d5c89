"""Write an ended game's results, and move the ratings of those it rates."""

from openskill.models import PlackettLuce
from sqlalchemy import Connection

from bot.core.game import Game, with_player
from bot.core.standings import results
from bot.store import records
from bot.store.records import Skill

_MODEL = PlackettLuce()
_NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def points(mu: float) -> int:
    """The rating that players see, from 1000.

    It is the mean, not openskill's cautious ordinal, which can rise after a loss.
    """
    return round(40 * mu)


def record(db: Connection, game: Game) -> Game:
    """Returns the game with each rated player's new rating in it, for the podium."""
    outcome = results(game)
    if not (kept := [result for result in outcome if result.player > 0]):
        return game
    records.add(db, game, kept)
    if not (ranks := {result.player: result.rank for result in outcome if result.rank}):
        return game
    known = records.skills(db, game.place.scope, list(ranks))
    before = [known.get(player, _NEWCOMER) for player in ranks]
    teams = _MODEL.rate([[_MODEL.rating(*s)] for s in before], ranks=list(ranks.values()))
    for player, old, (new,) in zip(ranks, before, teams, strict=True):
        if player > 0:
            records.save_skill(db, game.place.scope, player, Skill(new.mu, new.sigma))
            rating = points(new.mu)
            game = with_player(game, player, rating=rating, rating_change=rating - points(old.mu))
    return game
