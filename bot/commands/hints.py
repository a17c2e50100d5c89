"""/hint."""

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.modes.base import AGREED, HintNeedsConsent
from bot.embeds.coach.hints import consent_screen, hint_screen, spoiler_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.service.coach import hints
from bot.service.games.play import Order

from .options import choices

_LEVELS = {
    "nudge": N_("nudge: one thing that follows from the clues"),
    "guess": N_("guess: a best next guess"),
}


@app_commands.command(description=N_("Get a hint for this game"))
@app_commands.describe(level=N_("How much help (default: nudge)"))
@choices(level=_LEVELS)
async def hint(interaction: Interaction, level: str = "nudge") -> None:
    await answer(interaction, give_hint, level == "guess", Order("hint"))


async def give_hint(context: Context, best: bool, order: Order, earlier: str = "") -> None:
    try:
        given = await hints.hint(context.service, context.request, best, order)
    except HintNeedsConsent as question:
        await context.reply(consent_screen(question.game, question.round, best))
    except hints.HintIsTheSecret as question:
        await context.reply(spoiler_screen(question.game, question.round))
    else:
        asker, replacing = context.request.person.name, bool(earlier or order.text)
        await context.tell(given.view, lambda _: hint_screen(given, asker, earlier), replacing)


async def hint_button(context: Context, id: CustomId) -> None:
    order = Order("hint", AGREED if id.action == "agree" else "", id.target)
    message = context.interaction.message
    earlier = message.content if message and id.detail == "next" else ""
    await give_hint(context, id.detail == "best", order, earlier)
