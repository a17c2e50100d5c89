"""Whole evenings of people who arrive late, think for a minute and look away.

They know only what their screens show, and each guesses a code that fits their clues so far.
"""

import heapq
import re
from collections.abc import AsyncIterator
from itertools import count, permutations
from random import Random

from bot.core import score
from tests.playing import deal, stored_game

from .night import MINUTE, is_result, labels, line, moment, one_database

CODES = ["".join(code) for code in permutations("0123456789", 4)]
Life = AsyncIterator[float]
"""One person's evening: it does something, then yields the seconds until it does more."""


async def evening(night, seat, *lives: Life) -> None:
    """Let everyone live on the injected clock, while the bot keeps up with its timers."""

    def mention_on_its_way() -> bool:
        return any("mention_tried" in p for p in stored_game(night.database_url, seat)["players"])

    order = count()
    queue = [(night.discord.now, next(order), life) for life in lives]
    while queue:
        at, _, life = heapq.heappop(queue)
        while (wait := at - night.discord.now) > 0:
            night.advance(min(wait, 10))
            await night.caught_up(seat)
            await night.discord.until(lambda: not mention_on_its_way())
        if (pause := await anext(life, None)) is not None:
            heapq.heappush(queue, (at + pause, next(order), life))


class Thinker:
    def __init__(self, night, seat, pace=(20, 90)) -> None:
        self.night, self.seat, self.pace = night, seat, pace
        self.random = Random(seat.name)
        self.secrets = self.random.sample(CODES, 2)  # dealt to them, so that every run is alike
        self.guesses: list[int] = []  # for each code cracked

    def think(self) -> float:
        return self.random.uniform(*self.pace)

    def newest(self, phrase: str):
        return next(reversed(self.night.showing(self.seat, phrase)), None)

    async def wait_for(self, phrase: str) -> Life:
        while not self.newest(phrase):
            yield self.think()

    async def crack(self, board, give_up_after: int = 12) -> Life:
        """Press Guess, think with the form open, send it, and go on from the reply."""
        possible = CODES
        for number in range(1, give_up_after + 1):
            form = await self.night.click(self.seat, board, "Guess")
            assert form.modal, form.text
            deal(self.night.database_url, self.seat, *self.secrets)
            yield self.think()
            code = self.random.choice(possible)
            board = (await self.night.discord.submit(form, code)).original
            clue = re.search(r"\dA\dB", board.text)
            assert clue, f"{self.seat.name} was cut off: {board.text}"
            if clue[0] == "4A0B":
                self.guesses.append(number)
                return
            possible = [secret for secret in possible if str(score(secret, code)) == clue[0]]

    async def play(self, after: float, *rounds: str, **how) -> Life:
        yield after
        for title in rounds:
            async for pause in self.wait_for(title):
                yield pause
            async for pause in self.crack(self.newest(title), **how):
                yield pause


async def test_twelve_people_who_join_over_three_minutes_all_finish(live, night):
    seats = [live.seat(n, name=f"Racer{n:02}") for n in range(1, 13)]
    await night.slash(seats[0], "newgame", mode="race")
    starter = Thinker(night, seats[0], pace=(12, 14))
    people = [starter, *(Thinker(night, seat, pace=(30, 55)) for seat in seats[1:])]

    await evening(night, seats[0], *(p.play(15 * n, "Race") for n, p in enumerate(people)))

    podium = (await night.posted(seats[0], is_result)).text
    assert "Time is up" not in podium
    podium, changes = "\n".join(row for row in podium.splitlines() if "⭐" in row), {}
    for person in people:
        (guesses,) = person.guesses
        assert f"{guesses} guess" in line(podium, person.seat.name)
        change = int(re.search(r"\(([+-]\d+)\)", line(podium, person.seat.name))[1])
        changes[podium.rindex(person.seat.name)] = guesses, change
        assert not night.discord.mentions(person.seat)
    counts, gains = zip(*(changes[place] for place in sorted(changes)), strict=True)
    assert list(counts) == sorted(counts) and 2 < len(set(counts)) < len(people)
    assert list(gains) == sorted(set(gains), reverse=True) and podium.count("🥇") == 1


async def test_a_match_with_one_who_walks_away_and_one_who_misses_round_one(live, night):
    names = "Anna", "Boris", "Clara", "Walker", "Late"
    people = [Thinker(night, live.seat(n, name=name)) for n, name in enumerate(names, 1)]
    anna, boris, clara, walker, late = people
    await night.slash(anna.seat, "newgame", rounds=2, minutes=15)
    both = "round 1 of 2", "round 2 of 2"

    await evening(
        night,
        anna.seat,
        anna.play(0, *both),
        boris.play(70, *both),
        clara.play(160, *both),
        walker.play(30, both[0], give_up_after=2),
        late.play(5 * MINUTE, both[1]),
    )

    podium = (await night.posted(anna.seat, "Match over")).text
    assert "Time is up" not in podium
    for person in anna, boris, clara:
        assert "({}+{})".format(*person.guesses) in line(podium, person.seat.name)
        assert await night.rating(person.seat) > await night.rating(walker.seat)
        (called,) = night.discord.mentions(person.seat)
        assert "Round 2 has begun" in called.text
    assert "(13+13)" in line(podium, "Walker")
    told = [message.notification for message in night.discord.mentions(walker.seat)]
    assert ["Still there?" in text for text in told] == [True, False, True]
    assert f"(13+{late.guesses[0]})" in line(podium, "Late") and "unrated" in line(podium, "Late")
    assert await night.rating(late.seat) is None


@one_database
async def test_a_duel_between_people_who_come_only_when_they_are_mentioned(night, anna, boris):
    async def duellist(seat, secret: str) -> Life:
        random, possible, seen = Random(seat.name), CODES, 0
        while not night.showing(seat, "Had to crack"):
            called = night.discord.mentions(seat)[seen:]
            yield random.uniform(20, 35)  # to notice the phone, or to think
            if not called:
                continue
            seen += 1
            message = called[0]
            if "Accept" in labels(message):
                assert moment(message.text) > night.discord.now
                message = (await night.click(seat, message, "Accept")).original
            assert moment(message.text) > night.discord.now
            if "Set secret" in labels(message):
                await night.fill_in(seat, message, "Set secret", secret)
            else:
                code = random.choice(possible)
                reply = await night.fill_in(seat, message, "Guess", code)
                clue = re.search(r"\dA\dB", reply.public_text)[0]
                possible = [other for other in possible if str(score(other, code)) == clue]

    await night.challenge(anna, boris)
    await evening(night, anna, duellist(anna, "7469"), duellist(boris, "0315"))

    ending = (await night.posted(anna, "Had to crack")).text
    assert "wins" in ending or "A draw" in ending
    assert "ran out of time" not in ending and "⭐" in ending
