"""Mend a database that holds times from the future, as a host's wrong clock could leave it.

What was ended or deleted too early, and has been announced, stays so.
"""

import logging
from dataclasses import replace
from datetime import UTC, timedelta, timezone, tzinfo
from functools import partial

from sqlalchemy import Connection

from bot.core import days
from bot.core.codes import DEFAULT_PRESET, preset_of
from bot.core.days import Day
from bot.core.game import Ending, Game, Phase
from bot.core.modes.daily import GRACE, DailyGame
from bot.core.modes.open import IDLE_LIFE
from bot.core.modes.racing.state import RaceGame
from bot.store import future, games, records, scopes
from bot.store.daily import posts
from bot.store.events import made_at
from bot.store.games import Key

from ..base import Service, Unavailable
from ..daily import schedule
from ..games.locked import Locked, locking
from ..zones.lookup import zone_of

log = logging.getLogger(__name__)

_SLACK = 30 * 60  # more than any short timer, so that nothing true is taken for a fault
_FIRST_ZONE = timezone(timedelta(hours=14))  # no server's date is later than its date


async def at_start(service: Service) -> None:
    """Move every stored time that is in the future back to the present.

    If that fails the bot still plays, and its next start tries again.
    """
    try:
        await _bring_back(service)
    except Unavailable:
        pass  # the store reports that
    except Exception:
        log.exception("Could not look for times in the future")


async def _bring_back(service: Service) -> None:
    database, now = service.database, service.clock()
    in_utc, anywhere = (days.date_of(now + _SLACK, zone) for zone in (UTC, _FIRST_ZONE))
    frozen = await database.read_slowly(lambda db: future.days_after(db, in_utc, anywhere))
    if frozen:
        log.warning("Mending %d daily codes that a wrong clock dated in the future", len(frozen))
    for scope, day in frozen.items():
        await database.write(partial(_thaw_daily, service, scope, day, now))
    stuck = await database.read_slowly(partial(_games_in_the_future, now))
    if stuck:
        log.warning("Mending %d games that a wrong clock dated in the future", len(stuck))
    for game_id in stuck:
        await database.write(partial(_bring_game_back, service, game_id, now))
    await database.write(lambda db: future.bring_back(db, now + _SLACK, now))


def _games_in_the_future(now: float, db: Connection) -> list[int]:
    live = future.games_due_after(db, now + IDLE_LIFE + _SLACK)
    return [*live, *future.games_ended_after(db, now + _SLACK)]


def _thaw_daily(service: Service, scope: int, frozen: Day, now: float, db: Connection) -> None:
    """Make a day of the future follow the last one that was played, so that streaks go on."""
    scopes.lock(db, scope)
    if scopes.latest_day(db, scope) != frozen:
        return  # another process has mended it
    settings = scopes.load_settings(db, scope)
    last_played = future.last_day_before(db, scope, frozen.number)
    day = _true_day(db, scope, frozen, last_played, zone_of(settings), now)
    scopes.save_day(db, scope, day)
    with locking(db, service) as locked:
        for game_id in future.boards_of(db, scope, frozen.number):
            _move_board(locked, game_id, day, now)
    future.renumber(db, scope, frozen.number, day.number)
    with locking(db, service) as locked:
        for game_id in future.boards_of(db, scope, last_played):
            _reopen_if_cut_short(locked, game_id, now)
    if (post := posts.load(db, scope)).channel:
        post = post._replace(day=day.number, played=day.number, due_at=None, draft=None)
        posts.save(db, scope, schedule.planned(db, scope, post, day, now, owed=False))


def _true_day(
    db: Connection, scope: int, frozen: Day, last_played: int, zone: tzinfo, now: float
) -> Day:
    """The frozen day with its true number or, if nobody has seen its code, the day before it."""
    number, secret, preset = last_played + 1, frozen.secret, frozen.preset
    boards = future.boards_of(db, scope, frozen.number)
    if not boards:
        boards = future.boards_of(db, scope, last_played)
        if boards and (
            one := games.fetch(db, [Key(min(boards))], (), True, None).games.get(min(boards))
        ):
            number, secret = last_played, one.game.secrets[0]
            preset = preset_of(one.game.rules.space)
    # A code that was played on an earlier date is yesterday's, so that today gets a new one.
    last_night = days.day_start(now, zone, 0) - 1
    is_old = any(opened_at <= last_night for opened_at in boards.values())
    preset = None if preset == DEFAULT_PRESET else preset
    return days.new_day(number, last_night if is_old else now, zone, secret, preset)


def _move_board(locked: Locked, game_id: int, day: Day, now: float) -> None:
    """Give a daily board of the future its true day."""
    if (before := locked.lock_whole(game_id)) and isinstance(game := before.game, DailyGame):
        game = replace(game, day=day.number, date=day.date, deadline=max(day.ends_at, now + GRACE))
        locked.put(before._replace(game=_begun_in_the_past(game, now)))
        future.redate_results(locked.db, game_id, made_at(game_id))


def _reopen_if_cut_short(locked: Locked, game_id: int, now: float) -> None:
    """Undo the ending of a daily board whose time has not really run out."""
    before = locked.lock_whole(game_id)
    if before and before.game.ending is Ending.TIME_UP and before.game.deadline > now:
        records.remove(locked.db, game_id)
        game = replace(before.game, phase=Phase.PLAYING, ending=None, ended_at=None)
        locked.put(before._replace(game=game))


def _bring_game_back(service: Service, game_id: int, now: float, db: Connection) -> None:
    with locking(db, service) as locked:
        if (before := locked.lock_whole(game_id)) is None:
            return
        game = locked.put(before._replace(game=_in_the_present(before.game, now))).game
    if game.ended_at and (players := [player.id for player in game.players if player.id > 0]):
        future.redate_results(db, game_id, game.started_at if game.day else game.ended_at)
        records.count_again(db, game.place.scope, players)


def _in_the_present(game: Game, now: float) -> Game:
    """A game with no time in the future but its deadline, which runs afresh."""
    game = _begun_in_the_past(game, now)
    if game.ending:  # dated by its start, so that it does not hide the channel's later games
        return replace(game, ended_at=game.round_started_at)
    if isinstance(game, RaceGame):
        game = replace(game, last_call=None)
    deadline = now + (60 * game.rules.minutes if game.rules.minutes else IDLE_LIFE)
    return replace(
        game,
        deadline=deadline,
        closes_at=game.closes_at and min(game.closes_at, deadline),
        players=tuple(player._replace(since=min(player.since, now)) for player in game.players),
    )


def _begun_in_the_past(game: Game, now: float) -> Game:
    started_at = min(game.started_at, made_at(game.id))
    round_started_at = game.round_started_at if game.round_started_at <= now else started_at
    longest = now - started_at
    moves = tuple(move._replace(seconds=min(max(move.seconds, 0), longest)) for move in game.moves)
    return replace(game, started_at=started_at, round_started_at=round_started_at, moves=moves)
