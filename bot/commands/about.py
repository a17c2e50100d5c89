"""/privacy and /help: the commands that are about the bot, and not about a game."""

import asyncio

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.embeds.help import help_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.embeds.server import privacy as screens
from bot.service.server.privacy import erase as erase_data
from bot.service.server.privacy import export


@app_commands.command(description=N_("See, download or erase your data"))
async def privacy(interaction: Interaction) -> None:
    await answer(interaction, show_data)


@app_commands.command(description=N_("How to play"))
async def help(interaction: Interaction) -> None:
    await answer(interaction, show_help)


async def show_data(context: Context) -> None:
    content = await export(context.service, context.request)
    await context.reply(screens.privacy_screen(await asyncio.to_thread(screens.data_file, content)))


async def ask_to_erase(context: Context, _id: CustomId) -> None:
    await context.reply(screens.erase_question())


async def erase(context: Context, _id: CustomId) -> None:
    for game in await erase_data(context.service, context.request):
        context.announcer.wake(game)
    await context.update(screens.erase_answer(erased=True))


async def keep(context: Context, _id: CustomId) -> None:
    """Handle the button that declines to erase one's data."""
    await context.update(screens.erase_answer(erased=False))


async def show_help(context: Context, id: CustomId | None = None) -> None:
    await context.update(help_screen(id.detail if id else "", context.request.place.is_own_dm))
