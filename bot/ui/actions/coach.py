"""Hints and reviews."""

from bot.core.rules import Mode
from bot.service import coach
from bot.service.stored import Target

from ..call import Call
from ..custom_id import CustomId
from ..screens.coach import consent_screen, hint_screen, review_screen
from .showing import show_all


async def hint(call: Call, best: bool, target: Target | None = None, agreed: bool = False) -> None:
    try:
        given = await coach.hint(call.service, call.request, best, target, agreed)
    except coach.HintNeedsConsent as question:
        await call.reply(consent_screen(question.target, "best" if best else ""))
        return
    asker = call.request.person.name
    if given.view.board.rules.mode is Mode.RACE:
        call.client.announcer.moved_unseen(given.view)
        await (call.update if agreed else call.reply)(hint_screen(given, asker))
    else:
        await show_all(call, given.view, lambda _board: hint_screen(given, asker))


async def hint_button(call: Call, id: CustomId) -> None:
    await hint(call, id.detail == "best", id.target, agreed=id.action == "agree")


async def review(call: Call, player: int | None, target: Target | None = None) -> None:
    reviewed = await coach.review(call.service, call.request, player, target)
    await call.reply(review_screen(reviewed, page=0))


async def review_button(call: Call, id: CustomId) -> None:
    await review(call, None, id.target)


async def review_page(call: Call, id: CustomId) -> None:
    player = id.number(0)
    reviewed = await coach.review(call.service, call.request, player, id.target)
    await call.update(review_screen(reviewed, id.page))
