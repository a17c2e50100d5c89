"""How a stored game changes: lock it, claim the event, apply the rules, save, commit.

Changes that wait together take those steps together, so they share one commit.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from bot.core.game import GameOver, NeedsEveryone
from bot.core.refusal import Refusal
from bot.store import bars, events, games
from bot.store.engine.database import TryAlone
from bot.store.games import Damaged, Key

from ..base import Barred, Request, SeenBefore, Service, Unavailable
from .locked import Locked, locking

log = logging.getLogger(__name__)
T = TypeVar("T")

PUT_OFF = 10 * 60

JUST_ENDED = 5 * 60
"""Seconds after an ending in which a command may still be meant for that game."""

Edit = Callable[[Locked, float], T]
"""A function that changes the locked games, and returns a result or raises a Refusal."""


class _Rehearsed(Exception):
    """Raised to undo a transaction that went well."""


class Change(NamedTuple, Generic[T]):
    """An `edit` that waits to be made, with the game that is to be locked for it."""

    service: Service
    key: Key
    edit: Edit[T]
    request: Request | None = None  # whose event must count only once
    with_daily: bool = False  # lock the caller's daily board too, if they have one in play
    wait: bool = True  # for a game that is locked elsewhere; if not, its result is None
    is_play: bool = True  # and so not for someone who is barred


async def commit(change: Change[T]) -> T:
    """Make a change, and return its result or raise its Refusal once it is on disk."""
    request, database = change.request, change.service.database
    try:
        result: T = await database.submit(apply_group, change, request.begin() if request else None)
    except Refusal:
        if request:
            request.claimed = True
        raise
    except Exception as error:
        if request and not isinstance(error, Unavailable | SeenBefore):
            with suppress(Unavailable):
                await _set_aside_if_stuck(change.service, change.key)
        raise
    if request:
        request.claimed = True
    return result


async def chore(service: Service, game_id: int, edit: Edit[T], wait: bool = True) -> T | None:
    """Commit a change that no player asked for.

    It returns None if the game is gone or locked elsewhere, or if the edit fails.
    """
    try:
        return await commit(Change(service, Key(game_id), edit, wait=wait))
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
    """Set a game aside and raise Damaged, if not even its deadline could end it.

    It would hold its channel for good. Any other is kept: one failed move is no reason to lose it.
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
    """Let time run until the game ends and save it, to see that this works. Then undo it."""
    with locking(db, service) as locked:
        if stored := locked.lock_whole(game_id):
            now = service.clock()
            for _round_or_break in range(2 * stored.game.rules.rounds + 1):
                now = max(now, locked.settle(Key(game_id), now).game.deadline) + 1
    raise _Rehearsed


def apply_group(db: Connection, changes: list[Change[Any]]) -> list[Any]:
    """Lock the games of all these changes, make each one, and save. Returns their results."""
    service = changes[0].service
    locked = Locked(db, service, {c.request.person.id for c in changes if c.request})
    players = {c.request.daily_player for c in changes if c.request and c.with_daily}
    locked.dailies = games.dailies_in_play(db, players, service.clock() - JUST_ENDED)
    needs = [_keys(change, locked) for change in changes]
    # A group passes over a game that is locked elsewhere, rather than keep the rest waiting.
    found = locked.lock(set().union(*needs), wait=len(changes) == 1 and changes[0].wait)
    busy = [not keys.isdisjoint(found.busy) for keys in needs]
    requests = [c.request for c, held in zip(changes, busy, strict=True) if c.request and not held]
    # An event counts once, so only one that no process has claimed yet is fresh.
    ours = {r.event for r in requests if r.claimed}  # but ours may make a second change
    fresh = ours | events.claim(db, {r.event for r in requests} - ours)
    barred = bars.among(db, {r.member for r in requests if r.place.scope not in found.without_bars})
    results: list[Any] = []
    for change, held in zip(changes, busy, strict=True):
        request = change.request
        if held:
            results.append(TryAlone() if change.wait else None)
        elif request and request.event not in fresh:
            results.append(SeenBefore())
        elif request and change.is_play and request.member in barred:
            results.append(Barred())
        else:
            fresh.discard(request.event if request else 0)
            results.append(_make(change, locked))
    locked.save()
    return results


def _keys(change: Change[Any], locked: Locked) -> set[Key]:
    """The games that a change needs."""
    daily = change.with_daily and change.request and locked.dailies.get(change.request.daily_player)
    return {change.key, Key(daily)} if daily else {change.key}


def _make(change: Change[T], locked: Locked) -> T | Refusal:
    """Make one change to the games in hand, and return its result or its refusal."""
    before = dict(locked.games)
    try:
        return change.edit(locked, change.service.clock())
    except Refusal as refusal:
        return refusal
    except NeedsEveryone as need:
        # Undo what this change has done to the race, and make it again with every racer loaded.
        locked.put(before[need.game])
        locked.lock_whole(need.game)
        return _make(change, locked)
