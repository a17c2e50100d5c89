"""/hint."""

from dataclasses import replace

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.chat.replies import Content
from bot.core.modes.base import AGREED, HintNeedsConsent
from bot.embeds.coach.hints import consent_screen, hint_screen, spoiler_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.service.coach import hints
from bot.service.games.orders import Order
from bot.service.games.play import Refused
from bot.service.games.which_game import WhichGame

from .options import choices

_HINT_CHOICES = {
    "nudge": N_("nudge: one thing that follows from the clues"),
    "guess": N_("guess: a best next guess"),
}


@app_commands.command(description=N_("Get a hint for this game"))
@app_commands.describe(level=N_("How much help (default: nudge)"))
@choices(level=_HINT_CHOICES)
async def hint(interaction: Interaction, level: str = "nudge") -> None:
    await answer(interaction, give_hint, level == "guess", Order("hint"))


async def give_hint(context: Context, best: bool, order: Order, earlier: str = "") -> None:
    """Give a nudge or the `best` guess, or first ask. `earlier` is the nudge that it follows."""
    try:
        given = await hints.hint(context.service, context.request, best, order)
    except WhichGame as which:
        raise replace(which, text="best" if best else "") from None  # for its button
    except Refused as refused:
        if not isinstance(refused.cause, HintNeedsConsent):
            raise
        await context.reply(consent_screen(refused.board.game, refused.board.round, best))
    except hints.HintIsTheSecret as question:
        await context.reply(spoiler_screen(question.game, question.round))
    else:
        asker = context.request.person.name
        content = Content.NEXT_NOTE if earlier or order.text else Content.NOTE
        await context.show(given.view, lambda _board: hint_screen(given, asker, earlier), content)


async def hint_button(context: Context, id: CustomId) -> None:
    order = Order("hint", AGREED if id.action == "agree" else "", id.target)
    message = context.interaction.message
    earlier = message.content if message and id.detail == "next" else ""
    await give_hint(context, id.detail == "best", order, earlier)
