"""Statistics and leaderboards."""

from functools import partial
from typing import cast

from bot.core.game import Person
from bot.service import records
from bot.service.records import Kind, Period

from ..call import Call
from ..custom_id import CustomId
from ..screens.records import KINDS, PERIODS, leaderboard_screen, stats_screen
from ..screens.refusals import UnknownControl
from .showing import publish


async def stats(call: Call, person: Person | None) -> None:
    person = person or call.request.person
    found = await records.stats(call.service, call.request, person.id)
    await publish(call, lambda: stats_screen(person.name, found))


async def leaderboard(call: Call, kind: Kind, period: Period, page: int | None = None) -> None:
    """Public at first. Other pages are private, so that one reader cannot turn another's."""
    me = call.request.person
    ranking = await records.leaderboard(call.service, call.request, kind, period)
    draw = partial(leaderboard_screen, ranking, kind, period, page or 0, me.id, me.name)
    await (publish(call, draw) if page is None else call.update(draw()))


async def leaderboard_page(call: Call, id: CustomId) -> None:
    kind, period, *_page = [*id.detail.split("."), ""]
    if kind not in KINDS or period not in PERIODS:
        raise UnknownControl
    await leaderboard(call, cast(Kind, kind), cast(Period, period), id.page)
