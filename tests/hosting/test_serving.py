"""A running bot: its log, its metrics and how it stops."""

import asyncio
import os
import re
import signal
import socket
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.cli.logs import redact
from bot.settings import Settings
from tests.hosting.conftest import finished
from tests.wire import PATIENCE, Seat
from tests.wire.rest import TOKEN


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def get(port, page):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{page}") as response:
        return response.status, await response.text()


async def test_a_debug_log_holds_no_secret_and_no_noise(discord, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN="Bot {TOKEN}"\r\nLOG_LEVEL=debug', "utf-16")
    bot = await discord.start(tmp_path, env={"DISCORD_TOKEN": None}, cold=True)
    await discord.slash(Seat(), "newgame", mode="race", length=6)
    discord.lose_next = 1
    await discord.slash(Seat(), "guess", code="975310")
    if (maps := Path(f"/proc/{bot.process.pid}/maps")).exists():
        assert "numpy" not in maps.read_text()
    assert await bot.stop() == 0
    _, log = await finished(bot)
    assert str(tmp_path / "bulls-and-cows.db") in log and "oauth2/authorize" in log
    for hidden in "token-", "975310", "INTERACTION_CREATE", "PyNaCl", "davey", "audioop":
        assert hidden not in log


@pytest.mark.parametrize(
    "line",
    [
        "Authorization: Bot hidden.token",
        "url='https://discord.com/api/v10/webhooks/12/hidden/messages/@original'",
        "POST /interactions/12/hidden/callback",
        "postgresql://me:hidden@db/games?password=hidden&sslmode=require",
        "no such password: hidden@word",
        "DETAIL:  Failing row contains (1, hidden).",
    ],
)
def test_secrets_inside_an_error_are_hidden(line):
    settings = Settings(token="hidden.token", database_url="postgres://me:hidden%40word@db/x")
    assert "hidden" not in redact(line, settings)


async def test_health_and_metrics_through_a_gateway_outage(discord, tmp_path):
    port, discord.gateway_down = free_port(), True
    bot = await discord.spawn(tmp_path, env={"METRICS_ADDRESS": str(port)})
    await discord.until(lambda: "Retrying" in bot.output)
    assert await get(port, "healthz") == (503, "not connected to Discord\n")
    discord.gateway_down = False
    await discord.until(discord.connections)
    await discord.slash(Seat(), "newgame")
    assert "Traceback" not in bot.output
    assert await get(port, "healthz") == (200, "ok\n")

    async def counted():
        _, page = await get(port, "metrics")
        return "bulls_interactions_total{" in page and page

    families = text_string_to_metric_families(await discord.until(counted))
    figures = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert figures["bulls_live_games",] == figures["bulls_gateway_connected",] == 1
    assert figures["bulls_interactions_total", "newgame", "ok"] == 1
    assert figures["bulls_reply_seconds_count", "newgame"] == 1
    assert figures["bulls_queue_depth", "solver"] == 0


async def test_sigterm_finishes_the_reply_in_hand(discord, tmp_path):
    bot = await discord.start(tmp_path)
    await discord.slash(Seat(), "newgame")
    await discord.slash(Seat(), "hint")
    # A locked database would hold a reply too, but only for a second.
    (worker,) = bot.children
    os.kill(worker, signal.SIGSTOP)
    try:
        hint = asyncio.create_task(discord.slash(Seat(), "hint", level="guess"))
        # Events are read in order, so this answer means that the hint is in hand.
        await asyncio.sleep(0)
        await discord.slash(Seat(user=2), "help")
        bot.process.terminate()
        await discord.until(lambda: "Stopping" in bot.output)
        assert not hint.done()
    finally:
        os.kill(worker, signal.SIGCONT)
    assert re.search(r"`\d{4}`", (await hint).public_text)
    assert (await finished(bot))[0] == 0


async def test_sigterm_while_signing_in(discord, tmp_path):
    discord.slow_next = [PATIENCE]
    bot = await discord.spawn(tmp_path)
    await discord.until(lambda: discord.requests)
    assert await bot.stop() == 0
    await finished(bot)


async def test_the_dictionary_is_loaded_before_anybody_can_play(discord, tmp_path):
    bot = await discord.start(tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"}, cold=True)
    assert bot.output.index("spellchecker") < bot.output.index("Signed in as")
