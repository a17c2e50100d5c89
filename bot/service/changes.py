"""How a stored game changes: lock it, claim the event, apply the rules, save, commit.

Changes that wait together take those steps together, so they share one commit.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from bot.core.game import Game, GameOver
from bot.core.refusal import Refusal
from bot.core.standings import results
from bot.store import events, games, records
from bot.store.database import TryAlone
from bot.store.games import Damaged, Key, Stored

from .base import Request, SeenBefore, Service
from .ratings import with_new_ratings

T = TypeVar("T")

Edit = Callable[[Connection, Stored, float], tuple[Stored, T | Refusal]]
"""Given the game and the time, returns the game to store and the answer for its caller.

It raises a Refusal to store nothing of its own, or returns one to store and refuse.
"""


class NoGame(Refusal):
    pass


class Change(NamedTuple, Generic[T]):
    service: Service
    key: Key
    edit: Edit[T]
    request: Request | None = None  # whose event must count only once
    settle: bool = True  # first apply what time has done
    start: Callable[[Connection, float], tuple[Stored, T]] | None = None  # if no game is live


async def make(change: Change[T]) -> T:
    """Returns, or raises the Refusal, once the change is on disk."""
    request, database = change.request, change.service.database
    try:
        answer: T = await database.submit(apply_group, change, request.expires if request else None)
    except Refusal:
        if request:
            request.claimed.set()
        raise
    if request:
        request.claimed.set()
    return answer


async def chore(service: Service, game_id: int, edit: Edit[T], settle: bool = True) -> T | None:
    """A change that no player asked for. None if the game is deleted or damaged."""
    with suppress(GameOver, Damaged):
        return await make(Change(service, Key(game_id), edit, settle=settle))
    return None


def apply_group(db: Connection, changes: list[Change[Any]]) -> list[Any]:
    # A group passes over a game that is locked elsewhere, rather than keep the rest waiting.
    locked = games.lock(db, {change.key for change in changes}, wait=len(changes) == 1)
    requests = [c.request for c in changes if c.request and c.key not in locked.busy]
    fresh = events.claim(db, {request.event for request in requests})
    current = dict(locked.games)
    answers: list[Any] = []
    for change in changes:
        if change.key in locked.busy:
            answers.append(TryAlone())
        elif change.request and change.request.event not in fresh:
            answers.append(SeenBefore())
        else:
            fresh.discard(change.request.event if change.request else None)
            answers.append(_apply(db, change, current, locked.damaged.get(change.key)))
    pairs = [(locked.games.get(game_id), stored) for game_id, stored in current.items()]
    save(db, [(before, after) for before, after in pairs if after is not before])
    return answers


def _apply(
    db: Connection, change: Change[T], current: dict[int, Stored], damaged: Damaged | None
) -> T | Refusal:
    """Make one change to the `current` games, and return its answer."""
    key, now = change.key, change.service.clock()
    stored = current.get(key.id) if key.id else _live_in(key.channel, current.values())
    if stored and change.settle:
        game = change.service.settled(stored.game, now)
        stored = current[game.id] = advance(db, stored, game, news_at=now)
    answer: T | Refusal
    try:
        if change.start and (stored is None or stored.game.ending):
            stored, answer = change.start(db, now)
        elif stored:
            stored, answer = change.edit(db, stored, now)
        else:
            return damaged or (GameOver() if key.id else NoGame())
    except Refusal as refusal:
        return refusal
    current[stored.game.id] = stored
    return answer


def _live_in(channel: int | None, candidates: Iterable[Stored]) -> Stored | None:
    here = (stored for stored in candidates if stored.game.place.channel == channel)
    return next((stored for stored in here if not (stored.game.ending or stored.game.owner)), None)


def advance(db: Connection, before: Stored, game: Game, news_at: float) -> Stored:
    """A locked game's next state, which must then be saved: an ending moves ratings at once."""
    if game is before.game:
        return before
    if game.ending and not before.game.ending:
        game = with_new_ratings(db, game)
    is_news = game.stage != before.game.stage and not game.owner
    return Stored(game, before.message, news_at if is_news else before.news_at, before.language)


def save(db: Connection, changed: list[tuple[Stored | None, Stored]]) -> None:
    """An ending and its results are one write."""
    games.save(db, changed)
    ended = [a.game for b, a in changed if a.game.ending and not (b and b.game.ending)]
    if ended:
        records.add(db, [(game, results(game)) for game in ended])
