"""The daily code: one secret a day for a server, and one private board for each player."""

from dataclasses import replace
from datetime import tzinfo
from enum import Enum, auto
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.game import Ending, Game, Place
from bot.core.modes import Audience
from bot.core.modes.daily import GRACE, Daily, DailyBoard, daily_rules
from bot.core.modes.starting import first_state
from bot.core.refusal import Refusal
from bot.store import bars, games, records, scopes
from bot.store.daily import erased, posts
from bot.store.games import Key, Stored
from bot.store.records import Tally

from ..base import Request, Service
from ..calendar import today, todays_preset
from ..games.changes import Change, commit
from ..games.finding import Prompt, by_id, own_daily, prompt_for
from ..games.locked import Locked, locking
from ..games.orders import Order, Target
from ..games.play import carry_out, used_by
from ..games.views import View, view
from . import schedule


class DailyDone(Refusal):
    """The caller has had their one attempt at today's code."""


class AttemptErased(Refusal):
    """The caller had today's attempt, and has erased their data since."""

    next_code_at: float


class AlreadyShared(Refusal): ...


class Age(Enum):
    """Which day's board /daily has opened."""

    TODAYS = auto()
    YESTERDAYS = auto()
    REPLACES_UNFINISHED = auto()  # today's, just opened after the last one ran out of time


class Summary(NamedTuple):
    """What a player sees on finishing."""

    streak: int
    scores: list[Tally]
    next_code_at: float | None  # None if a new code is already waiting
    is_reminded: bool | None = None  # in their DM with the bot; None anywhere else


async def play(service: Service, request: Request, guess: Order | None) -> tuple[View, Age]:
    """Open the caller's board and make their guess, if any. Also says which day's it is."""

    def work(db: Connection, now: float) -> tuple[View, Age]:
        request.check_not_barred(db)
        with locking(db, service) as locked:
            game, age = _own_board(locked, service, request, now)
            stored = locked.advance(used_by(game, request, now), now)
            if guess is None:
                return view(stored, Audience.PLAYER, request.person.id), age
            if game.ending:
                raise DailyDone
            return carry_out(request, guess._replace(target=Target(game.id, 0)), locked, now), age

    return await service.write(request, work)


async def prompt(service: Service, request: Request) -> Prompt:
    """The prompt for the board that /daily would show, which may be yesterday's."""
    scope, me = request.daily_player

    def work(db: Connection, now: float) -> Prompt:
        last = games.load(db, Key(games.last_daily(db, scope, me)))
        if last and not service.settled(last.game, now).ending:
            return prompt_for(db, last.game, request)
        return Prompt(daily_rules(todays_preset(db, scope, now)).space)

    return await service.read(work, request)


async def summary(service: Service, request: Request, game_id: int) -> Summary:
    def work(db: Connection, now: float) -> Summary:
        game = by_id(db, request, game_id).game
        scope, number = game.place.scope, game.day or 0
        solved = records.solved_days(db, scope, request.person.id)
        # A failed day ends the streak at once; an unplayed one only when it is over.
        streak = days.streaks([n for n in solved if n <= number], number + 1)[0]
        latest = scopes.latest_day(db, scope)
        current = latest and latest.number == number and now < latest.ends_at
        scores = records.day_scores(db, scope, number)
        found = Summary(streak, scores, latest.ends_at if latest and current else None)
        if not (request.place.is_own_dm and latest and scope == request.person.id):
            return found
        return found._replace(is_reminded=schedule.is_on(posts.load(db, scope), latest.number))

    # The guess is stored by now, so this read is worth waiting for.
    return await service.read(work)


async def mark_shared(service: Service, request: Request, game_id: int, shared: bool) -> DailyBoard:
    """Mark a board as shared before it is posted, so that it is posted once, or undo that."""

    def edit(locked: Locked, now: float) -> DailyBoard:
        game = own_daily(locked.settle(Key(game_id), now).game, request)
        if shared and game.posted:
            raise AlreadyShared
        locked.advance(game := replace(game, posted=shared), now)
        return Daily().board(game, request.person.id)

    return await commit(Change(service, Key(game_id), edit, request))


def before_erasing(db: Connection, board: Game, now: float) -> None:
    """Keep what a server needs of a board that is about to be deleted with its player."""
    scope, player = board.place.scope, board.players[0].id
    if not (board.place.guild and board.day and board.moves):
        return  # the code is the player's own, or they have learnt nothing of it
    if not bars.among(db, [(scope, player)]):
        erased.keep_day(db, scope, board.day, solved=board.ending is Ending.CRACKED)
    if (day := scopes.latest_day(db, scope)) and day.number == board.day and now < day.ends_at:
        erased.keep_attempt(db, scope, day.number, player)


def change_zone(db: Connection, service: Service, place: Place, zone: tzinfo, now: float) -> None:
    """Move the end of a scope's day to a new time zone.

    Call it with the scope locked, before that zone is saved.
    """
    scope = place.scope
    if scopes.latest_day(db, scope) is None:
        return
    # Today is fixed under the old zone first, so the change neither repeats nor skips it.
    day = today(db, service, place, now)
    if day.number == 1 and not (
        games.live_dailies(db, scope, 1)
        or records.a_board_of(db, scope, 1)
        or posts.load(db, scope).day
    ):
        # It was drawn only for the sake of a setting.
        day = days.new_day(1, now, zone, day.secret, day.preset)
    else:
        day = days.in_zone(day, now, zone)
    scopes.save_day(db, scope, day)
    with locking(db, service) as locked:
        for game_id in games.live_dailies(db, scope, day.number):
            if stored := locked.lock_whole(game_id):
                locked.advance(_open_until(stored.game, max(day.ends_at, now + GRACE)), now)


def _open_until(game: Game, deadline: float) -> Game:
    return game if game.ending else replace(game, deadline=deadline)


def _own_board(locked: Locked, service: Service, asked: Request, now: float) -> tuple[Game, Age]:
    """Lock the board that /daily plays: today's, yesterday's if it is still live, or a new one."""
    db, person, place = locked.db, asked.person, asked.place._replace(scope=asked.daily_player[0])
    scopes.lock(db, place.scope)
    day = today(db, service, place, now)
    last_id = games.last_daily(db, place.scope, person.id)
    if last := locked.lock_whole(last_id) if last_id else None:
        if last.game.day == day.number:
            return _open_until(last.game, max(last.game.deadline, now + GRACE)), Age.TODAYS
        last = locked.settle(Key(last_id), now)
        if not last.game.ending:
            return last.game, Age.YESTERDAYS
    if erased.had_attempt(db, place.scope, day.number, person.id):
        raise AttemptErased(day.ends_at)
    game = first_state(
        Daily(), asked.event, place, daily_rules(day.preset), (day.secret,), (person,), now
    )
    game = replace(game, day=day.number, date=day.date, deadline=max(day.ends_at, now + GRACE))
    schedule.note_player(db, place, day, person.id, now)
    lapsed = last and last.game.ending is Ending.TIME_UP
    return locked.put(Stored(game)).game, Age.REPLACES_UNFINISHED if lapsed else Age.TODAYS
