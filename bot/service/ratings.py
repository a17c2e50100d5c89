"""Write an ended game's results, and move the ratings of those it rates."""

import math
from collections.abc import Sequence

from openskill.models import BradleyTerryFull
from sqlalchemy import Connection

from bot.core.game import Game
from bot.core.standings import results
from bot.store import records
from bot.store.records import Skill


def _mean_gamma(c: float, players: int, _mu: float, variance: float, *_: object) -> float:
    """openskill's usual shrinking of sigma, shared out among a player's opponents."""
    return math.sqrt(variance) / c / (players - 1)


_MODEL = BradleyTerryFull(gamma=_mean_gamma)
NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Each player moves by the mean of what a duel against each of the others would do.

    So a better place earns more however many share it, and a crowd moves nobody further than a
    duel. Bradley-Terry adds up those duels, which leaves only the division.
    """
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [
        Skill(old.mu + (new.mu - old.mu) / (len(skills) - 1), new.sigma)
        for old, (new,) in zip(skills, teams, strict=True)
    ]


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
    before = [known.get(player, NEWCOMER) for player in ranks]
    after = rate(before, list(ranks.values()))
    players = {player.id: player for player in game.players}
    for player, old, new in zip(ranks, before, after, strict=True):
        if player > 0:
            records.save_skill(db, game.place.scope, player, new)
            rating, change = points(new.mu), points(new.mu) - points(old.mu)
            players[player] = players[player]._replace(rating=rating, rating_change=change)
    return game._replace(players=tuple(players.values()))
