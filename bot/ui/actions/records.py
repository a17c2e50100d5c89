"""Statistics, leaderboards, settings, privacy and help."""

from functools import partial
from typing import cast

from bot.core.game import Person
from bot.service import preferences, privacy, standings
from bot.service.preferences import ScopeSettings
from bot.service.standings import Kind, Period

from ..call import Call
from ..custom_id import CustomId
from ..screens import account
from ..screens.help import help_screen
from ..screens.refusals import UnknownControl
from ..screens.standings import KINDS, PERIODS, leaderboard_screen, stats_screen
from .showing import publish


async def stats(call: Call, person: Person | None) -> None:
    person = person or call.request.person
    found = await standings.stats(call.service, call.request, person.id)
    await publish(call, lambda: stats_screen(person.name, found))


async def leaderboard(call: Call, kind: Kind, period: Period, page: int | None = None) -> None:
    """Public at first. Other pages are private, so that one reader cannot turn another's."""
    me = call.request.person
    ranking = await standings.leaderboard(call.service, call.request, kind, period)
    draw = partial(leaderboard_screen, ranking, kind, period, page or 0, me.id, me.name)
    await (publish(call, draw) if page is None else call.update(draw()))


async def leaderboard_page(call: Call, id: CustomId) -> None:
    kind, period, *_page = [*id.detail.split("."), ""]
    if kind not in KINDS or period not in PERIODS:
        raise UnknownControl
    await leaderboard(call, cast(Kind, kind), cast(Period, period), id.page)


async def settings(call: Call, wanted: ScopeSettings) -> None:
    manager = call.interaction.permissions.manage_guild
    chosen = await preferences.change(call.service, call.request, manager, wanted)
    await call.reply(account.settings_screen(chosen, changed=any(wanted)))


async def show_data(call: Call) -> None:
    await call.reply(account.privacy_screen(await privacy.export(call.service, call.request)))


async def ask_to_erase(call: Call, _id: CustomId) -> None:
    await call.reply(account.erase_question())


async def erase(call: Call, _id: CustomId) -> None:
    for game in await privacy.erase(call.service, call.request):
        call.client.announcer.wake(game)
    await call.update(account.erase_answer(erased=True))


async def keep(call: Call, _id: CustomId) -> None:
    await call.update(account.erase_answer(erased=False))


async def show_help(call: Call, id: CustomId | None = None) -> None:
    await call.update(help_screen(id.detail if id else ""))
