"""The Dockerfile and compose.yaml, held against the product without an engine to run them."""

import asyncio
import json
import re
import socket
import sys
import tomllib
from pathlib import Path

from bot.cli.serving.lifecycle import LONGEST_DRAIN
from bot.settings import READERS
from tests.wire import clean_environment

ROOT = Path(__file__).parents[2]
DOCKERFILE, COMPOSE = ((ROOT / name).read_text() for name in ("Dockerfile", "compose.yaml"))


def lines(instruction):
    return re.findall(rf"(?m)^{instruction} (.*)", DOCKERFILE)


def test_the_image_holds_the_package_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    copied = {source for line in lines("COPY") for source in line.split()[:-1]}
    assert copied == {"bot", "pyproject.toml", project["readme"], "LICENSE"}
    ignored = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in ignored and {line[1:] for line in ignored if line[0] == "!"} == copied
    assert re.search(r"/src\[(\w+)\]", DOCKERFILE)[1] in project["optional-dependencies"]
    assert json.loads(*lines("ENTRYPOINT")) == list(project["scripts"])
    minor = int(re.search(r"python:3\.(\d+)", *lines("FROM"))[1])
    assert minor >= int(re.search(r">=3\.(\d+)", project["requires-python"])[1])


def test_the_container_keeps_its_games_and_is_given_time_to_stop():
    assert int(*lines("USER")) != 0
    assert f"- data:{lines('WORKDIR')[-1]}\n" in COMPOSE
    assert int(re.search(r"stop_grace_period: (\d+)s", COMPOSE)[1]) > LONGEST_DRAIN + 5
    assert set(re.findall(r"(?m)^ +([A-Z_]+):", COMPOSE)) <= READERS.keys()


async def test_the_health_check_follows_the_bot_and_asks_no_proxy(discord, tmp_path, closed_port):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    env = dict(pair.split("=") for pair in lines("ENV")[0].split())
    env["METRICS_ADDRESS"] = env["METRICS_ADDRESS"].replace("9100", port)
    proxies = dict.fromkeys(("http_proxy", "https_proxy"), f"http://127.0.0.1:{closed_port}")
    python, *words = json.loads(lines("HEALTHCHECK")[0].partition(" CMD ")[2])
    assert python == "python"

    async def status():
        environment = clean_environment() | env | proxies
        check = await asyncio.create_subprocess_exec(
            sys.executable, *words, cwd=tmp_path, env=environment
        )
        return await check.wait()

    discord.gateway_down = True
    bot = await discord.spawn(tmp_path, env=env)
    await discord.until(lambda: "Signed in" in bot.output)
    assert await status() == 1
    assert await bot.stop() == 0
    assert await status() == 1

    discord.gateway_down = False
    await discord.start(tmp_path, env=env)
    assert await status() == 0
