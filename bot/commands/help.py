"""/help and its topic picker."""

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.embeds.custom_id import CustomId
from bot.embeds.help import help_screen
from bot.embeds.language import N_


@app_commands.command(description=N_("How to play"))
async def help(interaction: Interaction) -> None:
    await answer(interaction, show_help)


async def show_help(context: Context, id: CustomId | None = None) -> None:
    await context.update(help_screen(id.detail if id else ""))
