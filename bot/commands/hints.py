"""/hint."""

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.modes.base import AGREED, HintNeedsConsent
from bot.embeds.hints import consent_screen, hint_screen, spoiler_screen
from bot.embeds.language import N_
from bot.embeds.screen import CustomId
from bot.service import hints
from bot.service.play import Order, Target

from .options import choices

_LEVELS = {
    "nudge": N_("nudge: one thing that follows from the clues"),
    "guess": N_("guess: a best next guess"),
}


@app_commands.command(description=N_("Get a hint for this game"))
@app_commands.describe(level=N_("How much help (default: nudge)"))
@choices(level=_LEVELS)
async def hint(interaction: Interaction, level: str = "nudge") -> None:
    await answer(interaction, give_hint, level == "guess", None, False)


async def give_hint(context: Context, best: bool, target: Target | None, agreed: bool) -> None:
    order = Order("hint", AGREED if agreed else "", target)
    try:
        given = await hints.hint(context.service, context.request, best, order)
    except HintNeedsConsent as question:
        await context.reply(consent_screen(question.game, question.round, best))
        return
    except hints.HintIsTheSecret as question:
        await context.reply(spoiler_screen(question.game, question.round))
        return
    asker = context.request.person.name
    await context.tell(given.view, lambda _board: hint_screen(given, asker), replacing=agreed)


async def hint_button(context: Context, id: CustomId) -> None:
    await give_hint(context, id.detail == "best", id.target, agreed=id.action == "agree")
