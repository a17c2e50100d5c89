from tests.wire import Seat

ENTRY_POINT = {
    "name": "guess",  # names need only differ within one type of command
    "handler": 1,
    "name_localizations": {"de": "starten"},
    "description_localizations": {"ja": "起動"},
    "default_member_permissions": "32",
    "integration_types": [0],
    "contexts": [0, 1],
    "nsfw": True,
}


async def test_an_application_without_user_installs_still_gets_its_commands(discord, tmp_path):
    discord.user_installs = False
    discord.enable_activities(**ENTRY_POINT)
    before = discord.entry_point
    await discord.start(tmp_path)
    assert discord.commands["guess"]["integration_types"] == [0]
    assert discord.entry_point == before

    # A command's mention carries its id.
    shown = (await discord.slash(Seat(), "help")).text
    assert f"</guess:{discord.commands['guess']['id']}>" in shown and before["id"] not in shown


async def test_only_shard_zero_registers_commands_that_are_there_already(discord, tmp_path):
    discord.limits["max_concurrency"] = 16
    discord.enable_activities(integration_types=[0, 1])
    for shard in "01":
        await discord.start(tmp_path, env={"SHARD_COUNT": "2", "SHARD_IDS": shard})
    assert discord.syncs == 1


async def test_commands_for_one_server_leave_the_entry_point_alone(discord, tmp_path):
    discord.enable_activities(**ENTRY_POINT)
    before = discord.entry_point
    await discord.start(tmp_path, env={"DISCORD_GUILD_ID": str(Seat().guild_id)})
    assert discord.entry_point is before
