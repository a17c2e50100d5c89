"""Whole games in a line or two, and readers for what the bot shows."""

import json
import re
import signal
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from bot.store.games import NEXT_INTERACTION
from bot.store.tables import metadata
from tests.playing import query, secret, stored_game, wrong_codes
from tests.wire import MODERATOR, Discord, Message, Reply, Seat

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
PAST_THE_BREAK = MINUTE
WAIT_FOR_NEWCOMERS = 3 * MINUTE
# The codes that the challenger and the challenged set in every duel.
FIRST_CODE, SECOND_CODE = "1234", "5678"

one_database = pytest.mark.parametrize("database_kind", ["sqlite"])
"""For a slow test whose queries other tests run on both databases."""

Phrase = str | Callable[[Message], bool]
"""What a message says, or a function that recognises it."""


def is_result(message: Message) -> bool:
    """Whether a message has how a game or a round has ended."""
    return bool({"Play again", "Next round"} & set(labels(message)))


class Night:
    def __init__(self, discord: Discord, database_url: str) -> None:
        self.discord, self.database_url = discord, database_url
        self.slash, self.click, self.advance = discord.slash, discord.click, discord.advance

    def secret(self, seat: Seat, round: int = 1) -> str:
        return secret(self.database_url, seat, round=round)

    def daily_secret(self, seat: Seat) -> str:
        return secret(self.database_url, seat, daily=True)

    def rows(self, table: str, scope: int) -> list:
        return query(self.database_url, f"SELECT * FROM {table} WHERE scope = :s", s=scope)

    def tables_holding(self, *traces: object) -> list[str]:
        def holds(table: str) -> bool:
            # As tuples, because a row's own text cuts long values short.
            dump = str([tuple(row) for row in query(self.database_url, f"SELECT * FROM {table}")])
            return any(str(trace) in dump for trace in traces)

        return list(filter(holds, metadata.tables))

    def go_to(self, hour: float) -> float:
        """Move on to the next time that it is `hour` in UTC. Returns that day's first moment."""
        self.advance((hour * HOUR - self.discord.now) % DAY)
        return round((self.discord.now - hour * HOUR) / DAY) * DAY

    async def posted(self, seat: Seat, phrase: Phrase) -> Message:
        """Wait until the channel can read `phrase`."""
        return (await self.discord.until(lambda: self.showing(seat, phrase)))[-1]

    def showing(self, seat: Seat, phrase: Phrase) -> list[Message]:
        fits = phrase if callable(phrase) else lambda message: phrase in message.text
        return list(filter(fits, self.discord.visible(seat)))

    async def kept_for_later(self, seat: Seat) -> None:
        """Wait until the bot has found that it cannot post this channel's news."""
        sql = "SELECT id FROM games WHERE channel = :channel AND news_at = :never"
        values = {"channel": seat.channel_id, "never": NEXT_INTERACTION}
        await self.discord.until(lambda: query(self.database_url, sql, **values))

    async def caught_up(self, seat: Seat) -> None:
        """Wait for the bot to do what time has made due here, as it would have in real time."""
        sql = (
            "SELECT id FROM games WHERE channel = :here "
            "AND (deadline <= :now OR remind_at <= :now OR news_at IS NOT NULL)"
        )
        await self.discord.until(
            lambda: not query(self.database_url, sql, here=seat.channel_id, now=self.discord.now)
        )

    async def warned(self, seat: Seat) -> None:
        """Wait until the public board shows that this racer's last minute has begun."""
        await self.posted(seat, f"⏰ {seat.name}")

    async def board(self, seat: Seat) -> str:
        return (await self.slash(seat, "board")).text

    async def stats(self, seat: Seat) -> str:
        return (await self.slash(seat, "stats")).text

    async def record(self, seat: Seat) -> tuple[int, int]:
        """Games and wins, as /stats shows them."""
        found = re.search(r"Games: (\d+)\D+Wins: (\d+)", await self.stats(seat))
        return (int(found[1]), int(found[2])) if found else (0, 0)

    async def rating(self, seat: Seat) -> int | None:
        found = re.search(r"Rating: (\d+)", await self.stats(seat))
        return int(found[1]) if found else None

    async def leaders(self, seat: Seat, board: str, **options: str) -> str:
        return (await self.slash(seat, "leaderboard", board=board, **options)).text

    async def settings(self, seat: Seat, **options: str) -> Reply:
        return await self.slash(replace(seat, permissions=MODERATOR), "settings", **options)

    async def moderate(self, seat: Seat, what: str, **options: object) -> Reply:
        return await self.slash(replace(seat, permissions=MODERATOR), f"moderate {what}", **options)

    async def ask_to_void(self, seat: Seat, nth_latest: int = 0) -> Message:
        menu = (await self.moderate(seat, "void")).original
        game = menu.controls[0]["options"][nth_latest]["value"]
        return (await self.click(replace(seat, permissions=MODERATOR), menu, "Pick", game)).original

    async def void(self, seat: Seat, nth_latest: int = 0) -> Reply:
        question = await self.ask_to_void(seat, nth_latest)
        return await self.click(replace(seat, permissions=MODERATOR), question, "Yes")

    async def close_season(self, seat: Seat) -> Message:
        """Returns the closing podium."""
        question, earlier = (
            (await self.moderate(seat, "season")).original,
            self.discord.visible(seat),
        )
        await self.click(replace(seat, permissions=MODERATOR), question, "Yes")
        return await self._first_after(earlier, seat, "is over")

    async def next_post(self, seat: Seat, hour: int = 8) -> Message:
        """Go to a second past that hour of tomorrow in UTC, and wait for the daily post."""
        wait = DAY - self.discord.now % DAY + hour * HOUR + 1
        return await self.news(seat, wait, "Today brings code")

    async def guess(self, seat: Seat, *codes: str, command: str = "guess") -> Reply:
        return [await self.slash(seat, command, code=code) for code in codes][-1]

    async def miss(self, seat: Seat, times: int = 1, round: int = 1) -> Reply:
        return await self.guess(seat, *misses(self.secret(seat, round), times))

    async def solve(self, seat: Seat, guesses: int = 1, round: int = 1) -> Reply:
        code = self.secret(seat, round)
        return await self.guess(seat, *misses(code, guesses - 1), code)

    async def finish(self, seat: Seat, guesses: int = 1, round: int = 1) -> Message:
        """Solve as the last racer, and return the result that the channel gets with no wait."""
        earlier = self.discord.visible(seat)
        await self.solve(seat, guesses, round)
        assert stored_game(self.database_url, seat)["phase"] != "playing"
        return await self._first_after(earlier, seat, is_result)

    async def win_alone(self, seat: Seat, guesses: int = 1, **options: object) -> Reply:
        await self.slash(seat, "newgame", **options)
        return await self.solve(seat, guesses)

    async def news(self, seat: Seat, seconds: float, phrase: Phrase) -> Message:
        """Let time pass, and wait for a new message that holds `phrase`."""
        earlier = self.discord.visible(seat)
        self.advance(seconds)
        return await self._first_after(earlier, seat, phrase)

    async def _first_after(self, earlier: list[Message], seat: Seat, phrase: Phrase) -> Message:
        def fresh() -> list[Message]:
            return [message for message in self.showing(seat, phrase) if message not in earlier]

        return (await self.discord.until(fresh))[0]

    async def results(self, seat: Seat) -> Message:
        """Sit out the wait for newcomers, and return the podium or the round's standings."""
        return await self.news(seat, WAIT_FOR_NEWCOMERS, is_result)

    async def play_round(self, scores: dict[Seat, int], round: int = 1) -> Message:
        """One after another, each solves in their number of guesses. Returns the result.

        A later round is first waited for.
        """
        first = next(iter(scores))
        if round > 1:
            await self.news(first, PAST_THE_BREAK, f"round {round} of")
        earlier = self.discord.visible(first)
        for seat, guesses in scores.items():
            await self.solve(seat, guesses, round)
        if stored_game(self.database_url, first)["phase"] == "playing":
            self.advance(WAIT_FOR_NEWCOMERS)
        return await self._first_after(earlier, first, is_result)

    async def start_race(self, seat: Seat, **options: object) -> Message:
        """Returns its public board."""
        return (await self.slash(seat, "newgame", mode="race", **options)).original

    async def race(self, scores: dict[Seat, int], **options: object) -> Message:
        """The first of `scores` starts a race, and its first round is played."""
        await self.start_race(next(iter(scores)), **options)
        return await self.play_round(scores)

    async def challenge(self, first: Seat, second: Seat, **options: object) -> Message:
        reply = await self.slash(first, "newgame", mode="duel", opponent=second, **options)
        return reply.original

    async def accepted(self, first: Seat, second: Seat, **options: object) -> Message:
        message = await self.challenge(first, second, **options)
        return (await self.click(second, message, "Accept")).original

    async def fill_in(self, seat: Seat, message: Message, label: str, text: str) -> Reply:
        return await self.discord.submit(await self.click(seat, message, label), text)

    async def duel(self, first: Seat, second: Seat, **options: object) -> None:
        """Bring a duel to its first turn."""
        message = await self.accepted(first, second, **options)
        forms = [await self.click(seat, message, "Set secret") for seat in (first, second)]
        for form, code in zip(forms, (FIRST_CODE, SECOND_CODE), strict=True):
            await self.discord.submit(form, code)

    async def win_duel(self, first: Seat, second: Seat, **options: object) -> Reply:
        await self.duel(first, second, **options)
        await self.guess(first, SECOND_CODE)
        return await self.guess(second, "9012")

    async def open_daily(self, seat: Seat) -> str:
        """Returns the secret of the board that /daily shows."""
        await self.slash(seat, "daily")
        return self.daily_secret(seat)

    async def solve_daily(self, seat: Seat, guesses: int = 1) -> Reply:
        code = await self.open_daily(seat)
        return await self.guess(seat, *misses(code, guesses - 1), code, command="daily")

    async def fail_daily(self, seat: Seat) -> Reply:
        return await self.guess(seat, *misses(await self.open_daily(seat), 10), command="daily")

    async def has_new_daily(self, seat: Seat) -> bool:
        return "10 tries left" in (await self.slash(seat, "daily")).text

    async def export(self, seat: Seat) -> dict:
        (content,) = (await self.slash(seat, "privacy")).original.files.values()
        return json.loads(content)

    async def ask_to_erase(self, seat: Seat) -> Message:
        page = await self.slash(seat, "privacy")
        return (await self.click(seat, page.original, "Erase")).original

    async def erase(self, seat: Seat) -> Reply:
        return await self.click(seat, await self.ask_to_erase(seat), "Yes")


class OwnNight(Night):
    """With a bot that this test alone starts and kills."""

    def __init__(self, discord: Discord, database_url: str, folder: Path) -> None:
        super().__init__(discord, database_url)
        self.folder = folder
        discord.hold_time()

    async def start(self, **env: str) -> None:
        env |= {"DATABASE_URL": self.database_url, "RATE_LIMIT": "0"}
        self.bot = await self.discord.start(self.folder, env=env)

    async def kill(self) -> None:
        await self.bot.stop(signal.SIGKILL)
        assert "Traceback" not in self.bot.output, self.bot.output
        await self.discord.until(lambda: not self.discord.connections())


def misses(code: str, count: int) -> list[str]:
    symbols = "0123456789" if code.isdigit() else "RYGB"
    return list(islice(wrong_codes(code, symbols), count))


def line(text: str, name: str) -> str:
    """The last line that names someone, which on a podium is their own."""
    return [each for each in text.splitlines() if name in each][-1]


def labels(message: Message) -> list[str]:
    return [control.get("label") for control in message.controls]


def private(reply: Reply) -> str:
    """The text of a reply that nobody else may see."""
    assert reply.messages and not reply.public_text, reply.text
    return reply.text


def moments(text: str) -> list[int]:
    return [int(found) for found in re.findall(r"<t:(\d+):", text)]


def moment(text: str) -> int:
    """The one countdown in a message."""
    (found,) = moments(text)
    return found


def streak(reply: Reply) -> int:
    return int(re.search(r"[Ss]treak: (\d+)", reply.text)[1])
