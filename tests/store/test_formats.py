"""A stored game looks and plays as it did to the bot that wrote it.

Never edit a dump. Its answers are a snapshot: see tests/snapshots/README.md.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.game_night.night import FIRST_CODE, SECOND_CODE, Night, line, misses
from tests.snapshots import files
from tests.snapshots.drawing import message_lines
from tests.wire import Message, Reply, Seat

from .dumping import (
    BREAK,
    DAILY,
    DUEL,
    ENDED,
    EVENING,
    GROUP,
    HOSTED,
    MANAGED,
    NOTES,
    OPEN,
    PUZZLE,
    RACE,
    REMATCH,
    RIVAL,
    TEAMS,
    WORDS,
    people,
)
from .test_released import DUMPED_AT, RELEASED, upgrade  # noqa: F401 (a fixture)

FORMATS = Path(__file__).with_name("formats")
PLAYED = sorted(FORMATS.glob("*.sql"))  # each by `dumping.py`
# Each channel's players, and the channels in which the daily code was played.
DUMPS = {
    RELEASED / "0001.sql": (dict.fromkeys(range(1, 5), 2), [1]),
    RELEASED / "0001-every-phase.sql": (dict.fromkeys(range(1, 9), 2), []),
    **{
        dump: ({OPEN: 3, RACE: 5, EVENING: 2, RIVAL: 4, BREAK: 2, DUEL: 2, ENDED: 3}, [DAILY])
        for dump in PLAYED
    },
}


@pytest.fixture
def open_dump(discord, upgrade):  # noqa: F811
    async def start(dump: Path) -> Night:
        night = Night(discord, await upgrade(dump, in_place=True))
        await night.slash(Seat(99), "help")  # the outage is over once the bot answers
        return night

    return start


async def answers(night: Night, players: dict[int, int], dailies: list[int]) -> dict:
    found, back_at = {}, night.discord.now

    def since_dump(match: re.Match) -> str:
        # A clock that is nearly over runs until a minute after the return, whenever that is.
        if DUMPED_AT + 60 <= int(match[1]) <= back_at + 61:
            return "<t:return+60"
        return f"<t:{int(match[1]) - DUMPED_AT:+}"

    def shown(reply: Reply) -> list[str]:
        text = "\n".join(message_lines(reply.original))
        text = re.sub(r"(</\w+):\d+>", r"\1>", re.sub(r"<t:(\d+)", since_dump, text))
        return ["private" if reply.original.ephemeral else "public", *text.split("\n")]

    async def ask(seat: Seat, command: str) -> None:
        lines = shown(await night.slash(seat, command))
        same = next((question for question, answer in found.items() if answer == lines), None)
        question = f"{seat.name} in channel {seat.channel}: /{command}"
        found[question] = f"as {same}" if same else lines

    await ask(people(1)[-1], "leaderboard")  # first, while it has the names that were stored
    for seat in people(1)[: max(players.values())]:
        found[f"{seat.name}: /privacy"] = await night.export(seat)
    for channel, count in players.items():
        *seats, onlooker = people(channel)
        for seat in (*seats[:count], onlooker):
            await ask(seat, "board")
        for seat in (*seats[:count], onlooker):
            await ask(seat, "review")
    for channel in dailies:
        for seat in people(channel)[:2]:
            await ask(seat, "daily")
    for seat in people(1)[:2]:
        await ask(seat, "stats")
    return found


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_dump_gives_the_same_answers(open_dump, dump):
    found = await answers(await open_dump(dump), *DUMPS[dump])
    files.check(FORMATS / f"{dump.stem}.json", files.as_json(found) + "\n")


@pytest.mark.parametrize("dump", PLAYED, ids=lambda dump: dump.stem)
async def test_the_games_of_a_dump_play_on(open_dump, dump):
    night = await open_dump(dump)

    olga, anna = people(RACE)[-1], people(RACE)[0]
    public = (await night.slash(olga, "board")).original
    view = (await night.click(olga, public, "Watch")).original
    leader = view.controls[-1]["options"][0]["value"]
    watching = (await night.click(olga, view, "another racer", leader)).text
    assert "Anna" in watching and "Solved in 2" in watching
    is_shared = dump.stem < "0010"  # so it finishes under its one code, and shows no clue
    assert (night.secret(anna) == night.secret(olga)) == is_shared
    assert ("🐂" in public.text) == ("🐂" in watching) == (not is_shared)

    anna, boris, *_ = people(BREAK)
    own = (await night.slash(boris, "board")).original
    assert "Round 2 has begun" in (await night.click(boris, own, "Next round")).text
    await night.solve(anna, 2, round=2)
    await night.solve(boris, round=2)
    podium = (await night.posted(boris, "Match over")).text
    assert "(2+2)" in line(podium, "Anna") and "(3+1)" in line(podium, "Boris")

    anna, boris, *_ = people(OPEN)
    own = (await night.slash(anna, "board")).original
    form = await night.click(anna, own, "Guess")
    assert form.boxes[1] == (NOTES if dump.stem >= "0012" else "")
    await night.discord.submit(form, "", "not 7")
    assert (await night.click(anna, own, "Guess")).boxes[1] == "not 7"
    if dump.stem >= "0009":  # which knows that he has used his daily board since
        await night.click(boris, (await night.slash(boris, "giveup")).original, "Yes, give up")
        await night.posted(boris, "was given up")
    else:
        assert "was given up" in (await night.slash(boris, "giveup")).public_text
    assert night.tables_holding("not 7") == []

    anna, boris, *_ = people(DUEL)
    assert "not your turn" in (await night.guess(anna, SECOND_CODE)).text
    assert "**Boris** wins" in (await night.guess(boris, FIRST_CODE)).public_text

    boris = people(DAILY)[1]
    solved = await night.guess(boris, night.daily_secret(boris), command="daily")
    assert "Solved so far: 2 of 2" in solved.text and "Boris · 2 guesses" in solved.text

    anna, boris, clara, dev, *_ = people(RIVAL)
    assert "You have left" in (await night.miss(clara, round=2)).text
    assert "already guess 1" in (await night.miss(anna, round=2)).text
    for seat in (anna, boris, dev):
        await night.solve(seat, round=2)
    podium = (await night.posted(anna, "Match over")).text
    assert "**Boris** wins" in podium and "(2+3)" in line(podium, "Anna")
    assert "Left the match" in line(podium, "Clara") and "unrated" in line(podium, "Dev")

    _, boris, _, dev, emil, _ = people(RACE)
    assert "You are done" in (await night.guess(emil, night.secret(emil))).text
    await night.guess(dev, *misses(night.secret(dev), 2)[1:], night.secret(dev))
    await night.news(people(EVENING)[0], 20, "**Boris** wins")
    podium = (await night.news(boris, 45, "**Anna** wins")).text
    assert "assisted" in line(podium, "Dev") and "Emil" not in podium
    assert "away" in line(podium, "Boris") and "away" in line(podium, "Clara")

    if dump.stem >= "0007":
        assert "cracked it in 2" in (await night.solve(WORDS[0])).public_text
        assert "Solved in 2" in (await night.solve(PUZZLE[1])).text
        assert "draw" in (await night.solve(TEAMS[1], round=2)).public_text
        assert "Until then it is `classic`" in (await night.settings(WORDS[0])).text

    if dump.stem >= "0010":
        assert "Member 42 · not started yet" in await night.board(REMATCH[1])
        await night.solve(REMATCH[1])
        await night.solve(REMATCH[0])
        await night.posted(REMATCH[0], "**Member 42** wins")

    if dump.stem >= "0011":
        assert "Not rated: time ran out" in await night.board(GROUP[1])

    if dump.stem >= "0013":
        host, guest = HOSTED
        assert host.name in (await night.guess(guest, FIRST_CODE)).public_text
        start = await night.news(host, DUMPED_AT + 3600 - night.discord.now, "night has begun")
        assert start.notified == {guest.user_id} and "Exactly one code fits" in start.text

    if dump.stem >= "0006":
        champion, leader, cheat = MANAGED
        assert "barred you" in (await night.slash(cheat, "newgame")).text
        assert "off the records" in await night.board(leader)
        assert f"🥇 {leader.name} · 1105?" in await night.leaders(cheat, "rating")
        assert f"Season 1 · 👑 {champion.name}" in await night.leaders(leader, "champions")
        assert "may last 30 min" in (await night.slash(leader, "newgame", minutes=31)).text
        assert "#2" in (await night.next_post(leader)).text


@pytest.mark.parametrize("dump", PLAYED, ids=lambda dump: dump.stem)
async def test_a_board_that_an_older_bot_posted_is_still_kept_up_to_date(open_dump, dump):
    anna, boris, *_ = people(DUEL)
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(dump.read_text("utf-8"))
        column = "message" if dump.stem < "0011" else "json_extract(messages, '$[0][0]')"
        sql = f"SELECT channel, {column} FROM games WHERE ended_at IS NULL AND {column} > 0"
        boards = {
            channel: Message(channel, {"content": "old"}, id) for channel, id in old.execute(sql)
        }
    night = await open_dump(dump)
    night.discord.messages.update((board.id, board) for board in boards.values())

    racer = people(RACE)[3]
    await night.guess(racer, misses(night.secret(racer), 2)[1])
    await night.discord.until(lambda: "Dev · 2 guesses" in boards[racer.channel_id].text)
    await night.guess(boris, "9012")
    if board := boards.get(anna.channel_id):  # the first formats kept no live board
        await night.discord.until(lambda: board.text == "`5687` **2 bulls, 2 cows (2A2B)** · Anna")
    assert board or dump.stem < "0007"
