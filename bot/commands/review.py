"""/review."""

import discord
from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.embeds.language import N_
from bot.embeds.review import review_screen
from bot.embeds.screen import CustomId
from bot.service import review as reviews
from bot.service.play import Target


@app_commands.command(description=N_("See what you could have done better in the last game"))
@app_commands.describe(player=N_("Review someone else's board"))
async def review(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, show_review, player.id if player else None)


async def show_review(context: Context, player: int | None, target: Target | None = None) -> None:
    reviewed = await reviews.review(context.service, context.request, player, target)
    await context.reply(review_screen(reviewed, page=0))


async def review_button(context: Context, id: CustomId) -> None:
    await show_review(context, None, id.target)


async def review_page(context: Context, id: CustomId) -> None:
    reviewed = await reviews.review(context.service, context.request, id.number(0), id.target)
    await context.update(review_screen(reviewed, id.page))


ROUTES = {"review": review_button, "review_page": review_page}
