"""What a player sees without scrolling, on a phone of 390 × 720."""

import re
from itertools import cycle

from playwright.async_api import expect

from bot.core.codes import PRESETS
from bot.embeds.codes import LOOKS
from tests.demo.driver import PHONE, open_chat, running_demo
from tests.demo.test_demo import needs_chromium

WIDEST = "super"
SECRET = "KWPOB"
GUESSES = [first + second + "RYG" for first in "RY" for second in "RYGBOPW"]


async def in_sight(chat, news: str) -> None:
    """The newest message's headline has this news, and shows whole with all its buttons."""
    headline = chat.latest.locator(".message-content")
    await expect(headline).to_contain_text(news)
    await expect(headline).to_be_in_viewport(ratio=1)
    for button in await chat.latest.locator(".message-components button").all():
        await expect(button).to_be_in_viewport(ratio=1)


async def by_keypad(chat, code: str) -> None:
    for letter in code:
        await chat.press(re.compile(rf"\b{letter}$"))
    await chat.press("Send")


def test_no_preset_has_wider_rows_or_more_keys_than_the_one_played_here():
    widest = PRESETS[WIDEST]
    assert widest.length == max(space.length for space in PRESETS.values())
    assert len(widest.symbols) == max(
        len(s.symbols) for s in PRESETS.values() if LOOKS[s.kind].emoji
    )


@needs_chromium
async def test_the_keypad_and_the_news_stay_in_sight():
    async with running_demo() as demo, open_chat(demo.url) as chat:
        await chat.resize(PHONE, 720)
        await chat.slash("newgame", preset=WIDEST, minutes=30)
        demo.set_secret(SECRET)
        for code, name in zip(GUESSES[:6], cycle(["Alex", "Kim", "Sam"])):
            await chat.play_as(name)
            await chat.slash("guess", code=code)

        await chat.press("Guess")
        for code in GUESSES[6:8]:
            await by_keypad(chat, code)
            await in_sight(chat, code)
        await expect(chat.latest.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)

        for code in GUESSES[8:10]:
            await chat.slash("guess", code=code)
        await in_sight(chat, GUESSES[9])
        await expect(chat.latest).to_contain_text(re.compile(f"01.*{GUESSES[0]}"))

        for code in GUESSES[10:]:
            await chat.slash("guess", code=code)
        await chat.slash("giveup")
        await in_sight(chat, "votes to give up")
        await chat.slash("guess", code=GUESSES[0])
        await in_sight(chat, "already guess 1")
        await chat.slash("guess", code=SECRET)
        await in_sight(chat, "Sam cracked it")
        await chat.press("Review")
        await in_sight(chat, "Cracked in 15 guesses")
        assert "Traceback" not in demo.process.output
