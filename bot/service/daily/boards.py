"""The daily code: one secret a day for a server, and one private board for each player."""

from dataclasses import replace
from datetime import tzinfo
from enum import Enum, auto
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core import days
from bot.core.codes import CodeSpace
from bot.core.game import Ending, Game, GameOver, Place
from bot.core.modes import MODES, Audience
from bot.core.modes.daily import GRACE, daily_rules
from bot.core.refusal import Refusal
from bot.store import bars, erased, games, posts, records, scopes
from bot.store.games import Key, Stored
from bot.store.records import Tally

from ..base import Request, Service
from ..calendar import note_player, today, todays_preset
from ..games.changes import Change, advance, commit
from ..games.loading import check_loaded, with_loading
from ..games.play import Order, Target, carry_out, find
from ..games.views import View, view


class DailyDone(Refusal):
    """The one attempt is used."""


class AttemptErased(Refusal):
    """The caller had today's attempt, and has erased their data since."""

    next_code_at: float


class AlreadyShared(Refusal): ...


class Age(Enum):
    TODAYS = auto()
    YESTERDAYS = auto()
    REPLACES_UNFINISHED = auto()  # today's, just opened after the last one ran out of time


class Summary(NamedTuple):
    """What a player sees on finishing."""

    streak: int
    scores: list[Tally]
    next_code_at: float | None  # None if a new code is already waiting


async def board(service: Service, request: Request, guess: Order | None) -> tuple[View, Age]:
    """The caller's board, after their guess if they made one, and which day's it is."""

    def work(db: Connection, now: float) -> tuple[View | Refusal, Age]:
        request.check_not_barred(db)
        stored, age = _own_board(db, service, request, now)
        if guess is None:
            return view(stored, Audience.PLAYER, request.person.id), age
        if stored.game.ending:
            raise DailyDone
        check_loaded(stored.game.rules.space)
        order = guess._replace(target=Target(stored.game.id, 0))
        after, seen = carry_out(request, order, db, stored, now)
        assert isinstance(seen, View | Refusal)
        games.save(db, [(stored, after)])
        return seen, age

    seen, age = await with_loading(request, lambda request: service.write(request, work))
    if isinstance(seen, Refusal):
        raise seen  # only now, since its Guess button needs the board to be stored
    return seen, age


async def codes(service: Service, request: Request) -> CodeSpace:
    """Those of the board that /daily would show, which may be yesterday's."""
    scope = request.daily_scope

    def work(db: Connection, now: float) -> CodeSpace:
        last = games.load(db, Key(games.last_daily(db, scope, request.person.id)))
        if last and not service.settled(last.game, now).ending:
            return last.game.rules.space
        return daily_rules(todays_preset(db, scope, now)).space

    return await service.read(work, request.expires)


async def summary(service: Service, request: Request, game_id: int) -> Summary:
    def work(db: Connection, now: float) -> Summary:
        game = find(db, request, game_id).game
        scope, number = game.place.scope, game.day or 0
        solved = records.solved_days(db, scope, request.person.id)
        # A failed day ends the streak at once; an unplayed one only when it is over.
        streak = days.streaks([n for n in solved if n <= number], number + 1)[0]
        latest = scopes.latest_day(db, scope)
        current = latest and latest.number == number and now < latest.ends_at
        scores = records.day_scores(db, scope, number)
        return Summary(streak, scores, latest.ends_at if latest and current else None)

    # The guess is stored by now, so this read is worth waiting for.
    return await service.read(work)


async def mark_shared(service: Service, request: Request, game_id: int, shared: bool) -> View:
    """Stored before it is posted, and undone if that fails, so that it is posted once."""

    def edit(_db: Connection, stored: Stored, _now: float) -> tuple[Stored, View]:
        game = stored.game
        if game.owner != request.person.id:
            raise GameOver
        if shared and game.extra.get("posted"):
            raise AlreadyShared
        stored = stored._replace(game=replace(game, extra={**game.extra, "posted": shared}))
        return stored, view(stored, Audience.PLAYER, request.person.id)

    return await commit(Change(service, Key(game_id), edit, request._replace(expires=None)))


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
    """Call with the scope locked, before its new zone is saved."""
    scope = place.scope
    if scopes.latest_day(db, scope) is None:
        return
    # Today is fixed under the old zone first, so the change neither repeats nor skips it.
    day = today(db, service, place, now)
    if day.number == 1 and not (
        games.live_dailies(db, scope, 1) or records.a_board_of(db, scope, 1)
    ):
        # It was drawn only for the sake of a setting.
        day = days.new_day(1, now, zone, day.secret, day.preset)
    else:
        day = days.in_zone(day, now, zone)
    scopes.save_day(db, scope, day)
    if (post := posts.load(db, scope)).due_at:
        posts.save(db, scope, post._replace(due_at=min(post.due_at, day.ends_at)))
    for game_id in games.live_dailies(db, scope, day.number):
        if stored := games.lock_one(db, game_id):
            _close_at(db, stored, max(day.ends_at, now + GRACE))


def _close_at(db: Connection, stored: Stored, deadline: float) -> Stored:
    if stored.game.ending or deadline == stored.game.deadline:
        return stored
    after = stored._replace(game=replace(stored.game, deadline=deadline))
    games.save(db, [(stored, after)])
    return after


def _own_board(db: Connection, service: Service, asked: Request, now: float) -> tuple[Stored, Age]:
    person, place = asked.person, asked.place._replace(scope=asked.daily_scope)
    scopes.lock(db, place.scope)
    day = today(db, service, place, now)
    last_id = games.last_daily(db, place.scope, person.id)
    if last := games.lock_one(db, last_id) if last_id else None:
        if last.game.day == day.number:
            return _close_at(db, last, max(last.game.deadline, now + GRACE)), Age.TODAYS
        before, last = last, advance(db, last, service.settled(last.game, now), now)
        games.save(db, [(before, last)])
        if not last.game.ending:
            return last, Age.YESTERDAYS
    if erased.had_attempt(db, place.scope, day.number, person.id):
        raise AttemptErased(day.ends_at)
    rules = daily_rules(day.preset)
    game = MODES[rules.mode].start(asked.event, place, rules, (day.secret,), (person,), now)
    deadline, extra = max(day.ends_at, now + GRACE), {"date": day.date.isoformat()}
    game = replace(game, day=day.number, deadline=deadline, extra=extra)
    note_player(db, place, day, person.id)
    games.save(db, [(None, Stored(game))])
    lapsed = last and last.game.ending is Ending.TIME_UP
    return Stored(game), Age.REPLACES_UNFINISHED if lapsed else Age.TODAYS
