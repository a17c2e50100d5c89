"""Move the ratings of those whom an ended game rates, or move them back."""

import math
from collections.abc import Sequence
from dataclasses import replace

from openskill.models import BradleyTerryFull
from sqlalchemy import Connection

from bot.core.days import date_of
from bot.core.game import Game, Unrated
from bot.core.modes import MODES
from bot.core.modes.race import MOST_RACERS
from bot.store import bars, pairs, records, scopes, seasons
from bot.store.records import Skill

from .zones import zone_of


def _mean_gamma(c: float, players: int, _mu: float, variance: float, *_: object) -> float:
    """openskill's usual shrinking of sigma, shared out among a player's opponents."""
    return math.sqrt(variance) / c / (players - 1)


_MODEL = BradleyTerryFull(gamma=_mean_gamma)
NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)
HEAT = 100
_POINTS_A_MU = 40


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Each player moves by the mean of what a duel against each of the others would do.

    So a better place earns more however many share it, and a crowd moves nobody further than a
    duel. Bradley-Terry adds up those duels, which leaves only the division.
    """
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    both, duels = zip(skills, teams, strict=True), len(skills) - 1
    return [Skill(old.mu + (new.mu - old.mu) / duels, new.sigma) for old, (new,) in both]


def points(mu: float) -> int:
    """The rating that players see, from 1000.

    It is the mean, not openskill's cautious ordinal, which can rise after a loss.
    """
    return round(_POINTS_A_MU * mu)


def rate_any_field(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """`rate` compares every pair, which is too slow for a race from before the limit on racers.

    Such a race is dealt out by rank into heats, each a fair sample of the whole.
    """
    if len(skills) <= MOST_RACERS:
        return rate(skills, ranks)
    order, heats = sorted(range(len(skills)), key=ranks.__getitem__), len(skills) // HEAT
    rated: dict[int, Skill] = {}
    for heat in (order[first::heats] for first in range(heats)):
        new = rate([skills[n] for n in heat], [ranks[n] for n in heat])
        rated.update(zip(heat, new, strict=True))
    return [rated[n] for n in range(len(skills))]


def with_new_ratings(db: Connection, game: Game) -> Game:
    """Store them, and return the game with each in it for the podium, or with why it has none."""
    mode, scope = MODES[game.rules.mode], game.place.scope
    outcome = mode.results(game)
    if not (ranks := {result.player: result.rank for result in outcome if result.rank}):
        why = mode.why_unrated(game) if outcome else None
        return replace(game, unrated=why) if why else game
    records.lock_members(db, [(game, outcome)])
    for _scope, player in bars.among(db, [(scope, player) for player in ranks]):
        del ranks[player]
    if len(ranks) < 2:
        return replace(game, unrated=Unrated.BARRED)
    if len(ranks) == 2:
        assert game.ended_at is not None
        day = date_of(game.ended_at, zone_of(scopes.load_settings(db, scope)))
        if not pairs.claim_rating(db, scope, ranks, day, game.ended_at):
            return replace(game, unrated=Unrated.SAME_PAIR)
    known = records.skills(db, scope, list(ranks))
    old = {player: known.get(player, NEWCOMER) for player in ranks}
    rated = zip(ranks, rate_any_field(list(old.values()), list(ranks.values())), strict=True)
    new = {player: skill for player, skill in rated if player > 0}
    records.save_skills(db, scope, new)
    players = {player.id: player for player in game.players}
    for player, skill in new.items():
        rating, change = points(skill.mu), points(skill.mu) - points(old[player].mu)
        players[player] = players[player]._replace(rating=rating, rating_change=change)
    return replace(game, players=tuple(players.values()))


def changes_this_season(db: Connection, game: Game) -> dict[int, int]:
    """The points that an ended game has in today's ratings, by player."""
    if (game.ended_at or 0) < seasons.current(db, game.place.scope).began_at:
        return {}
    return {p.id: p.rating_change for p in game.everyone if p.rating_change is not None}


def take_back(db: Connection, game: Game) -> None:
    """Call once its results are removed. Later games are not rated again."""
    scope, changes = game.place.scope, changes_this_season(db, game)
    skills = records.skills(db, scope, list(changes)).items()
    back = {p: old._replace(mu=old.mu - changes[p] / _POINTS_A_MU) for p, old in skills}
    records.save_skills(db, scope, back)
    still_rated = records.experience(db, scope, back, seasons.current(db, scope).began_at)
    records.clear_skills(db, scope, back.keys() - still_rated)
