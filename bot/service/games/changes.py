"""How a stored game changes: lock it, claim the event, apply the rules, save, commit.

Changes that wait together take those steps together, so they share one commit.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from bot.core.game import Game, GameOver, NeedsEveryone
from bot.core.refusal import Refusal
from bot.store import bars, events, games
from bot.store.engine.database import TryAlone
from bot.store.games import Damaged, Found, Key, Lock, Stored

from ..base import Barred, Request, SeenBefore, Service, Unavailable
from ..ratings import judged

log = logging.getLogger(__name__)
T = TypeVar("T")

PUT_OFF = 10 * 60

Edit = Callable[[Connection, Stored, float], tuple[Stored, T | Refusal]]
"""Given the game and the time, returns the game to store and the answer for its caller.

It raises a Refusal to store nothing of its own, or returns one to store and refuse.
"""


class NoGame(Refusal): ...


class _Rehearsed(Exception):
    """Raised to undo a transaction that went well."""


class Change(NamedTuple, Generic[T]):
    service: Service
    key: Key
    edit: Edit[T]
    request: Request | None = None  # whose event must count only once
    settle: bool = True  # first apply what time has done
    wait: bool = True  # for a game that is locked elsewhere; if not, its answer is None
    start: Callable[[Connection, float], tuple[Stored, T]] | None = None  # if no game is live
    is_play: bool = True  # and so not for someone who is barred


async def commit(change: Change[T]) -> T:
    """Returns, or raises the Refusal, once the change is on disk."""
    request, database = change.request, change.service.database
    expires, claimed = (request.expires, request.claimed) if request else (None, asyncio.Event())
    try:
        answer: T = await database.submit(apply_group, change, expires)
    except Refusal:
        claimed.set()
        raise
    except Exception as error:
        if request and not isinstance(error, Unavailable | SeenBefore):
            with suppress(Unavailable):
                await _set_aside_if_stuck(change.service, change.key)
        raise
    claimed.set()
    return answer


async def chore(
    service: Service, game_id: int, edit: Edit[T], settle: bool = True, wait: bool = True
) -> T | None:
    """A change that no player asked for. None if the game is gone, passed over or at fault."""
    try:
        return await commit(Change(service, Key(game_id), edit, settle=settle, wait=wait))
    except (GameOver, Damaged):
        return None
    except Unavailable:
        raise
    except Exception:
        log.exception("Could not look after game %d", game_id)
        # The sweeper would otherwise meet the same fault every second.
        now = service.clock()
        await service.database.write(lambda db: games.put_off(db, game_id, now, now + PUT_OFF))
        return None


async def _set_aside_if_stuck(service: Service, key: Key) -> None:
    """Raise Damaged if not even time could end the game, which would then hold its channel.

    Any other game is kept: one move that fails is no reason to lose it.
    """
    live = await service.read(lambda db, _: games.load(db, key))
    if live is None or live.game.ending:
        return
    try:
        await service.database.write(partial(_rehearse_ending, service, live.game.id))
    except (_Rehearsed, Unavailable):
        return
    except Exception as error:
        damaged = Damaged(live.game.id)
        damaged.__cause__ = error
        await service.database.write(partial(games.set_aside, damaged=damaged))
        raise damaged from error


def _rehearse_ending(service: Service, game_id: int, db: Connection) -> None:
    if before := games.lock_one(db, game_id):
        after, now = before, service.clock()
        for _round_or_break in range(2 * before.game.rules.rounds + 1):
            after = advance(db, after, service.settled(after.game, now), now)
            now = max(now, after.game.deadline) + 1
        games.save(db, [(before, after)])
    raise _Rehearsed


def apply_group(db: Connection, changes: list[Change[Any]]) -> list[Any]:
    keys, people = {c.key for c in changes}, {c.request.person.id for c in changes if c.request}
    # A group passes over a game that is locked elsewhere, rather than keep the rest waiting.
    lock: Lock = "or wait" if len(changes) == 1 and changes[0].wait else "or skip"
    found = games.fetch(db, keys, people, everyone=False, lock=lock)
    requests = [c.request for c in changes if c.request and c.key not in found.busy]
    ours = {r.event for r in requests if r.claimed.is_set()}  # back for a second change
    fresh, saved = ours | events.claim(db, {r.event for r in requests} - ours), dict(found.games)
    barred = bars.among(db, {r.member for r in requests if r.place.scope not in found.without_bars})
    answers: list[Any] = []
    for change in changes:
        if change.key in found.busy:
            answers.append(TryAlone() if change.wait else None)
        elif change.request and change.request.event not in fresh:
            answers.append(SeenBefore())
        elif change.request and change.is_play and change.request.member in barred:
            answers.append(Barred())
        else:
            fresh.discard(change.request.event if change.request else None)
            try:
                answers.append(_apply(db, change, found))
            except NeedsEveryone as need:
                # Save what the group has done to this race so far, and load it again whole.
                games.save(db, [(saved.pop(need.game), found.games.pop(need.game))])
                whole = games.fetch(db, [Key(need.game)], people, everyone=True, lock="or wait")
                saved |= whole.games
                found.games.update(whole.games)
                found.damaged.update(whole.damaged)
                answers.append(_apply(db, change, found))
    pairs = [(saved.get(game_id), stored) for game_id, stored in found.games.items()]
    games.save(db, [(before, after) for before, after in pairs if after is not before])
    return answers


def _apply(db: Connection, change: Change[T], found: Found) -> T | Refusal:
    """Make one change to the games in hand, and return its answer."""
    key, now, current = change.key, change.service.clock(), found.games
    stored = current.get(key.id or found.live_in.get(key.channel, 0))
    if stored and stored.game.ending and not key.id:
        stored = None  # an earlier change of this group has freed the channel
    if stored and change.settle:
        game = change.service.settled(stored.game, now)
        stored = current[game.id] = advance(db, stored, game, news_at=now)
    answer: T | Refusal
    try:
        if change.start and (stored is None or stored.game.ending):
            stored, answer = change.start(db, now)
            found.live_in[key.channel] = stored.game.id
        elif stored:
            stored, answer = change.edit(db, stored, now)
        else:
            return found.damaged.get(key) or (GameOver() if key.id else NoGame())
    except Refusal as refusal:
        return refusal
    current[stored.game.id] = stored
    return answer


def advance(db: Connection, before: Stored, game: Game, news_at: float) -> Stored:
    """A locked game's next state, which must then be saved: an ending moves ratings at once."""
    if game is before.game:
        return before
    if game.ending and not before.game.ending:
        game = judged(db, game)
    is_news = game.stage != before.game.stage and not game.owner
    return Stored(game, before.message, news_at if is_news else before.news_at, before.language)
