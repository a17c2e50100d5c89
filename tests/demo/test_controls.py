"""Forms, buttons, menus and subcommands in the demo, on a phone. All share one start."""

import re
from collections.abc import AsyncIterator
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import Locator, Request, expect

from tests.demo.driver import PHONE, Chat, Demo, open_chat, running_demo
from tests.demo.test_demo import needs_chromium

pytestmark = needs_chromium

SECRET, ZONE = "7469", "Asia/Kolkata"
SUBCOMMANDS = "stop, void, bar, unbar or season"


@pytest.fixture(scope="module")
async def demo() -> AsyncIterator[Demo]:
    async with running_demo() as demo:
        yield demo


@pytest.fixture(scope="module")
async def shared_chat(demo: Demo) -> AsyncIterator[Chat]:
    async with open_chat(demo.url, zone=ZONE) as chat:
        await chat.resize(PHONE, 720)
        yield chat


@pytest.fixture
async def chat(demo: Demo, shared_chat: Chat) -> AsyncIterator[Chat]:
    """The page, as Alex, with no game running."""
    yield shared_chat
    await shared_chat.page.reload()
    await shared_chat.settled()
    await shared_chat.play_as("Alex")
    await shared_chat.slash("moderate stop")
    assert "Traceback" not in demo.process.output


def colour(chat: Chat, letter: str) -> Locator:
    return chat.button(re.compile(rf"\b{letter}$"))


def watch_actions(chat: Chat, kind: str) -> list[Request]:
    """A list that grows by each action of this kind that the page sends."""
    sent = []

    def note(request: Request) -> None:
        if request.url.endswith("/api/action") and request.post_data_json["kind"] == kind:
            sent.append(request)

    chat.page.on("request", note)
    return sent


async def colours_received(chat: Chat, taps: list[Request]) -> str:
    """The colours of the taps that were passed on to the bot, in order."""
    await chat.settled()
    letters = ""
    for tap in taps:
        receipt = await (await tap.response()).json()
        if receipt["dispatched"]:
            letters += tap.post_data_json["custom_id"][-1]
    return letters


async def test_a_form_takes_the_keys_from_the_moment_of_the_press(demo: Demo, chat: Chat):
    keyboard, box = chat.page.keyboard, chat.page.locator(".modal-input").first
    await chat.slash("newgame")
    demo.set_secret(SECRET)
    await chat.press("Guess")
    await expect(box).to_be_focused()
    await keyboard.type("123\n")

    # The button under a refusal reopens the form with what was typed.
    await expect(chat.latest).to_contain_text("You typed: 123")
    await chat.latest.locator(".message-components button").click()
    await expect(box).to_have_value("123")
    submitted = watch_actions(chat, "modal_submit")
    async with chat.held_up():
        await keyboard.type("4\n\n")
    await expect(chat.latest).to_contain_text("0A1B")
    await chat.settled()
    assert len(submitted) == 1

    async with chat.held_up():
        await chat.button("Guess").dblclick()
        await keyboard.type("7460")
        await keyboard.press("Backspace")
        await keyboard.type("9\n/help\n")
    await expect(chat.messages.get_by_role("combobox").last).to_be_in_viewport()
    await expect(chat.messages.filter(has_text="4A0B").last).to_be_attached()


async def test_a_form_keeps_notes_in_its_second_box_and_the_focus_in_its_first(chat: Chat):
    keyboard, boxes = chat.page.keyboard, chat.page.locator(".modal-input")
    await chat.slash("newgame")
    await chat.press("Guess")
    await boxes.last.click()
    await keyboard.type("no 4\n7?")
    await chat.fill()
    await expect(chat.latest).to_contain_text("Notes saved")

    await chat.press("Guess")
    await expect(boxes.first).to_be_focused()
    await expect(boxes.last).to_have_value("no 4\n7?")
    await chat.fill("", "")
    await expect(chat.latest).to_contain_text("You have no notes")


async def test_every_tap_reaches_the_bot_in_order(chat: Chat):
    await chat.slash("newgame", preset="mastermind")
    await chat.press("Guess")
    taps = watch_actions(chat, "click")
    async with chat.held_up():
        for letter in "RGGY":
            await colour(chat, letter).click()
        # The taps are still Alex's, whose keypad Kim cannot press.
        await chat.page.locator("#viewer-picker").select_option(label="Kim")
    assert await colours_received(chat, taps) == "RGGY"
    await expect(chat.page.locator("#viewer-picker option:checked")).to_have_text("Kim")


async def test_a_tap_outlasts_a_redraw_but_not_a_slide_off_the_key(chat: Chat):
    mouse = chat.page.mouse
    await chat.slash("newgame", preset="mastermind")
    await chat.press("Guess")
    taps = watch_actions(chat, "click")
    async with chat.held_up():
        await colour(chat, "R").click()
        pressed = await colour(chat, "B").element_handle()
        await pressed.hover()
        await mouse.down()
    await pressed.wait_for_element_state("hidden")
    await mouse.up()
    await chat.settled()

    await colour(chat, "G").hover()
    await mouse.down()
    await colour(chat, "Y").hover()
    await mouse.up()
    await colour(chat, "O").press("Enter")
    assert await colours_received(chat, taps) == "RBO"


async def test_a_waiting_tap_never_presses_the_button_that_took_its_place(demo: Demo, chat: Chat):
    await chat.slash("help")
    async with chat.held_up():
        # That topic's first button starts a game of words, and this one's a game of digits.
        await chat.latest.get_by_role("combobox").click()
        await chat.page.get_by_role("option", name="Words").last.click()
        await chat.latest.locator(".component-button").first.click()
    await chat.settled()
    demo.set_secret(SECRET)
    await chat.slash("guess", code=SECRET)
    await expect(chat.latest).to_contain_text("4A0B")


async def test_a_menu_names_no_stale_pick_and_ignores_none(chat: Chat):
    await chat.slash("help")
    # The menu's position varies with the number of buttons before it.
    for topic in "Words", "Ways to play", "Words", "Matches", "Matches", "How to play":
        await chat.choose(topic)
        await expect(chat.latest.locator(".message-content strong").first).to_have_text(topic)
        await expect(chat.latest.get_by_role("combobox")).to_have_text("More topics")

    async with chat.held_up():
        for topic in "Words", "Matches":
            await chat.latest.get_by_role("combobox").click()
            await chat.page.get_by_role("option", name=topic).last.click()
    await expect(chat.latest.locator(".message-content strong").first).to_have_text("Matches")


async def test_a_mentioned_command_is_named_to_every_player(chat: Chat):
    for player in "Alex", "Kim", "Sam":
        await chat.play_as(player)
        await chat.slash("help")
        await chat.choose("Daily code and standings")
        await expect(chat.latest).to_contain_text("/settings is for")
        await expect(chat.latest.locator(".command-mention", has_text="/settings")).to_be_visible()


async def test_a_subcommand_runs_from_one_line_or_says_why_not(chat: Chat):
    box, notice = map(chat.page.locator, ("#channel-composer-input", "#typing-notice"))

    async def refused(line: str, cause: str) -> None:
        await box.fill(line)
        await box.press("Enter")
        await expect(notice).to_contain_text(cause)
        await expect(box).to_have_value(line)

    await refused("/moderate", f"needs one of {SUBCOMMANDS}")
    await refused("/moderate halt", f"has no “halt”. Use {SUBCOMMANDS}")
    await refused("/moderate bar member:Bob", "Alex, Kim or Sam")

    await chat.slash("newgame")
    async with chat.held_up():
        for line in "/moderate stop", "/moderate bar member:Kim":
            await box.fill(line)
            await chat.page.locator("#send-message").click()
    await expect(chat.latest).to_contain_text("Kim is barred")
    await box.fill("/Moderate  UNBAR kim")
    await box.press("Enter")
    await expect(chat.latest).to_contain_text("Kim can play again")
    await chat.slash("guess", code=SECRET)
    await expect(chat.latest).to_contain_text("No game is running")

    await chat.play_as("Kim")
    for line in "/moderate stop", "/moderate", "/settings":
        await refused(line, f"Kim has no permission to use {line.split()[0]}. Switch to Alex")


async def test_a_time_limit_is_by_the_readers_clock(chat: Chat):
    await chat.slash("newgame", minutes=30)
    await chat.slash("board")
    limit = chat.latest.locator("time.discord-timestamp")
    moment = datetime.fromisoformat(await limit.get_attribute("datetime"))
    await expect(limit).to_contain_text(f"{moment.astimezone(ZoneInfo(ZONE)):%M:%S}")
