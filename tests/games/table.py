"""Play through a running bot, and read its messages as a player does."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import pytest

from tests import playing
from tests.game_night.night import is_result
from tests.wire import Discord, Message, Reply, Seat

MINUTE = 60
DAY = 24 * 60 * MINUTE
SECRET = "1807"
BALLS = dict(zip("RYGBOPWK", "🔴🟡🟢🔵🟠🟣⚪🔳", strict=True))

one_database = pytest.mark.parametrize("database_kind", ["sqlite"])
"""For slow tests of rules in which storage plays no part."""

_ROW = re.compile(r"^`(\d+)` [^`\n]*`(\w+)` [^\d\n]*(\d)[^\d\n]+(\d)`? ?(.*)$", re.MULTILINE)


class Row(NamedTuple):
    number: int
    code: str
    bulls: int
    cows: int
    who: str


@dataclass
class Table:
    discord: Discord
    database_url: str
    seat: Callable[..., Seat]
    dealing: dict[int, tuple[str, ...]] = field(default_factory=dict)  # to a channel's racers

    async def run(self, seat: Seat, command: str, **options: Any) -> Message:
        return self._answer(await self.send(seat, command, **options))

    async def send(self, seat: Seat, command: str, **options: Any) -> Reply:
        """Use a command that may get no answer."""
        self._deal(seat)
        return await self.discord.slash(seat, command, **options)

    async def press(self, seat: Seat, message: Message, label: str, *values: str) -> Message:
        self._deal(seat)
        return self._answer(await self.discord.click(seat, message, label, *values))

    async def submit(self, form: Reply, *texts: str) -> Message:
        self._deal(form.seat)
        return self._answer(await self.discord.submit(form, *texts))

    async def start(self, seat: Seat, secret: str | None = SECRET, **options: Any) -> Message:
        """Start a game and swap its secret for a known one. None keeps the bot's own.

        In a race, whoever plays through this table happens to get that one as their own code.
        """
        self.dealing.pop(seat.channel_id, None)
        board = await self.run(seat, "newgame", **options)
        assert not board.ephemeral, board.text
        if secret:
            self.set_secrets(seat, secret)
        return board

    def set_secrets(self, seat: Seat, *secrets: str) -> None:
        playing.set_secrets(self.database_url, seat, *secrets)
        if self.stored(seat)["mode"] == "race":
            self.dealing[seat.channel_id] = secrets
            self._deal(seat)

    def _deal(self, seat: Seat) -> None:
        if secrets := self.dealing.get(seat.channel_id):
            playing.deal(self.database_url, seat, *secrets)

    async def guess(self, seat: Seat, *codes: str) -> Message:
        """Guess each code in turn, and return the last reply."""
        return [await self.run(seat, "guess", code=code) for code in codes][-1]

    async def tap(self, seat: Seat, keypad: Message, colours: str) -> Message:
        for colour in colours:
            keypad = await self.press(seat, keypad, BALLS[colour])
        return keypad

    async def shows(self, message: Message, pattern: str) -> None:
        await self.discord.until(lambda: re.search(pattern, message.text, re.IGNORECASE))

    async def announced(self, seat: Seat, *phrases: str) -> Message:
        """Wait until the channel's newest message holds every phrase."""

        def newest() -> Message | None:
            latest = self.discord.visible(seat)[-1:]
            return next((message for message in latest if says(message, *phrases)), None)

        return await self.discord.until(newest)

    async def podium(self, seat: Seat) -> Message:
        """Sit out a race's wait for newcomers."""
        self.discord.advance(3 * MINUTE)
        await self.discord.until(lambda: any(map(is_result, self.discord.visible(seat)[-1:])))
        return self.discord.visible(seat)[-1]

    async def settled(self, seat: Seat) -> None:
        """Wait until the bot has noted that the channel saw its latest news."""
        sql = "SELECT id FROM games WHERE channel = :here AND news_at IS NOT NULL"
        await self.discord.until(lambda: not self._query(sql, seat))

    def stored(self, seat: Seat) -> dict:
        return playing.stored_game(self.database_url, seat)

    def secret(self, seat: Seat) -> str:
        return playing.secret(self.database_url, seat)

    def guesses(self, seat: Seat) -> list[str]:
        """Every code on disk for the channel's newest game."""
        return [move[1] for move in self.stored(seat)["moves"]]

    def is_live(self, seat: Seat) -> bool:
        return self.stored(seat)["ending"] is None

    def games(self, seat: Seat) -> int:
        return len(self._query("SELECT id FROM games WHERE channel = :here", seat))

    def overwrite(self, seat: Seat, state: str) -> None:
        sql = "UPDATE games SET state = :state WHERE channel = :here AND ended_at IS NULL"
        self._query(sql, seat, state=state)

    def delete_games(self, seat: Seat) -> None:
        self._query("DELETE FROM games WHERE channel = :here", seat)

    def _query(self, sql: str, seat: Seat, **values: Any) -> list:
        return playing.query(self.database_url, sql, here=seat.channel_id, **values)

    def _answer(self, reply: Reply) -> Message:
        assert reply.original, "no message answered"
        return reply.original


def misses(count: int, secret: str = SECRET) -> list[str]:
    return list(islice(playing.wrong_codes(secret), count))


def prose(message: Message) -> str:
    """A message's text without the ids in its timestamps and command mentions."""
    return re.sub(r"<t:\d+:\w>|<(/\w+):\d+>", lambda found: found[1] or "(time)", message.text)


def says(message: Message, *phrases: str) -> bool:
    return all(phrase.lower() in prose(message).lower() for phrase in phrases)


def headline(message: Message) -> str:
    return message.text.splitlines()[0]


def rows(message: Message) -> list[Row]:
    found = _ROW.findall(message.text)
    return [Row(int(n), code, int(bulls), int(cows), who) for n, code, bulls, cows, who in found]


def codes(message: Message) -> list[str]:
    return [row.code for row in rows(message)]


def line_of(message: Message, name: str) -> str:
    """A racer's line in the field or on the podium, which follow any mention of the winner."""
    return next((line for line in reversed(prose(message).splitlines()) if name in line), "")


def buttons(message: Message) -> list[str]:
    """The labels that can be pressed."""
    return [c["label"] for c in message.controls if "label" in c and not c.get("disabled")]


def deadline(message: Message) -> int:
    (moment,) = re.findall(r"<t:(\d+):\w>", message.text)
    return int(moment)
