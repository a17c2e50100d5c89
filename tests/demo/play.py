"""Games played from the clues on the page. `python -m tests.demo.play FOLDER` pictures them."""

import asyncio
import itertools
import re
import sys
from pathlib import Path

from PIL import Image

from bot.core import score
from tests.demo.driver import PHONE, Chat, Demo, open_chat, running_demo

CLASSIC = ["".join(code) for code in itertools.permutations("1234567890", 4)]


class Player:
    """Always guesses a code that fits every clue so far."""

    def __init__(self, chat: Chat, name: str, opening: str = "1234") -> None:
        self.chat, self.name = chat, name
        self.possible = sorted(CLASSIC, key=lambda code: code != opening)
        self.guesses: list[str] = []
        self.solved = False

    async def guess(self, by_form: bool = False, in_open_form: bool = False) -> None:
        code = self.possible[0]
        if by_form:
            await self.chat.press("Guess")
        if by_form or in_open_form:
            await self.chat.fill(code)
        else:
            await self.chat.slash("guess", code=code)
        clue = await self._clue()
        self.guesses.append(code)
        self.possible = [secret for secret in self.possible if str(score(secret, code)) == clue]
        self.solved = clue == "4A0B"

    async def _clue(self) -> str:
        # A race's podium may already stand below the reply.
        reply = self.chat.messages.filter(has_text=re.compile(r"\dA\dB")).last
        return re.search(r"\dA\dB", await reply.inner_text())[0]


async def open_game(chat: Chat) -> Player:
    """Three people share one board to its end, by command and by form."""
    await chat.slash("newgame")
    team = Player(chat, "Alex")
    for turn, name in enumerate(itertools.cycle(["Alex", "Kim", "Sam"])):
        await chat.play_as(name)
        await team.guess(by_form=turn % 2 == 1)
        if team.solved:
            break
    return team


async def game_with_a_slip(demo: Demo, chat: Chat, board: Path, review: Path) -> None:
    await chat.slash("newgame")
    demo.set_secret("7469")
    guesses = "1234", "5678", "1256", "6790", "7460"
    for code, name in zip(guesses, itertools.cycle(["Alex", "Kim", "Sam"])):
        await chat.play_as(name)
        await chat.slash("guess", code=code)
    await chat.messages.nth(-2).locator(".embed-card").wait_for(state="detached")
    await chat.screenshot(board, last=2)
    await chat.slash("guess", code="7469")
    await chat.press("Review")
    await chat.latest.filter(has_text="Codes left").wait_for()
    await chat.screenshot(review)


async def colour_game(chat: Chat, picture: Path) -> None:
    await chat.play_as("Alex")
    await chat.slash("newgame", preset="mastermind")
    for code in ("RRYY", "GGBB"):
        await chat.slash("guess", code=code)
    await chat.press("Guess")
    for letter in "OP":
        await chat.press(re.compile(rf"\b{letter}$"))
    await chat.screenshot(picture)
    await chat.slash("giveup")


async def race(demo: Demo, chat: Chat, under_way: Path, podium: Path) -> None:
    await chat.slash("newgame", mode="race")
    alex, kim, sam = (
        Player(chat, *r) for r in (("Alex", "1234"), ("Kim", "5678"), ("Sam", "9012"))
    )
    for racer, secret in (kim, "7469"), (sam, "3805"), (alex, "6917"):
        await chat.play_as(racer.name)
        await chat.press("Guess")
        demo.deal(racer.name, secret)
        await racer.guess(in_open_form=True)

    async def play(racer: Player, guesses: int, seconds_each: int) -> None:
        await chat.play_as(racer.name)
        while len(racer.guesses) < guesses and not racer.solved:
            await chat.pass_time(demo, seconds_each)
            await racer.guess(by_form=True)

    await play(sam, 3, seconds_each=5)
    await play(kim, 12, seconds_each=15)
    await play(alex, 3, seconds_each=5)
    await chat.messages.nth(-2).filter(has_text="Alex · 3 guesses").wait_for()
    await chat.screenshot(under_way, last=2)
    for racer in sam, alex:
        await play(racer, 12, seconds_each=5)
    await chat.pass_time(demo, 120)
    await chat.latest.filter(has_text="⭐").filter(has_not_text="Only you").wait_for()
    await chat.screenshot(podium)


async def make_pictures(folder: Path) -> None:
    names = "classic", "review", "keypad", "race", "podium", "puzzle"
    pictures = [folder / f"{name}.png" for name in names]
    async with running_demo() as demo, open_chat(demo.url, scale=2) as chat:
        await chat.resize(PHONE)
        await game_with_a_slip(demo, chat, *pictures[:2])
        await colour_game(chat, pictures[2])
        await race(demo, chat, *pictures[3:5])
        await chat.slash("newgame", mode="puzzle")
        await chat.screenshot(pictures[5])
    for path in pictures:
        with Image.open(path) as image:
            small = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        small.save(path, optimize=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tests.demo.play FOLDER")
    asyncio.run(make_pictures(Path(sys.argv[1])))
