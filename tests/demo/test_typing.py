"""Commands typed as one line in the demo, on a phone. One start serves all: each takes seconds."""

from playwright.async_api import expect

from tests.demo.driver import PHONE, Chat, open_chat, running_demo
from tests.demo.test_demo import needs_chromium

MISTAKES = {
    "/gues 1234": "no command /gues",
    "/new": "no command /new",
    "/guess": "needs a code",
    "/guess cod:1234": "no option “cod”",
    "/guess code:1 code:2": "given twice",
    "/board please": "no option for “please”",
    "/newgame mode:": "needs a value",
    "/newgame mode:solo": "open, race, duel, puzzle or teams",
    "/newgame length:nine": "from 3 to 6",
    "/newgame repeats:maybe": "True or False",
    "/newgame opponent:Bob": "Alex, Kim or Sam",
}


async def enter(chat: Chat, line: str, answer: str) -> None:
    await chat.page.keyboard.type(line + "\n")
    await expect(chat.latest).to_contain_text(answer)


@needs_chromium
async def test_a_line_runs_or_says_why_not_and_a_reload_keeps_the_player():
    async with running_demo() as demo, open_chat(demo.url) as chat:
        await chat.resize(PHONE, 720)
        box, notice = map(chat.page.locator, ("#channel-composer-input", "#typing-notice"))
        send = chat.page.locator("#send-message")

        for line, cause in MISTAKES.items():
            await box.fill(line)
            await send.click()
            await expect(notice).to_contain_text(cause)
            await expect(notice).to_be_in_viewport()
            await expect(box).to_have_value(line)
        await expect(chat.messages).to_have_count(1)

        await box.fill("/newgame preset:super length:6 repeats:yes")
        await send.click()
        await expect(chat.latest).to_contain_text("6 pegs, repeats allowed")
        await expect(notice).to_be_hidden()
        await enter(chat, "/guess red green blue blue :heart: k", "RGBBRK")
        await enter(chat, "/guess code:yyyyyy\n/guess g:g:g:g:g:g", "GGGGGG")
        await expect(chat.latest).to_contain_text("YYYYYY")
        await enter(chat, "/daily\n1123", "1 is repeated")
        await enter(chat, "hello /guess", "hello /guess")

        await chat.play_as("Kim")
        await box.focus()
        await enter(chat, "/stats player:@sam", "Sam")
        await chat.page.reload()
        await chat.settled()
        await expect(chat.page.locator("#viewer-picker option:checked")).to_have_text("Kim")
        assert "Traceback" not in demo.process.output
