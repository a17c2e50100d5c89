"""Play games into every phase, and dump the database as a sample of the current format.

python -m tests.store.dumping tests/store/formats/NNNN.sql
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.game_night.night import FIRST_CODE, HOUR, OwnNight
from tests.game_night.nights.hosting import announce, join, settled
from tests.store.test_released import DUMPED_AT
from tests.wire import MODERATOR, Discord, Seat

NAMES = "Anna", "Boris", "Clara", "Dev", "Emil", "Olga"  # Olga only watches
OPEN, RACE, EVENING, RIVAL, BREAK, DUEL, ENDED, DAILY = range(1, 9)
MANAGED = [Seat(n, channel=20, guild=2, name=f"Member {n}") for n in (21, 22, 23)]  # from 0006 on
WORDS, PUZZLE, TEAMS = (  # from 0007 on
    [Seat(n, channel, guild=3, name=f"Member {n}") for n in (31, 32)] for channel in (31, 32, 33)
)
REMATCH = [Seat(n, channel=41, guild=4, name=f"Member {n}") for n in (41, 42)]  # from 0010 on
GROUP = [Seat(n, channel=51, group=True, name=f"Member {n}") for n in (51, 52)]  # from 0011 on
HOSTED = [Seat(n, channel=61, guild=61, name=f"Member {n}") for n in (61, 62)]  # from 0013 on
NOTES = "4 is out\n8 or 9? 🤔"


def people(channel: int) -> list[Seat]:
    return [Seat(n, channel, name=name) for n, name in enumerate(NAMES, 1)]


async def play(night: OwnNight) -> None:
    def go_to(seconds_before: int) -> None:
        assert night.discord.now < DUMPED_AT - seconds_before, "too slow for this timetable"
        night.discord.set_time(DUMPED_AT - seconds_before)

    winner, loser, cheat = MANAGED
    await night.settings(winner, daily_post="here", daily_hour=6, max_minutes=30)
    await night.win_duel(winner, loser)
    await night.close_season(winner)
    await night.win_duel(loser, winner)
    await night.win_duel(cheat, loser)
    await night.void(winner)
    await night.moderate(winner, "bar", member=cheat)
    await night.caught_up(winner)

    await play_a_setters_code_and_announce_a_night(night)

    await night.duel(*GROUP)
    await night.guess(GROUP[0], "9012")  # and the other's time runs out
    await night.solve_daily(people(DAILY)[0], 2)
    last_race = await night.race(dict(zip(REMATCH, (2, 3), strict=True)))
    anna, boris, clara, *_ = people(ENDED)
    await night.race({anna: 2, boris: 3, clara: 4}, rounds=2)
    await night.play_round({anna: 3, boris: 3, clara: 2}, round=2)

    anna, boris, clara, *_, olga = people(OPEN)
    await night.slash(anna, "newgame", mode="race")
    await night.slash(replace(olga, permissions=MODERATOR), "giveup")
    await night.caught_up(anna)
    board = (await night.slash(anna, "newgame")).original
    await night.discord.submit(await night.click(anna, board, "Guess"), "", NOTES)  # from 0012 on
    for seat, code in zip((anna, boris, clara), ("0123", "4567", "8901"), strict=True):
        assert "4A0B" not in (await night.guess(seat, code)).text
    await night.slash(clara, "giveup")
    await night.slash(boris, "hint")

    go_to(230)
    anna, boris, clara, _, emil, _ = people(RACE)
    await night.slash(anna, "newgame", mode="race")
    await night.solve(anna, 2)
    for seat in (clara, emil):
        await night.miss(seat)
    await night.erase(emil)
    anna, boris, clara, *_ = people(RIVAL)
    await night.slash(anna, "newgame", mode="race", rounds=2, rival="normal")
    for seat, guesses in ((boris, 3), (anna, 2), (clara, 1)):
        await night.solve(seat, guesses)

    go_to(190)
    anna, boris, *_ = people(BREAK)
    await night.slash(anna, "newgame", mode="race", rounds=2)
    await night.solve(anna, 2)
    await night.solve(boris, 3)

    go_to(130)
    await night.miss(people(RACE)[1])
    boris = people(DAILY)[1]
    await night.open_daily(boris)
    assert "4A0B" not in (await night.guess(boris, "0123", command="daily")).text

    go_to(100)
    await night.warned(people(RACE)[2])
    await play_words_a_puzzle_and_teams(night)
    await night.click(REMATCH[0], last_race, "Play again")
    await night.miss(REMATCH[0])
    await night.caught_up(REMATCH[0])

    go_to(35)
    await night.posted(people(RACE)[2], "💤 Clara")
    anna, boris, clara, dev, *_ = people(RIVAL)
    standings = await night.posted(anna, "next round starts")
    for seat in (anna, boris, clara):
        await night.click(seat, standings, "Next round")
    await night.miss(anna, 2, round=2)
    await night.miss(dev, round=2)
    await night.click(clara, await night.posted(anna, "round 2 of"), "Leave match")
    dev = people(RACE)[3]
    await night.miss(dev)
    await night.click(dev, (await night.slash(dev, "hint")).original, "Yes")
    anna, boris, *_ = people(DUEL)
    await night.duel(anna, boris)
    await night.guess(anna, "5687")

    go_to(6)
    await night.warned(people(RACE)[1])
    anna = people(BREAK)[0]
    await night.click(anna, await night.posted(anna, "next round starts"), "Next round")
    anna, boris, *_ = people(EVENING)
    board = (await night.slash(anna, "newgame", mode="race", minutes=60)).original
    question = await night.miss(boris)  # his daily board is under way
    await night.click(boris, question.original, "The race")
    await night.solve(boris)
    await night.posted(anna, "results come")
    await night.click(anna, board, "Show results")
    for channel in range(OPEN, DAILY):
        await night.caught_up(people(channel)[0])
    assert night.discord.now < DUMPED_AT


async def play_words_a_puzzle_and_teams(night: OwnNight) -> None:
    await night.settings(WORDS[0], daily_preset="words")
    await night.slash(WORDS[0], "newgame", preset="words")
    await night.guess(WORDS[1], "cards")
    await night.slash(PUZZLE[0], "newgame", mode="puzzle")
    await night.miss(PUZZLE[1])
    lobby = (await night.slash(TEAMS[0], "newgame", mode="teams", preset="baseball")).original
    await night.click(TEAMS[1], lobby, "Join Cows")
    await night.click(TEAMS[0], lobby, "Start")
    await night.guess(TEAMS[0], night.secret(TEAMS[0]))
    for first, _second in WORDS, PUZZLE, TEAMS:
        await night.caught_up(first)


async def play_a_setters_code_and_announce_a_night(night: OwnNight) -> None:
    host, guest = HOSTED
    await night.discord.submit(await night.slash(host, "newgame", my_code=True), FIRST_CODE)
    await night.guess(guest, "9012")
    ahead = DUMPED_AT + HOUR - night.discord.now
    await join(night, await announce(night, host, ahead, weekly=True, mode="puzzle"), guest)
    await settled(night, host)


async def dump(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "dumped.db")
        async with Discord() as discord:
            discord.set_time(DUMPED_AT - 1000)
            night = OwnNight(discord, f"sqlite:///{database}", Path(folder))
            await night.start()
            await play(night)
            await night.kill()
            assert not discord.faults, discord.faults
        with closing(sqlite3.connect(database)) as connection:
            text = "\n".join(connection.iterdump()) + "\n"
    with path.open("x", encoding="utf-8") as file:
        file.write(text)


if __name__ == "__main__":
    asyncio.run(dump(Path(sys.argv[1])))
