"""A tiny bot that reports what discord.py made of wire's events."""

import os
import time

import discord

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0.1)
tree = discord.app_commands.CommandTree(client)
client.setup_hook = tree.sync
remembered: list[discord.Interaction] = []


@tree.command()
async def where(interaction: discord.Interaction, other: discord.User | None = None) -> None:
    remembered.append(interaction)
    facts = (
        f"time={int(time.time())} steady={time.monotonic()} channel={interaction.channel.type} "
        f"installed={interaction.is_guild_integration()} locale={interaction.guild_locale} "
        f"bot={other and other.bot} guilds={len(client.guilds)} leak={os.getenv('LOG_LEVEL')}"
    )
    await interaction.response.send_message(facts)


@tree.command()
async def touch(interaction: discord.Interaction, channel: bool = False) -> None:
    try:
        if channel:
            await client.get_partial_messageable(interaction.channel_id).send("posted")
        else:
            await remembered[-1].edit_original_response(content="edited")
    except discord.HTTPException as error:
        await interaction.response.send_message(str(error.code))
    else:
        await interaction.response.send_message("done")


class Form(discord.ui.Modal, title="Form"):
    field = discord.ui.Label(text="Code", component=discord.ui.TextInput())

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message(self.field.component.value)


@tree.command()
async def form(interaction: discord.Interaction) -> None:
    await interaction.response.send_modal(Form())


@client.event
async def on_ready() -> None:
    print("all ready")


@client.event
async def on_guild_join(guild: discord.Guild) -> None:
    print("joined", guild.name)


@client.event
async def on_guild_remove(guild: discord.Guild) -> None:
    print("removed", guild.name)


@client.event
async def on_guild_unavailable(guild: discord.Guild) -> None:
    print("unavailable", guild.name)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
