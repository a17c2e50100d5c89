async def test_an_application_without_user_installs_still_gets_its_commands(discord, tmp_path):
    discord.user_installs = False
    await discord.start(tmp_path)
    assert discord.commands["guess"]["integration_types"] == [0]


async def test_only_shard_zero_registers_commands_that_are_there_already(discord, tmp_path):
    discord.limits["max_concurrency"] = 16
    for shard in "01":
        await discord.start(tmp_path, env={"SHARD_COUNT": "2", "SHARD_IDS": shard})
    assert discord.syncs == 1
