"""Whatever stops a start is one plain message. `run` fails on a traceback or a token.

A test that counts lines starts the bot cold, so that it sees whatever an import prints.
"""

import re

from tests.wire.state import BOT_USER


async def test_no_token_and_no_terminal_prints_the_steps(discord, tmp_path):
    (tmp_path / ".env.txt").touch()
    status, output = await discord.run(tmp_path, cold=True, DISCORD_TOKEN=None)
    assert status == 2
    assert "Reset Token" in output and "rename it to .env" in output
    assert [file.name for file in tmp_path.iterdir()] == [".env.txt"]


async def test_every_bad_setting_is_named_at_once(discord, tmp_path):
    status, output = await discord.run(tmp_path, cold=True, LOG_LEVEL="loud", RATE_LIMIT="lots")
    assert status == 2
    assert [line.split()[0] for line in output.splitlines()] == ["LOG_LEVEL", "RATE_LIMIT"]


async def test_a_rejected_token(discord, tmp_path):
    status, output = await discord.run(
        tmp_path, cold=True, DISCORD_TOKEN="wröng\none", LOG_LEVEL="ERROR"
    )
    assert status == 2
    assert output.startswith("Discord rejected the token") and output.count("\n") == 1
    assert "wröng" not in output


async def test_no_network(discord, tmp_path, closed_port):
    nowhere = f"127.0.0.1:{closed_port}"
    status, output = await discord.run(
        tmp_path, cold=True, WIRE_ADDRESS=nowhere, LOG_LEVEL="WARNING"
    )
    assert status == 1
    assert output.startswith("Cannot reach Discord") and output.count("\n") == 1


async def test_discord_out_of_order(discord, tmp_path):
    discord.fail_next = [503]
    status, output = await discord.run(tmp_path)
    assert status == 1 and "HTTP 503" in output


async def test_a_server_that_the_bot_is_not_in(discord, tmp_path):
    discord.in_guild = False
    status, output = await discord.run(tmp_path, DISCORD_GUILD_ID="12345")
    assert status == 2
    assert "DISCORD_GUILD_ID" in output and "oauth2/authorize" in output


async def test_an_unreachable_database_keeps_its_password(discord, tmp_path, closed_port):
    url = f"postgres://me:sesame@127.0.0.1:{closed_port}/games"
    status, output = await discord.run(tmp_path, DATABASE_URL=url, LOG_LEVEL="DEBUG")
    assert status == 1
    assert str(closed_port) in output and "sesame" not in output


async def test_a_taken_metrics_port(discord, tmp_path):
    status, output = await discord.run(tmp_path, METRICS_ADDRESS=discord.address)
    assert status == 1 and "Cannot listen at METRICS_ADDRESS" in output


async def test_check_passes_a_good_set_up_and_changes_nothing(discord, tmp_path, monkeypatch):
    monkeypatch.setitem(BOT_USER, "username", "Быки")
    (tmp_path / ".env").write_text("RATELIMIT=0\n")
    discord.hold_time()
    discord.host_clock_error = -600
    status, output = await discord.run(tmp_path, "check", PYTHONIOENCODING="cp1252")
    assert re.search("note Discord: this computer's clock is about (599|600) s slow", output)
    assert status == 0 and r"belongs to \u0411" in output
    assert "Did you mean RATE_LIMIT?" in output and "oauth2/authorize" in output
    assert [file.name for file in tmp_path.iterdir()] == [".env"]
    assert not discord.identifies and not discord.syncs


async def test_check_says_everything_to_fix(discord, tmp_path):
    discord.in_guild = False
    status, output = await discord.run(
        tmp_path, "check", DATABASE_URL="sqlite:///missing/games.db", DISCORD_GUILD_ID="12345"
    )
    assert status == 1
    assert "FIX  database: The folder" in output and "FIX  Discord: The bot is not in" in output
