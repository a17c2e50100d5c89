"""What a guess costs late in a crowded match with people watching, against one in a race of two."""

import asyncio
import contextlib
import itertools
import re
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tests.game_night.night import PAST_THE_BREAK, WAIT_FOR_NEWCOMERS, labels, misses
from tests.playing import query, secret, wrong_codes
from tests.wire import Message, Reply, Seat

from .driver import Database, Run, running, seats

RACERS, ROUNDS, GUESSES = 500, 7, 6
IN_FLIGHT = 50
WATCHERS, LOOK_EVERY = 100, 5  # seconds
RATE = 500 / 15  # guesses a second, whatever the size, so that idling weighs the same
STEADY_PAIRS, FAST_PAIRS = 83, 250  # 30 seconds of guesses, and as many as 500 racers make
_CLUE = re.compile(r"\dA\dB")

Hand = tuple[Seat, list[str]]


class Cost(NamedTuple):
    cpu: float = 0  # seconds
    written: float = 0  # bytes

    def less(self, other: "Cost", times: int = 1) -> "Cost":
        return Cost(self.cpu - times * other.cpu, self.written - times * other.written)

    def each(self, guesses: int) -> "Cost":
        return Cost(self.cpu / guesses, self.written / guesses)

    def __str__(self) -> str:
        return f"{1000 * self.cpu:.2f} ms CPU and {self.written / 1000:.1f} KB"


class Table:
    """Guesses and their tally. `Run.ask` would forget the public board, so it is not used."""

    def __init__(self, run: Run, database_url: str) -> None:
        self.discord, self.bot, self.url = run.discord, run.bot, database_url
        self.sent, self.failed, self.slowest = 0, 0, 0.0

    def spent(self) -> Cost:
        cpu = self.bot.cpu_seconds
        if self.url.startswith("sqlite"):
            io = Path(f"/proc/{self.bot.process.pid}/io").read_text()
            return Cost(cpu, int(re.search(r"^write_bytes: (\d+)", io, re.MULTILINE)[1]))
        return Cost(cpu, int(query(self.url, "SELECT pg_current_wal_insert_lsn() - '0/0'")[0][0]))

    async def guess(self, seat: Seat, code: str) -> Reply:
        """Guess until there is a clue, as a player would."""
        for _attempt in range(20):
            reply = await self.discord.slash(seat, "guess", code=code)
            self.sent += 1
            self.slowest = max(self.slowest, time.monotonic() - reply.sent_at)
            if _CLUE.search(reply.text):
                return reply
            self.failed += 1
        raise RuntimeError(f"a guess got no clue: {reply.text!r} {self.discord.faults[-3:]}")

    async def offered(self, action: str, *places: Seat) -> None:
        """Wait until each of these channels has a public button for this action."""
        channels = {seat.channel_id for seat in places}

        def everywhere() -> bool:
            return channels <= {
                message.channel_id
                for message in self.discord.messages.values()
                if not message.ephemeral
                and any(c["custom_id"].startswith(f"{action}:") for c in message.controls)
            }

        await self.discord.until(everywhere, timeout=120)

    async def start(self, racers: list[Seat], **options: object) -> None:
        """Start a race and seat everyone, which draws their codes."""
        board = (await self.discord.slash(racers[0], "newgame", mode="race", **options)).original
        for seat in racers:
            await self.discord.click(seat, board, "Guess")

    async def deal(self, *racers: Seat) -> list[Hand]:
        """Each racer's guesses for the round in play. The last one solves."""
        codes = await asyncio.to_thread(lambda: [secret(self.url, seat) for seat in racers])
        both = zip(racers, codes, strict=True)
        return [(seat, [*misses(code, GUESSES - 1), code]) for seat, code in both]

    async def flat_out(self, hands: list[Hand]) -> None:
        room = asyncio.Semaphore(IN_FLIGHT)

        async def play(seat: Seat, codes: list[str]) -> None:
            for code in codes:
                async with room:
                    await self.guess(seat, code)

        await asyncio.gather(*itertools.starmap(play, hands))

    async def steadily(self, hands: list[Hand]) -> Reply:
        """The racers take turns, at `RATE` in all. Returns the reply to the last guess."""
        began = time.monotonic()

        async def play(place: int, seat: Seat, codes: list[str]) -> Reply:
            for turn, code in enumerate(codes):
                await asyncio.sleep(began + (turn * len(hands) + place) / RATE - time.monotonic())
                reply = await self.guess(seat, code)
            return reply

        last = await asyncio.gather(*(play(n, *hand) for n, hand in enumerate(hands)))
        return max(last, key=lambda reply: reply.sent_at)


class OtherServers(Table):
    """Ten open games, which make up to 50 guesses a second between them."""

    def __init__(self, run: Run, database_url: str) -> None:
        super().__init__(run, database_url)
        self._untried: dict[Seat, list[str]] = {seat: [] for seat in seats(10_000, 10)}

    @contextlib.asynccontextmanager
    async def playing(self, after: float = 0) -> AsyncIterator[None]:
        going = True

        async def play(place: int, seat: Seat, untried: list[str]) -> None:
            await asyncio.sleep(after + place * 0.02)
            while going:
                if not untried:
                    await self.discord.slash(seat, "newgame")
                    untried += itertools.islice(wrong_codes(secret(self.url, seat)), 100)
                await self.guess(seat, untried.pop())
                await asyncio.sleep(0.2)

        tasks = [
            asyncio.create_task(play(n, *game)) for n, game in enumerate(self._untried.items())
        ]
        try:
            yield
        finally:
            going = False
            await asyncio.gather(*tasks)

    async def cost(self) -> Cost:
        """Of one of these guesses, with nothing else going on."""
        before, sent = self.spent(), self.sent
        async with self.playing():
            await asyncio.sleep(3)
        return self.spent().less(before).each(self.sent - sent)


class Watchers:
    """Onlookers who each press Watch, and then refresh it or pick another racer, time and again."""

    def __init__(self, run: Run) -> None:
        self.discord, self.looks, self.failed = run.discord, 0, 0

    @contextlib.asynccontextmanager
    async def watching(self, place: Seat) -> AsyncIterator[None]:
        board, done = self.discord.visible(place)[-1], asyncio.Event()
        board = replace(board, body=dict(board.body))  # its button is gone once the round is over

        async def is_done_after(seconds: float) -> bool:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), seconds)
            return done.is_set()

        async def watch(number: int) -> None:
            seat, view, pause = Seat(user=900_000 + number), None, number * LOOK_EVERY / WATCHERS
            while not await is_done_after(pause):
                view, pause = await self._look(seat, view, board), LOOK_EVERY

        tasks = [asyncio.create_task(watch(number)) for number in range(WATCHERS)]
        try:
            yield
        finally:
            done.set()
            await asyncio.gather(*tasks)

    async def _look(self, seat: Seat, view: Message | None, board: Message) -> Message | None:
        self.looks += 1
        if view is None:
            reply = await self.discord.click(seat, board, "Watch")
        elif self.looks % 3 and "Refresh" in labels(view):
            reply = await self.discord.click(seat, view, "Refresh")
        else:
            options = view.controls[-1]["options"]
            picked = options[self.looks % len(options)]["value"]
            reply = await self.discord.click(seat, view, "another racer", picked)
        self.failed += "👀" not in reply.text
        return reply.original if "👀" in reply.text else view


async def match(
    table: Table, others: OtherServers, watchers: Watchers, size: int
) -> tuple[Cost, Cost]:
    """A guess in the last round but one, flat out, and in the last, at a steady rate."""
    discord, racers = table.discord, [Seat(user=n) for n in range(1, size + 1)]
    host = racers[0]

    async def next_round() -> list[Hand]:
        await asyncio.sleep(1.2)  # for the last edit of the old board
        discord.forget()
        discord.advance(PAST_THE_BREAK)
        await table.offered("guess", host)
        return await table.deal(*racers)

    async with others.playing():
        await table.start(racers, rounds=ROUNDS)
        hands = await table.deal(*racers)
        for round in range(1, ROUNDS - 1):
            async with watchers.watching(host):
                await table.flat_out(hands)
            if round == 1:
                discord.advance(WAIT_FOR_NEWCOMERS)
            await table.offered("next", host)
            hands = await next_round()

    before = table.spent()
    async with watchers.watching(host):
        await table.flat_out(hands)
    await table.offered("next", host)
    fast = table.spent().less(before)

    async with others.playing():
        hands = await next_round()

    # The other servers join in just before the last guess, and their share is taken off.
    before, sent = table.spent(), others.sent
    async with others.playing(after=max(0, size * GUESSES / RATE - 0.3)):
        async with watchers.watching(host):
            last = await table.steadily(hands)
        await table.offered("again", host)
        podium = time.monotonic() - last.sent_at
        steady, sent = table.spent().less(before), others.sent - sent
        await asyncio.sleep(1.2)
    steady = steady.less(await others.cost(), times=sent)
    print(f"the last guess: its reply after {last.latency:.2f} s, the podium after {podium:.2f} s")
    return fast.each(size * GUESSES), steady.each(size * GUESSES)


async def pairs(table: Table, places: list[Seat], in_flight: int | None = None) -> Cost:
    """A guess in two-racer races, at the steady rate or with so many guesses in flight."""
    races = []
    for host in places:
        await table.start(both := [host, Seat(host.user + 10_000, host.channel, host.guild)])
        races.append(await table.deal(*both))
    # So that the last guess ends each race, as it does the match.
    table.discord.advance(WAIT_FOR_NEWCOMERS)
    await asyncio.sleep(1.2)

    async def one_by_one(waiting: Iterator[list[Hand]]) -> None:
        for hands in waiting:
            await table.flat_out(hands)

    before = table.spent()
    if in_flight:
        waiting = iter(races)
        await asyncio.gather(*(one_by_one(waiting) for _ in range(in_flight // 2)))
    else:
        await table.steadily([hands[side] for side in (0, 1) for hands in races])
    await table.offered("again", *places)
    return table.spent().less(before).each(len(races) * 2 * GUESSES)


async def crowd(database: Database, racers: int = RACERS) -> None:
    url = database()
    async with running(url) as run:
        table, others, watchers = Table(run, url), OtherServers(run, url), Watchers(run)
        fast, steady = await match(table, others, watchers, racers)
        two = Table(run, url)
        steady_two = await pairs(two, seats(20_000, STEADY_PAIRS))
        fast_two = await pairs(two, seats(40_000, FAST_PAIRS), min(IN_FLIGHT, racers))
        # Late and missing answers are counted below.
        faults = run.discord.faults
        faults[:] = [f for f in faults if f != "no answer to guess" and "answered after" not in f]
    for name, many, few in (
        (f"round {ROUNDS}, {RATE:.0f} guesses/s", steady, steady_two),
        (f"round {ROUNDS - 1}, flat out", fast, fast_two),
    ):
        ratios = f"CPU {many.cpu / few.cpu:.2f}"
        if few.written:  # nothing is counted on a file system in memory
            ratios += f", bytes {many.written / few.written:.2f}"
        print(f"{name}: {many} a guess with {racers} racers, {few} with 2; {ratios}")
    for name, each in (("the match", table), ("races of two", two), ("other servers", others)):
        print(f"{name}: {each.failed} of {each.sent} guesses failed, slowest {each.slowest:.2f} s")
    print(f"{WATCHERS} watchers: {watchers.failed} of {watchers.looks} looks failed")
