"""/review."""

import discord
from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.game import COMPUTER
from bot.embeds.coach.review import computer_screen, details_screen, page_of_guess, summary_screen
from bot.embeds.coach.solution import solution_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.embeds.refusals import UnknownControl
from bot.service.coach import review as reviews
from bot.service.games.orders import Target

# What the page number in a posted `review_page` button counts.
_GUESSES_A_REVIEW_PAGE = 8


@app_commands.command(description=N_("See what you could have done better in the last game"))
@app_commands.describe(player=N_("Review someone else's board"))
async def review(interaction: Interaction, player: discord.User | None = None) -> None:
    who = player.id if player else None
    if interaction.client.user and who == interaction.client.user.id:
        who = COMPUTER  # which is who the bot is in a game
    await answer(interaction, show_review, who)


async def show_review(context: Context, player: int | None, target: Target | None = None) -> None:
    reviewed = await reviews.review(context.service, context.request, player, target)
    if isinstance(reviewed, reviews.Solution):
        await context.reply(solution_screen(reviewed, 0))
    else:
        await context.reply(summary_screen(reviewed))


async def review_button(context: Context, id: CustomId) -> None:
    await show_review(context, None, id.target)


async def review_page(context: Context, id: CustomId) -> None:
    """Show the start of a review or, for a later page, the details at that page's first guess."""
    reviewed = await _reviewed(context, id)
    if id.page:
        page = page_of_guess(reviewed, id.page * _GUESSES_A_REVIEW_PAGE + 1)
        await context.update(details_screen(reviewed, page))
    else:
        await context.update(summary_screen(reviewed))


async def review_details(context: Context, id: CustomId) -> None:
    await context.update(details_screen(await _reviewed(context, id), id.page))


async def review_computer(context: Context, id: CustomId) -> None:
    await context.update(computer_screen(await _reviewed(context, id)))


async def solution_page(context: Context, id: CustomId) -> None:
    solution = await reviews.review(context.service, context.request, None, id.target)
    if not isinstance(solution, reviews.Solution):
        raise UnknownControl
    await context.update(solution_screen(solution, id.page))


async def _reviewed(context: Context, id: CustomId) -> reviews.Reviewed:
    reviewed = await reviews.review(context.service, context.request, id.number(0), id.target)
    if not isinstance(reviewed, reviews.Reviewed):
        raise UnknownControl
    return reviewed


ROUTES = {
    "review": review_button,
    "review_page": review_page,
    "review_details": review_details,
    "review_computer": review_computer,
    "solution": solution_page,
}
