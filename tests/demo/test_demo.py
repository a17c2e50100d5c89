"""`python -m bot demo`, as a process and in Chromium."""

import signal
import socket
import sys

import pytest
from playwright.async_api import expect

from bot.__main__ import main
from tests.demo.driver import PHONE, find_chromium, open_chat, running_demo
from tests.demo.play import open_game
from tests.wire import BotProcess

needs_chromium = pytest.mark.skipif(
    not find_chromium(), reason="the browser tests need chromium on PATH, or its path in CHROMIUM"
)


@needs_chromium
async def test_a_game_is_played_from_newgame_to_its_ending():
    async with running_demo() as demo, open_chat(demo.url) as chat:
        await expect(chat.latest).to_contain_text("/newgame")
        team = await open_game(chat)
        await expect(chat.latest).to_contain_text(team.guesses[-1])
        await expect(chat.latest.get_by_role("button", name="Play again")).to_be_in_viewport()
        assert "Traceback" not in demo.process.output


@needs_chromium
async def test_a_deadline_shows_by_itself_and_spares_a_half_typed_command():
    async with running_demo() as demo, open_chat(demo.url) as chat:
        await chat.slash("newgame", mode="race")
        await chat.page.keyboard.type("/newgame")
        await chat.page.locator(".command-entry").wait_for()
        await chat.page.keyboard.press("Enter")

        demo.clock.advance(11 * 60)
        await chat.page.get_by_role("button", name="Play again").last.wait_for()

        await chat.page.keyboard.press("Enter")
        await chat.latest.get_by_role("button", name="Guess").wait_for()
        assert "Traceback" not in demo.process.output


@needs_chromium
async def test_the_bot_posts_by_itself_after_every_token_has_expired():
    async with running_demo() as demo, open_chat(demo.url) as chat:
        await chat.resize(PHONE, 720)
        await chat.slash("newgame", mode="race", minutes=20)
        await chat.pass_time(demo, 20 * 60)
        await expect(chat.latest.get_by_role("button", name="Play again")).to_be_in_viewport()
        await chat.slash("newgame", rival="easy", mode="duel")
        await chat.pass_time(demo, 90)
        await expect(chat.latest).to_contain_text("@Alex Set your secret code.")
        assert "Traceback" not in demo.process.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_stopping_is_clean_and_leaves_no_database(how):
    async with running_demo() as demo:
        assert list(demo.folder.rglob("*.db"))
        assert await demo.process.stop(how) == 0
        assert not list(demo.folder.iterdir())
        assert len(demo.process.output.splitlines()) == 2


async def test_a_port_in_use_is_one_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        argv = ["bot", "demo", "--no-browser", "--port", str(taken.getsockname()[1])]
        demo = await BotProcess.spawn(sys.executable, argv, tmp_path, {})
        assert await demo.process.wait() == 1
    assert demo.output.startswith("Cannot listen on port")


def test_a_missing_extra_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 2
    assert ".[demo]" in capsys.readouterr().err
