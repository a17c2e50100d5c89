"""Game nights: their announcements, their threads and their starts."""

from contextlib import suppress
from functools import partial

from bot.embeds.kit.language import speaking
from bot.embeds.nights.announcements import announcement_screen, shrunk_screen, thread_name
from bot.service import Service
from bot.service.games.upkeep import Shards
from bot.service.nights import announcing, locks, running
from bot.service.nights.announcing import Announcement

from .. import threads
from ..announcer import Announcer
from ..outbox import MessageGone
from .poster import IN_HAND, Due


class NightPosts:
    """The posts whose subject is a game night. Its race's start is that game's news."""

    def __init__(self, service: Service, announcer: Announcer) -> None:
        self._service, self._announcer, self._outbox = service, announcer, announcer.outbox

    async def due(self, shards: Shards) -> Due:
        chores = await running.chores(self._service, shards, 2 * IN_HAND)
        return {
            self._advance: chores.to_advance,
            partial(locks.make, self._service): chores.to_prepare,
            self._edit: chores.to_edit,
        }

    async def put_off(self, night: int) -> None:
        await running.put_off(self._service, night)

    async def _advance(self, night_id: int) -> None:
        if game := await running.advance(self._service, night_id, self._open_thread):
            self._announcer.wake(game)
        elif due := await announcing.claim(self._service, night_id):
            with speaking(due.language):
                screen = announcement_screen(due)
            nonce = f"{night_id:x}.{due.night.state}"[:25]
            message = await self._outbox.post_as_bot(due.night.place, screen, True, nonce)
            await announcing.mark_posted(self._service, due, message)

    async def _open_thread(self, due: Announcement) -> int | None:
        with speaking(due.language):
            name = thread_name()
        return await threads.open_unasked(self._outbox.client, due.night.place.channel, name)

    async def _edit(self, night_id: int) -> None:
        """Shrink a night's outdated announcements, and bring the latest up to date."""
        if (due := await announcing.to_edit(self._service, night_id)) is None:
            return
        place, messages, deleted = due.night.place, due.messages, False
        with speaking(due.language):
            shrunk, whole = shrunk_screen(due.night), announcement_screen(due)
        for old in messages.outdated:
            with suppress(MessageGone):
                await self._outbox.edit(place, old, shrunk, backlog=True)
        if messages.message and messages.drawn != messages.changes:
            try:
                await self._outbox.edit(place, messages.message, whole, backlog=True)
            except MessageGone:
                deleted = True
        await announcing.mark_edited(self._service, due, deleted)
