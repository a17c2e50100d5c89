"""Members' names, results and ratings. Results are read for one scope at a time."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, bindparam, func, select, text

from bot.core.codes import preset_of
from bot.core.game import Game, Person, Result
from bot.core.ladder import GAMES_TO_SETTLE, Experience, Win

from .tables import bars, members, results, seasons


class Skill(NamedTuple):
    """A player's rating: its mean `mu`, and its uncertainty `sigma`."""

    mu: float
    sigma: float


class PastResult(NamedTuple):
    day: int | None
    preset: str | None
    won: bool
    solves: tuple[int, ...]


class Tally(NamedTuple):
    """A line of a leaderboard."""

    player: int
    name: str
    score: int
    guesses: int = 0
    provisional: bool = False

    @property
    def merit(self) -> tuple[bool, int, int]:
        """The key that lines are sorted by. Lower is better, and equals share a place."""
        return self.provisional, -self.score, self.guesses


Names = Mapping[tuple[int, int], str]  # by scope and player

# UTF-8 has no half of a surrogate pair, and PostgreSQL's text has no NUL.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_RENAME = text("UPDATE members SET name = :name WHERE scope = :scope AND player = :player")
_LOCK = text(
    "INSERT INTO members (scope, player, name) VALUES (:scope, :player, :name) "
    "ON CONFLICT (scope, player) DO UPDATE SET recount_at = 0, changes = members.changes + 1"
)
_COUNT_AGAIN = text(
    "UPDATE members SET recount_at = 0, changes = changes + 1 "
    "WHERE scope = :scope AND player = :player"
)
_RATE = text("UPDATE members SET mu = :mu, sigma = :sigma WHERE scope = :scope AND player = :id")
_IN_A_ROW = text(
    "WITH RECURSIVE run (day) AS (SELECT CAST(:last AS INTEGER) UNION ALL "
    "SELECT run.day - 1 FROM run WHERE ("
    "SELECT solved FROM erased_days WHERE scope = :scope AND day = run.day) OR ("
    "SELECT won FROM results WHERE scope = :scope AND day = run.day AND won "
    "AND player NOT IN (SELECT player FROM bars WHERE scope = :scope) LIMIT 1"
    ")) SELECT count(*) - 1 FROM run"
)
_SAME_MEMBER = (members.c.scope == results.c.scope) & (members.c.player == results.c.player)
_NAMED = results.join(members, _SAME_MEMBER)
_DAILY = results.c.day.is_not(None)
_WINS = select(*results.c["player", "at"], _DAILY, *results.c["alone", "guesses", "season"]).where(
    results.c.won, results.c.preset.is_not(None), ~results.c.hinted, ~results.c.past_pair_limit
)
_SEASON = (
    select(seasons.c.number).where(seasons.c.scope == bindparam("season_of")).scalar_subquery()
)
_ADD = results.insert().values(season=func.coalesce(_SEASON, 1))
_HERE = results.c.scope == bindparam("scope")
_WINS_OF = _WINS.where(_HERE, results.c.player.in_(bindparam("players", expanding=True)))
_WINS_OF = _WINS_OF.where(results.c.game != bindparam("without"))
_THAT_DAY = _HERE, results.c.day == bindparam("day")
# "+ 0" keeps the database to this player's rows, and off the indexes of the whole server's.
_SOLVES = text(
    "SELECT DISTINCT solves FROM results "
    "WHERE player = :player AND scope IN (:scope, :daily_scope) AND preset = :preset "
    "AND (scope + 0 = :scope OR day + 0 > 0)"
)
_A_BOARD = select(results.c.game).where(*_THAT_DAY).limit(1)


def not_barred(table: Table) -> ColumnElement[bool]:
    """The SQL condition that the player in a row of this table is not barred in its scope."""
    same = bars.c.scope == table.c.scope, bars.c.player == table.c.player
    return ~select(bars.c.player).where(*same).exists()


_DAY_SCORES = (
    select(results.c.player, members.c.name, results.c.won, results.c.guesses)
    .select_from(_NAMED)
    .where(*_THAT_DAY, not_barred(results))
    .order_by(results.c.game)
)


def add(db: Connection, endings: Sequence[tuple[Game, Sequence[Result]]]) -> None:
    """Put ended games on their players' records. Erased players have none."""
    if rows := [row for ending in endings for row in _results(*ending)]:
        lock_members(db, endings)
        db.execute(_ADD, rows)


def _results(game: Game, outcome: Sequence[Result]) -> list[dict[str, object]]:
    """The rows of `results` for an ended game, one for each player who is not erased."""
    rated = {p.id: p.rating_change for p in game.players if p.rating_change is not None}
    erased = sum(result.erased and result.rank is not None for result in outcome)
    opponents = len(rated) + erased - 1
    # A former player is no company, for they may be the same person.
    people = [result for result in outcome if not result.erased]
    return [
        {
            "game": game.id,
            "player": result.player,
            "scope": game.place.scope,
            "season_of": game.place.scope,  # `_ADD` looks it up
            # A daily board counts for the day on which it was begun.
            "at": game.ended_at if game.day is None else game.started_at,
            "day": game.day,
            "preset": preset_of(game.rules.space),
            "won": result.won,
            "guesses": sum(result.solves),
            "solves": " ".join(map(str, result.solves)),
            "alone": len(people) == 1,
            "hinted": result.hinted,
            "opponents": opponents if result.player in rated else None,
            "rating_change": rated.get(result.player),
            "past_pair_limit": game.past_pair_limit,
        }
        for result in people
    ]


def remove(db: Connection, game: int) -> bool:
    """Take a game off its players' records, and lock their ratings. False if it was on none."""
    gone = db.execute(
        results.delete().filter_by(game=game).returning(*results.c["scope", "player"])
    )
    if rows := gone.all():
        count_again(db, rows[0].scope, [row.player for row in rows])
    return bool(rows)


def count_again(db: Connection, scope: int, players: Collection[int]) -> None:
    """Mark these players' standings as due to be counted again."""
    db.execute(_COUNT_AGAIN, [{"scope": scope, "player": player} for player in sorted(players)])


def count_periods_again(db: Connection, scope: int) -> None:
    """Mark for a recount everyone with a win that is yet to drop out of the week or month."""
    lapsing = members.c.scope == scope, members.c.recount_at > 0
    _lock_in_order(db, *lapsing)
    db.execute(members.update().where(*lapsing).values(recount_at=0))


def _lock_in_order(db: Connection, *which: ColumnElement[bool]) -> None:
    """Lock members in the order that endings use, so that the two cannot deadlock."""
    db.execute(select(members.c.player).where(*which).order_by(members.c.player).with_for_update())


def lock_members(db: Connection, endings: Iterable[tuple[Game, Sequence[Result]]]) -> None:
    """Enrol any who are new, lock their ratings, and have their standings counted again."""
    names: dict[tuple[int, int], str] = {}
    for game, outcome in endings:
        counted = {result.player for result in outcome if result.player > 0}
        names |= {(game.place.scope, p.id): p.name for p in game.players if p.id in counted}
    if names:
        db.execute(_LOCK, _rows(names))


def renamed(db: Connection, names: Names) -> Names:
    """Those of `names` that differ from the name stored for that member."""
    query = select(members.c.scope, members.c.player, members.c.name)
    stored = db.execute(query.where(members.c.player.in_({player for _scope, player in names})))
    return {
        (scope, player): names[scope, player]
        for scope, player, name in stored
        if storable(names.get((scope, player), name)) != name
    }


def rename(db: Connection, names: Names) -> None:
    db.execute(_RENAME, _rows(names))


def _rows(names: Names) -> list[dict[str, int | str]]:
    """The names as rows to store, sorted so that two writers cannot deadlock."""
    return [{"scope": s, "player": p, "name": storable(names[s, p])} for s, p in sorted(names)]


def storable(name: str) -> str:
    return _UNSTORABLE.sub("", name)


def skills(db: Connection, scope: int, players: Sequence[int]) -> dict[int, Skill]:
    query = select(members.c.player, members.c.mu, members.c.sigma).where(
        members.c.scope == scope, members.c.player.in_(players), members.c.mu.is_not(None)
    )
    return {player: Skill(mu, sigma) for player, mu, sigma in db.execute(query)}


def save_skills(db: Connection, scope: int, new: Mapping[int, Skill]) -> None:
    if rows := [{"scope": scope, "id": p, **skill._asdict()} for p, skill in new.items()]:
        db.execute(_RATE, rows)


def clear_skills(db: Connection, scope: int, players: Collection[int] | None = None) -> None:
    """Leave these players without a rating, or else everyone."""
    rated = [members.c.scope == scope, members.c.mu.is_not(None)]
    rated += [] if players is None else [members.c.player.in_(players)]
    _lock_in_order(db, *rated)
    db.execute(members.update().where(*rated).values(mu=None, sigma=None))


def experience(
    db: Connection, scope: int, players: Collection[int], season: int, without: int = 0
) -> dict[int, Experience]:
    """Each player's rated games and opponents in a season, leaving out the game `without`.

    Players with no rated game are left out.
    """
    rated = *_in_season(scope, season, without), results.c.opponents > 0
    own = select(results.c.player, func.count(), func.max(results.c.opponents)).where(*rated)
    rows = db.execute(own.where(results.c.player.in_(players)).group_by(results.c.player))
    found = {player: Experience(*counts) for player, *counts in rows}
    # Only someone who never had enough opponents in one game needs them told apart.
    if unsure := [
        p for p, one in found.items() if one.provisional and one.games >= GAMES_TO_SETTLE
    ]:
        other = results.alias()
        met = select(results.c.player, func.count(other.c.player.distinct()))
        met = met.join(other, (other.c.game == results.c.game) & (other.c.opponents > 0))
        met = met.where(*rated, results.c.player.in_(unsure)).group_by(results.c.player)
        for player, with_themselves in db.execute(met):
            found[player] = found[player]._replace(opponents=with_themselves - 1)
    return found


def season_of(db: Connection, game: int) -> int | None:
    """The season that a game counts in, if it is on anyone's record."""
    season: int | None = db.scalar(select(func.max(results.c.season)).where(results.c.game == game))
    return season


def drop_barred_from(db: Connection, scope: int, season: int) -> None:
    """Take barred players' results out of a closing season, so that no recount brings them in."""
    barred = results.c.player.in_(select(bars.c.player).where(bars.c.scope == scope))
    theirs = barred, results.c.scope == scope, results.c.season == season
    db.execute(results.update().where(*theirs).values(season=0))


def season_totals(db: Connection, scope: int, season: int, without: int) -> dict[int, int]:
    """Each player's sum of rating changes in a season, leaving out the game `without`."""
    totals = select(results.c.player, func.coalesce(func.sum(results.c.rating_change), 0))
    totals = totals.where(*_in_season(scope, season, without))
    return dict(db.execute(totals.group_by(results.c.player)).tuples().all())


def _in_season(scope: int, season: int, without: int) -> tuple[ColumnElement[bool], ...]:
    return results.c.scope == scope, results.c.season == season, results.c.game != without


def wins_of(db: Connection, scope: int, players: Collection[int], without: int = 0) -> list[Win]:
    """These players' wins that may count on a leaderboard, leaving out the game `without`."""
    rows = db.execute(_WINS_OF, {"scope": scope, "players": list(players), "without": without})
    return [Win._make(row) for row in rows]


def wins_between(db: Connection, scope: int, start: float, end: float) -> list[Win]:
    """The wins from `start` until `end`, except those of daily codes and of barred players."""
    then = results.c.scope == scope, results.c.at >= start, results.c.at < end
    return [Win._make(row) for row in db.execute(_WINS.where(*then, ~_DAILY, not_barred(results)))]


def names_of(db: Connection, scope: int, players: Collection[int]) -> dict[int, str]:
    these = members.c.scope == scope, members.c.player.in_(players)
    return {row.player: row.name for row in db.execute(select(members).where(*these))}


def history(db: Connection, scope: int, player: int) -> list[PastResult]:
    """A player's results in a scope, oldest first."""
    query = select(results.c.at, results.c.day, results.c.preset, results.c.won, results.c.solves)
    rows = db.execute(query.where(results.c.player == player, results.c.scope == scope))
    # Sorted here: asked to, SQLite would walk the whole server's results in time order.
    return [
        PastResult(day, preset, won, tuple(map(int, solves.split())))
        for _at, day, preset, won, solves in sorted(rows, key=lambda row: row.at)
    ]


def fewest_guesses(
    db: Connection, scope: int, daily_scope: int, player: int, preset: str
) -> int | None:
    """A player's best solve of a preset: in a scope, or on a daily board of `daily_scope`."""
    which = {"scope": scope, "daily_scope": daily_scope, "player": player, "preset": preset}
    each = (int(guesses) for solves in db.scalars(_SOLVES, which) for guesses in solves.split())
    return min(each, default=None)


def solved_days(db: Connection, scope: int, player: int) -> list[int]:
    """The numbers of the days whose code this player solved, in order."""
    theirs = results.c.player == player, results.c.scope == scope, results.c.won
    # "+ 0" keeps the database from walking the whole server's days instead of this player's rows.
    return sorted(db.scalars(select(results.c.day).where(*theirs, results.c.day + 0 > 0)))


def day_scores(db: Connection, scope: int, day: int) -> list[Tally]:
    """Everyone not barred who finished this day's code; `score` is 1 if they solved it."""
    rows = db.execute(_DAY_SCORES, {"scope": scope, "day": day})
    return [Tally(player, name, int(won), guesses) for player, name, won, guesses in rows]


def a_board_of(db: Connection, scope: int, day: int) -> int | None:
    """The id of any finished board of that day."""
    return db.scalars(_A_BOARD, {"scope": scope, "day": day}).first()


def days_solved_in_a_row(db: Connection, scope: int, last: int) -> int:
    """The server's streak up to the `last` day: solves by anyone not barred, even if erased.

    It reads one result a day, not all of them.
    """
    return int(db.execute(_IN_A_ROW, {"scope": scope, "last": last}).scalar_one())


def winners(db: Connection, game: int) -> list[Person]:
    """Who won a game, going by the records, which lose whoever is erased and what is voided."""
    won = results.c.game == game, results.c.won, not_barred(results)
    query = select(members.c.player, members.c.name).select_from(_NAMED).where(*won)
    return [Person(*row) for row in db.execute(query.order_by(members.c.player))]
