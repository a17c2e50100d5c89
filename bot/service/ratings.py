"""Update players' ratings when a game ends, and take that back when it is voided."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from openskill.models import BradleyTerryFull
from sqlalchemy import Connection

from bot.core.codes import preset_of
from bot.core.days import date_of
from bot.core.game import Game, Result, Unrated
from bot.core.modes import MODES
from bot.core.modes.race import MOST_RACERS
from bot.store import bars, pairs, records, scopes, seasons
from bot.store.records import Skill

from .zones.lookup import zone_of


def _mean_gamma(c: float, players: int, _mu: float, variance: float, *_: object) -> float:
    """openskill's usual shrinking of sigma, shared out among a player's opponents."""
    return math.sqrt(variance) / c / (players - 1)


_MODEL = BradleyTerryFull(gamma=_mean_gamma)
NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)
HEAT = 100  # about how many racers of an oversized race are rated together
_POINTS_A_MU = 40


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """The players' new skills after a game in which they took these ranks.

    Each moves by the mean of what a duel against each of the others would do. So a better place
    earns more however many share it, and a crowd moves nobody further than a duel. Bradley-Terry
    adds up those duels, which leaves only the division.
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
    """Rate any number of players, even a stored race from before the limit on racers.

    `rate` compares every pair, which is too slow for such a race. It is dealt out by rank into
    heats, each a fair sample of the whole.
    """
    if len(skills) <= MOST_RACERS:
        return rate(skills, ranks)
    order, heats = sorted(range(len(skills)), key=ranks.__getitem__), len(skills) // HEAT
    rated: dict[int, Skill] = {}
    for heat in (order[first::heats] for first in range(heats)):
        new = rate([skills[n] for n in heat], [ranks[n] for n in heat])
        rated.update(zip(heat, new, strict=True))
    return [rated[n] for n in range(len(skills))]


def judged(db: Connection, game: Game) -> Game:
    """Apply the day's limits to a game that has just ended, and move its players' ratings."""
    outcome = MODES[game.rules.mode].results(game)
    people = [result for result in outcome if not result.erased]
    would_count = preset_of(game.rules.space) and any(one.won and not one.hinted for one in people)
    if len(people) == 2 and would_count:
        records.lock_members(db, [(game, outcome)])  # members lock before pairs, as in rating
        both = [result.player for result in people]
        counts = pairs.claim_win(db, game.place.scope, both, *_ended_on(db, game))
        game = replace(game, past_pair_limit=not counts)
    return _with_new_ratings(db, game, outcome)


def _ended_on(db: Connection, game: Game) -> tuple[date, float]:
    """The date in its scope's zone on which a game ended, and the moment."""
    assert game.ended_at is not None
    zone = zone_of(scopes.load_settings(db, game.place.scope))
    return date_of(game.ended_at, zone), game.ended_at


def _with_new_ratings(db: Connection, game: Game, outcome: list[Result]) -> Game:
    """Save the players' new ratings, and return the game with them, or with why it has none."""
    mode, scope = MODES[game.rules.mode], game.place.scope
    if not (ranks := {result.player: result.rank for result in outcome if result.rank}):
        why = mode.why_unrated(game) if outcome else None
        return replace(game, unrated=why) if why else game
    records.lock_members(db, [(game, outcome)])
    out = {player for _scope, player in bars.among(db, [(scope, player) for player in ranks])}
    out.update(player.id for player in game.players if player.taken_out)
    ranks = {player: rank for player, rank in ranks.items() if player not in out}
    if len(ranks) < 2:
        return replace(game, unrated=Unrated.BARRED)
    if len(ranks) == 2 and not pairs.claim_rating(db, scope, ranks, *_ended_on(db, game)):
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
    """Each player's rating change from an ended game, or nothing if its season is closed."""
    if records.season_of(db, game.id) != seasons.current(db, game.place.scope):
        return {}
    return {p.id: p.rating_change for p in game.everyone if p.rating_change is not None}


def take_back(db: Connection, scope: int, changes: dict[int, int]) -> None:
    """Undo a game's `changes`, once its results are removed. Later games are not rated again."""
    skills = records.skills(db, scope, list(changes)).items()
    back = {p: old._replace(mu=old.mu - changes[p] / _POINTS_A_MU) for p, old in skills}
    records.save_skills(db, scope, back)
    still_rated = records.experience(db, scope, back, seasons.current(db, scope))
    records.clear_skills(db, scope, back.keys() - still_rated)
