"""A night's announcement: what it says, and when the channel is owed a new one or an edit.

That is stored with each change and cleared only once it is done, so a crash delays a message
but cannot lose it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.game import Person
from bot.core.night import Night
from bot.store import bars, records, scopes
from bot.store.server import nights
from bot.store.server.nights import Messages, StoredNight

from ..base import Service
from ..daily.post import AFTER_A_REFUSAL, TRY_AGAIN_AFTER

EDIT_GAP = 3  # seconds, since Discord allows few edits of a message that is over an hour old


class Announcement(NamedTuple):
    """A night with all that it takes to draw it."""

    night: Night
    coming: Sequence[Person] = ()
    champions: Sequence[Person] = ()
    language: str = "en-US"
    messages: Messages = Messages()


def announcement(db: Connection, stored: StoredNight) -> Announcement:
    night, messages = stored
    game = night.weekly and night.weekly.champion_game
    language = scopes.load_settings(db, night.place.scope).language or night.place.locale
    if night.host and bars.among(db, [(night.place.scope, night.host.id)]):
        night = night._replace(host=None)
    champions = records.winners(db, game) if game else ()
    return Announcement(night, nights.coming(db, night.id), champions, language, messages)


def with_edit(messages: Messages, now: float) -> Messages:
    """Owe the channel an edit of the announcement. Changes that come together share one."""
    soonest = max(now, messages.edited_at + EDIT_GAP)
    return messages._replace(changes=messages.changes + 1, edit_at=soonest)


def with_post(messages: Messages, now: float) -> Messages:
    """Owe the channel a new announcement, which is the only way to be seen or to notify."""
    return messages._replace(changes=messages.changes + 1, post_at=now, tried=False)


def without_announcement(messages: Messages, now: float) -> Messages:
    """Have the announcement shrink, because something below it takes its place."""
    if messages.message is None:
        return messages
    outdated = (*messages.outdated, messages.message)
    return messages._replace(message=None, outdated=outdated, edit_at=now)


async def claim(service: Service, night_id: int) -> Announcement | None:
    """Reserve the posting of a new announcement for a while, or return None if none is due."""

    def work(db: Connection) -> Announcement | None:
        stored, now = nights.load(db, night_id, lock=True), service.clock()
        if stored is None or stored.messages.post_at is None or now < stored.messages.post_at:
            return None
        claimed = stored.messages._replace(post_at=now + TRY_AGAIN_AFTER, tried=True)
        nights.save(db, StoredNight(stored.night, claimed))
        return announcement(db, stored)

    return await service.database.write(work)


async def mark_posted(service: Service, sent: Announcement, message: int | None) -> None:
    """Record a new announcement or, with None, that Discord refused it, so that it stays owed."""

    def edit(night: Night, messages: Messages, now: float) -> Messages:
        if night.state is not sent.night.state:  # it was out of date when it arrived
            outdated = (*messages.outdated, message) if message else messages.outdated
            return messages._replace(outdated=outdated, edit_at=now)
        if message is None:
            # Where the bot may no longer post, it may still edit.
            return _with_timer(messages._replace(post_at=now + AFTER_A_REFUSAL), now)
        if message != messages.message:
            messages = without_announcement(messages, now)._replace(message=message)
            # A repeat is answered with the first message, which may show less than `sent`.
            messages = messages._replace(drawn=0 if sent.messages.tried else sent.messages.changes)
        return _with_timer(messages._replace(post_at=None), now)

    await _change(service, sent.night.id, edit)


async def to_edit(service: Service, night_id: int) -> Announcement | None:
    """A night as its messages should show it now, or None if it has been deleted."""

    def work(db: Connection) -> Announcement | None:
        stored = nights.load(db, night_id)
        return announcement(db, stored) if stored else None

    return await service.database.read(work)


async def mark_edited(service: Service, shown: Announcement, deleted: bool) -> None:
    """Record that the messages show this. If the night has changed since, they are edited again."""
    done = shown.messages

    def edit(_night: Night, messages: Messages, now: float) -> Messages:
        outdated = tuple(one for one in messages.outdated if one not in done.outdated)
        if done.message == messages.message:
            messages = messages._replace(message=None if deleted else done.message)
            messages = messages._replace(drawn=done.changes)
        elif done.message and done.message not in outdated:
            outdated += (done.message,)  # this edit may have landed after another process shrank it
        return _with_timer(messages._replace(outdated=outdated, edited_at=now), now)

    await _change(service, shown.night.id, edit)


async def mark_edit_refused(service: Service, night_id: int) -> None:
    """Leave a night's edits owed, for when the bot may be allowed to make them."""

    def edit(_night: Night, messages: Messages, now: float) -> Messages:
        return messages._replace(edit_at=now + AFTER_A_REFUSAL)

    await _change(service, night_id, edit)


def _with_timer(messages: Messages, now: float) -> Messages:
    """Set when the next edit is due, if one is owed."""
    is_owed = messages.outdated or (messages.message and messages.drawn != messages.changes)
    return messages._replace(edit_at=max(now, messages.edited_at + EDIT_GAP) if is_owed else None)


async def _change(
    service: Service, night_id: int, edit: Callable[[Night, Messages, float], Messages]
) -> None:
    def work(db: Connection) -> None:
        if stored := nights.load(db, night_id, lock=True):
            nights.save(db, stored._replace(messages=edit(*stored, service.clock())))

    await service.database.write(work)
