"""The screens of game nights, at their largest."""

from collections.abc import Iterator
from datetime import UTC
from itertools import product

from bot.core.game import Person, Place
from bot.core.night import EMPTY_NIGHTS_ALLOWED, Night, NightState, Weekly
from bot.core.rules import Options
from bot.embeds.kit.screen import Screen
from bot.embeds.nights import announcements, replies, when
from bot.service.nights import hosting
from bot.service.nights.announcing import Announcement
from bot.service.nights.when import BadWhen, Flaw
from bot.store.server.nights import Messages

from .server_samples import ID, NAME, NOW

CROWD = [Person(ID - n, NAME) for n in range(hosting.MOST_COMING)]
ONCE = Night(ID, Place(ID, ID, ID), None, Options("race", "classic", rounds=1), NOW)
WEEKLY = ONCE._replace(
    host=CROWD[0], options=Options("puzzle", "super", rounds=7), role=ID, weekly=Weekly(NOW)
)
REFUSALS = [
    *map(BadWhen, Flaw),
    hosting.CannotCallRole(ID),
    *map(hosting.NotWaiting, (None, ONCE._replace(state=NightState.PLAYING))),
]


def public() -> Iterator[Screen]:
    lapsed = WEEKLY._replace(weekly=Weekly(NOW, empty_nights=EMPTY_NIGHTS_ALLOWED))
    lapsing = NightState.PLAYED, NightState.CROWDED_OUT, NightState.TOO_LONG
    for night, state in *product((ONCE, WEEKLY), NightState), *product([lapsed], lapsing):
        people = CROWD if night.weekly else []
        shown = Announcement(night._replace(state=state), people, people)
        yield announcements.announcement_screen(shown)
        yield announcements.shrunk_screen(shown.night)
    yield announcements.shrunk_screen(ONCE._replace(thread=ID))


def screens() -> Iterator[Screen]:
    yield from public()
    yield from (Screen(when.reading(NOW + 60 * ahead, NOW, UTC)) for ahead in (0, 59, 1439, 43199))
    crowded = Announcement(WEEKLY, CROWD, CROWD, messages=Messages(tried=True))
    under_way = Announcement(WEEKLY._replace(state=NightState.PLAYING))
    listed = [crowded._replace(night=WEEKLY._replace(id=ID - n)) for n in range(4)]
    yield replies.list_screen([*listed, under_way], [one.night.id for one in listed])
    yield from (replies.list_screen([], []), replies.card_screen(crowded))
    yield from (replies.sign_up_screen(crowded, one) for one in (1, CROWD[0].id, CROWD[-1].id))
    yield from (replies.planned_screen(hosting.Planned(WEEKLY, True)), replies.started_screen(ONCE))
    yield from (replies.start_question(ONCE), *map(replies.cancel_question, (ONCE, WEEKLY)))
    yield replies.cancelled_screen(WEEKLY._replace(state=NightState.CANCELLED))
