"""Settings, and a person's own data."""

from bot.service import preferences, privacy
from bot.service.preferences import ScopeSettings

from ..call import Call
from ..custom_id import CustomId
from ..screens import account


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
