"""/hint and /review."""

import discord
from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.modes.base import AGREED, HintNeedsConsent
from bot.embeds.coach import consent_screen, hint_screen, review_screen
from bot.embeds.language import N_
from bot.embeds.screen import CustomId
from bot.service import coach
from bot.service.play import Order, Target

from .options import choices

_LEVELS = {"nudge": N_("nudge: one thing that is certain"), "guess": N_("guess: a best next guess")}


@app_commands.command(description=N_("Get a hint for this game"))
@app_commands.describe(level=N_("How much help (default: nudge)"))
@choices(level=_LEVELS)
async def hint(interaction: Interaction, level: str = "nudge") -> None:
    await answer(interaction, give_hint, level == "guess", None, False)


@app_commands.command(description=N_("See what you could have done better in the last game"))
@app_commands.describe(player=N_("Review someone else's board"))
async def review(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, show_review, player.id if player else None)


async def give_hint(context: Context, best: bool, target: Target | None, agreed: bool) -> None:
    order = Order("hint", AGREED if agreed else "", target)
    try:
        given = await coach.hint(context.service, context.request, best, order)
    except HintNeedsConsent as question:
        await context.reply(consent_screen(question.game, question.round, "best" if best else ""))
        return
    asker = context.request.person.name
    await context.show(given.view, lambda _board: hint_screen(given, asker), replacing=agreed)


async def hint_button(context: Context, id: CustomId) -> None:
    await give_hint(context, id.detail == "best", id.target, agreed=id.action == "agree")


async def show_review(context: Context, player: int | None, target: Target | None = None) -> None:
    reviewed = await coach.review(context.service, context.request, player, target)
    await context.reply(review_screen(reviewed, page=0))


async def review_button(context: Context, id: CustomId) -> None:
    await show_review(context, None, id.target)


async def review_page(context: Context, id: CustomId) -> None:
    reviewed = await coach.review(context.service, context.request, id.number(0), id.target)
    await context.update(review_screen(reviewed, id.page))
