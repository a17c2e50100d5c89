"""HTTPS_PROXY and certificates, against a Discord that speaks TLS and a proxy of our own."""

import asyncio
import base64
import contextlib
import ssl
import subprocess
import sys
from types import SimpleNamespace

import aiohttp
import pytest
from discord.http import Route

from bot.chat import network
from bot.chat.connection import login
from bot.chat.errors import DiscordProblem
from bot.cli import first_run, logs
from bot.proxy import Proxy
from bot.settings import Settings
from tests.hosting.conftest import HostsDiscord
from tests.wire import Seat
from tests.wire.rest import TOKEN

LOGIN = "agent:op%40en%2Fsesame"
HEADER = base64.b64encode(b"agent:op@en/sesame").decode()


class Tunnel:
    """A proxy that wants a password, and leads whatever it is asked for to one loopback port."""

    def __init__(self, port):
        self.asked, self.forbidden, self._port = [], set(), port

    async def serve(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
            request = (await reader.readuntil(b"\r\n\r\n")).decode()
            method, target, *_ = request.split()
            self.asked.append(target)
            if f"Proxy-Authorization: Basic {HEADER}\r\n" not in request:
                writer.write(b"HTTP/1.1 407 Who are you\r\n\r\n")
            elif method != "CONNECT" or target in self.forbidden:
                writer.write(b"HTTP/1.1 403 Forbidden\r\n\r\n")
            else:
                answers, onward = await asyncio.open_connection("127.0.0.1", self._port)
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await asyncio.gather(self._pipe(reader, onward), self._pipe(answers, writer))

    @staticmethod
    async def _pipe(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    key, public = (tmp_path_factory.mktemp("tls") / name for name in ("both.pem", "public.pem"))
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=wire"
    names = "subjectAltName=IP:127.0.0.1,DNS:localhost"
    command = [*make.split(), "-addext", names, "-keyout", key, "-out", public]
    subprocess.run(command, check=True, capture_output=True)
    key.write_text(key.read_text() + public.read_text())
    return key


@pytest.fixture
async def discord(discord_api_spec, certificate):
    async with HostsDiscord(discord_api_spec, tls=certificate) as discord:
        yield discord
    assert not discord.faults


@pytest.fixture
async def tunnel(discord, closed_port):
    """The only way to Discord, which from now on gives out an address where nothing listens."""
    port = int(discord.address.rpartition(":")[2])
    tunnel, discord.address = Tunnel(port), f"127.0.0.1:{closed_port}"
    with contextlib.closing(await asyncio.start_server(tunnel.serve, "127.0.0.1", 0)) as server:
        tunnel.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        tunnel.url, tunnel.around = f"http://{LOGIN}@{tunnel.address}", f"localhost:{port}"
        yield tunnel


@pytest.fixture
def in_process(discord, tunnel, monkeypatch):
    """Point this process's discord.py at the loopback Discord, whose certificate it distrusts."""
    monkeypatch.setattr(Route, "BASE", f"https://{discord.address}/api/v10")


def assert_no_credentials(text):
    assert not [secret for secret in ("agent", "sesame", HEADER) if secret in text]


async def test_every_connection_goes_through_the_proxy(discord, tunnel, tmp_path):
    (tmp_path / ".env").write_text(f"https_proxy={tunnel.url}\n")
    bot = await discord.start(tmp_path, env={"LOG_LEVEL": "DEBUG"})
    ana, alone = Seat(), Seat(user=2, channel=2, guild=2, user_install=True)
    board = await discord.slash(ana, "newgame", length=6, minutes=1)
    await discord.slash(alone, "newgame", length=6, minutes=1)
    await discord.drop()
    reply = await discord.submit(await discord.click(ana, board.original, "Guess"), "975310")
    assert "975310" in reply.public_text and len(discord.identifies) == 1

    # One ending is posted as the bot, and the other as a follow-up.
    before = {seat: len(discord.visible(seat)) for seat in (ana, alone)}
    discord.advance(61)
    await discord.until(lambda: all(len(discord.visible(s)) > n for s, n in before.items()))
    assert await bot.stop() == 0
    assert f"HTTPS_PROXY is http://{tunnel.address}" in bot.output
    assert_no_credentials(bot.output)


async def test_no_proxy_exempts_the_api_and_a_refused_gateway_is_named(discord, tunnel, tmp_path):
    tunnel.forbidden.add(discord.address)
    env = {"HTTPS_PROXY": tunnel.url, "no_proxy": "localhost", "WIRE_ADDRESS": tunnel.around}
    bot = await discord.spawn(tmp_path, env=env)
    status, checked = await discord.run(tmp_path, "check", **env)
    await discord.until(lambda: "Failed to connect" in bot.output)
    assert status == 1 and discord.syncs and set(tunnel.asked) == {discord.address}
    for output in checked, bot.output:
        assert f"The proxy at http://{tunnel.address} answered with HTTP 403" in output
        assert_no_credentials(output)


async def problem(url):
    with pytest.raises(DiscordProblem) as caught:
        await login.look_up(TOKEN, proxy=Proxy(url))
    assert_no_credentials(str(caught.value))
    return caught.value


async def test_each_trouble_with_a_proxy_is_named(tunnel, in_process, closed_port):
    wrong = await problem(f"http://agent:sesame@{tunnel.address}")
    assert "wants a user name and password" in str(wrong) and wrong.lasting
    down = await problem(f"http://{LOGIN}@127.0.0.1:{closed_port}")
    assert "Cannot reach the proxy" in str(down) and not down.lasting
    # To this process, Discord's certificate is like that of a proxy that opens HTTPS.
    assert "SSL_CERT_FILE" in str(await problem(tunnel.url))


async def test_the_first_token_is_checked_through_the_proxy(discord, tunnel, in_process):
    await asyncio.to_thread(first_run._rejected, TOKEN, Proxy(tunnel.url))
    assert tunnel.asked == [discord.address]


async def test_a_traceback_would_not_show_the_credentials(discord, tunnel):
    tunnel.forbidden.add(discord.address)
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.ClientHttpProxyError) as caught:
            await session.get(f"https://{discord.address}", proxy=tunnel.url)
    assert_no_credentials(logs.redact(f"{caught.value} {caught.value!r}", Settings()))


@pytest.mark.parametrize(
    ("platform", "roots", "code", "advice"),
    [
        ("darwin", None, 20, "Install Certificates.command"),
        ("darwin", "cert.pem", 20, "proxy or an antivirus"),
        ("win32", None, 19, "proxy or an antivirus"),
        ("linux", "cert.pem", 9, "clock says"),
        ("darwin", None, 10, "clock says"),
    ],
)
def test_a_bad_certificate_is_not_called_a_network_fault(
    monkeypatch, platform, roots, code, advice
):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: SimpleNamespace(cafile=roots))
    cause = ssl.SSLCertVerificationError(1, "certificate verify failed")
    cause.verify_code = code
    error = aiohttp.ClientConnectorCertificateError(SimpleNamespace(host="discord.com"), cause)
    told = network.diagnose(error, None)
    assert advice in told and "network" not in told
