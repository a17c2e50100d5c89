"""Start `python -m bot demo` and use its page as a person would."""

import asyncio
import os
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Locator, Page, Route, async_playwright, expect

from bot.store.codec import PLAYER
from tests.playing import query
from tests.wire import PATIENCE, BotProcess
from tests.wire.clock import Clock

PHONE, DESKTOP = 390, 900
MARGIN = 6
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

expect.set_options(timeout=1000 * PATIENCE)


def find_chromium() -> str | None:
    names = filter(None, [os.environ.get("CHROMIUM"), "chromium", "chromium-browser"])
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Demo:
    """A running demo. `clock.advance(seconds)` moves its time; `folder` holds its files."""

    process: BotProcess
    url: str
    clock: Clock
    folder: Path

    @property
    def database_url(self) -> str:
        (database,) = self.folder.rglob("*.db")
        return f"sqlite:///{database}"

    def set_secret(self, secret: str) -> None:
        """Swap the live game's random secret for a known one."""
        sql = (
            "UPDATE games SET state = json_set(state, '$.secrets[0]', :code) WHERE ended_at IS NULL"
        )
        query(self.database_url, sql, code=secret)

    def deal(self, name: str, secret: str) -> None:
        """Swap a racer's own code for a known one, before their first guess."""
        live = "game IN (SELECT id FROM games WHERE ended_at IS NULL)"
        path = f"$[{PLAYER.index('secrets')}][0]"
        sql = f"UPDATE players SET summary = json_set(summary, '{path}', :code) "
        sql += f"WHERE {live} AND json_extract(summary, '$[1]') = :name"
        query(self.database_url, sql, code=secret, name=name)


@asynccontextmanager
async def running_demo() -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory() as folder, closing(Clock()) as clock:
        # wire's launcher keeps the process on loopback and lends it the clock.
        env = {"WIRE_CLOCK": str(clock.path), "TMPDIR": folder}
        argv = ["bot", "demo", "--no-browser"]
        process = await BotProcess.spawn(sys.executable, argv, folder, env)
        try:
            async with asyncio.timeout(PATIENCE):
                while not (address := re.search(r"(http://127\.0\.0\.1\S+)\s", process.output)):
                    if process.process.returncode is not None:
                        raise RuntimeError(f"the demo did not start:\n{process.output}")
                    await asyncio.sleep(0.05)
            yield Demo(process, address[1], clock, Path(folder))
        finally:
            await process.stop()


@asynccontextmanager
async def open_chat(url: str, scale: float = 1, zone: str = "UTC") -> AsyncIterator["Chat"]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        try:
            size = {"width": DESKTOP, "height": 900}
            page = await browser.new_page(
                viewport=size, device_scale_factor=scale, timezone_id=zone
            )
            chat = Chat(page)
            chat.page.set_default_timeout(1000 * PATIENCE)
            await chat.page.goto(url)
            await chat.settled()
            yield chat
        finally:
            await browser.close()


class Chat:
    """The demo's page. Each action returns once its answer is drawn."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.messages = page.locator(".channel-message")

    @property
    def latest(self) -> Locator:
        return self.messages.last

    def button(self, label: str | re.Pattern[str]) -> Locator:
        """The lowest button with this label."""
        return self.page.locator(".message-components").get_by_role("button", name=label).last

    async def settled(self) -> None:
        await self._until("window.simcordPreview?.ready")

    async def _until(self, expression: str) -> None:
        # Polled from here, because the page's security policy forbids wait_for_function's eval.
        async with asyncio.timeout(PATIENCE):
            while not await self.page.evaluate(expression):
                await asyncio.sleep(0.03)

    async def _receipt(self) -> dict[str, object]:
        return await self.page.evaluate("window.simcordPreview.lastAction") or {}

    async def _act(self, control: Locator) -> None:
        await self.settled()
        before = await self._receipt()
        await control.click()
        await self.settled()
        receipt = await self._receipt()
        assert not receipt.get("rejected"), receipt
        if not receipt.get("dispatched") or receipt["requestId"] == before.get("requestId"):
            raise AssertionError("the page ignored the click")
        if receipt["settlement"] != "settled" or receipt["acknowledgement"] == "unacknowledged":
            raise AssertionError(f"the action failed: {receipt}")

    @asynccontextmanager
    async def held_up(self) -> AsyncIterator[None]:
        """Keep the page's actions from the demo until the block ends, as a slow machine would."""
        released = asyncio.Event()

        async def hold(route: Route) -> None:
            await released.wait()
            await route.continue_()

        await self.settled()
        await self.page.route("**/api/action", hold, times=1)
        try:
            yield
        finally:
            released.set()

    async def compose(self, command: str, /, **options: object) -> None:
        """Type `/command` and its options, and leave it unsent. Choices go by value or name."""
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator(".command-entry").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            field = self.page.locator(f'.command-option-input[data-option="{name}"]')
            if not await field.count():
                await self.page.locator(".command-ghost").click()
                await self.page.locator(f'.command-suggestion[data-value="{name}"]').click()
            await field.fill(str(value))
            # Suggestions that came late would replace the next option's menu.
            await self._until("window.simcordPreview.commandPicker.autocomplete.state != 'loading'")
            heading = self.page.locator(".command-popup-heading:visible")
            if {"OPTIONS", "MEMBERS"} & set(await heading.all_text_contents()):
                exact = self.page.locator(f'.command-suggestion[data-value="{value}"]')
                named = self.page.locator(".command-suggestion", has_text=str(value))
                await (exact if await exact.count() else named.first).click()

    async def send(self) -> None:
        await self._act(self.page.locator("#send-message"))

    async def slash(self, command: str, /, **options: object) -> None:
        await self.compose(command, **options)
        await self.send()

    async def press(self, label: str | re.Pattern[str]) -> None:
        await self._act(self.button(label))

    async def choose(self, label: str) -> None:
        """Pick from the lowest menu."""
        await self.page.locator(".message-components").get_by_role("combobox").last.click()
        await self._act(self.page.get_by_role("option", name=label).last)

    async def fill(self, *texts: str) -> None:
        """Fill in the open form's first boxes, and submit it."""
        form = self.page.locator(".modal-dialog")
        for number, text in enumerate(texts):
            await form.get_by_role("textbox").nth(number).fill(text)
        await self._act(form.get_by_role("button", name="Submit"))

    async def play_as(self, name: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settled()

    async def pass_time(self, demo: Demo, seconds: float) -> None:
        """Move the bot's clock and the page's, so that its countdowns stay true."""
        demo.clock.advance(seconds)
        await self.page.clock.set_system_time(demo.clock.now())

    async def resize(self, width: int, height: int = 900) -> None:
        await self.page.set_viewport_size({"width": width, "height": height})
        # The page tells the demo its new size, and is then drawn again.
        await self._until(
            f"""(({{geometry, presentation}}) => innerWidth == {width}
                && presentation.host.width == geometry.host.width
                && presentation.host.height == geometry.host.height)(window.simcordPreview)"""
        )
        await self.settled()

    async def screenshot(self, path: Path, last: int = 1) -> None:
        """Save a picture of the `last` messages, cropped to them."""
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        await self.latest.scroll_into_view_if_needed()
        top = await self.messages.nth(-last).bounding_box()
        bottom = await self.latest.bounding_box()
        y = top["y"] - MARGIN
        height = bottom["y"] + bottom["height"] + MARGIN - y
        await self.page.screenshot(path=path, clip={**top, "y": y, "height": height})
