"""The least that a discord.py bot can do: answer /guess with a fixed embed and buttons."""

import gc
import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
client.setup_hook = tree.sync
BOARD = "\n".join(f"`0{number}` `0123` 🐂`1` 🐄`2` Player 1" for number in range(1, 5))


@tree.command(description="Guess")
async def guess(interaction: discord.Interaction, code: str) -> None:
    view = discord.ui.View(timeout=None)
    for label in ("Guess", "Hint"):
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    embed = discord.Embed(title="1 bull, 2 cows (1A2B)", description=BOARD)
    await interaction.response.send_message(embed=embed, view=view)


if __name__ == "__main__":
    # As the real bot does. The launcher has all but switched collecting off, for the imports.
    gc.freeze()
    gc.set_threshold(20_000)
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
