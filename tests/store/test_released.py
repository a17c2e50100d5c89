"""Every released format opens, whole. Never edit a dump; add one for each new format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.backups.copying import restore
from tests.game_night.night import FIRST_CODE, MINUTE, SECOND_CODE, Night
from tests.playing import query, secret
from tests.store.migrating import copy_unmigrated
from tests.wire import Message, Seat

RELEASED = Path(__file__).with_name("released")
DUMPS = sorted(RELEASED.glob("????.sql"))
DUMPED_AT = 1_800_000_020


@pytest.fixture
def upgrade(discord, tmp_path, database_kind, database_url):
    """Start the bot on a dump. PostgreSQL gets it as a backup, or as its own old rows."""

    async def start(dump: Path, in_place: bool = False) -> str:
        old, url = tmp_path / "old.db", database_url
        with closing(sqlite3.connect(old)) as connection:
            connection.executescript(dump.read_text(encoding="utf-8"))
        if database_kind == "sqlite":
            url = f"sqlite:///{old}"
        elif in_place:
            copy_unmigrated(old, url)
        else:
            restore(url, old, lambda *_: None)
        discord.hold_time()
        discord.set_time(DUMPED_AT)
        await discord.start(tmp_path, env={"DATABASE_URL": url})
        return url

    return start


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_stored_games_play_on(discord, upgrade, dump):
    database_url = await upgrade(dump)

    async def says(user, channel, command, **options):
        return (await discord.slash(Seat(user, channel), command, **options)).text

    assert "Ana · 1105?\n🥈 Bø · 895?" in await says(3, 1, "leaderboard")
    assert "**Ana** wins" in await says(1, 1, "board")
    assert "Daily streak: 1" in await says(1, 1, "stats")
    assert "9 tries left" in await says(2, 1, "daily")
    for channel, outcome in ((2, "cracked it in 2"), (3, "Solved in 2")):
        code = secret(database_url, Seat(channel=channel))
        assert outcome in await says(1, channel, "guess", code=code)
    question = await discord.slash(Seat(2, 4), "guess", code="1234")  # Bø has just used /daily
    await discord.click(Seat(2, 4), question.original, "The duel")
    await Night(discord, database_url).posted(Seat(2, 4), "A draw")


async def test_races_matches_and_duels_of_format_0001_finish_from_every_phase(discord, upgrade):
    night = Night(discord, await upgrade(RELEASED / "0001-every-phase.sql", in_place=True))
    counting_down, evening, resting, last_round, challenged, setting, turn, forfeited = (
        (Seat(1, channel, name="Anna"), Seat(2, channel, name="Boris")) for channel in range(1, 9)
    )

    async def press(seat: Seat, action: str, round: int = 1):
        """A button as the released bot posted it."""
        sql = "SELECT id FROM games WHERE channel = :here"
        ((game,),) = query(night.database_url, sql, here=seat.channel_id)
        button = {"type": 2, "style": 1, "label": "old", "custom_id": f"{action}:{game}:{round}:"}
        body = {"components": [{"type": 1, "components": [button]}]}
        message = discord.messages[game] = Message(seat.channel_id, body, game)
        return await night.click(seat, message, "old")

    await night.caught_up(counting_down[0])
    assert not night.showing(counting_down[0], "Still there?"), "their last guess was just now"
    # An ending is not judged again, though this one would count for nobody today.
    assert "**Anna** wins" in await night.board(forfeited[0])
    await press(resting[0], "next")
    assert "Round 2 has begun" in (await press(resting[1], "next")).public_text
    assert (await press(challenged[1], "accept")).original.notified == {challenged[0].user_id}
    await discord.submit(await press(setting[1], "secret"), SECOND_CODE)
    await night.guess(setting[0], SECOND_CODE)
    assert "A draw" in (await night.guess(setting[1], FIRST_CODE)).public_text
    for seat in evening:
        await night.solve(seat, 3)
    await night.solve(resting[0], round=2)
    assert "**Anna** wins" in (await night.finish(resting[1], round=2)).text

    assert (await night.news(turn[1], 80, "your turn")).notified == {turn[1].user_id}
    assert "Time is up" in (await night.news(counting_down[0], 30, "**Boris** wins")).text
    await night.warned(last_round[0])
    assert "(1+13)" in (await night.news(last_round[0], MINUTE, "**Anna** wins")).text
    await night.posted(turn[0], "Boris ran out of time")
    assert "Results by" in await night.board(evening[0])
    await night.news(evening[0], 60 * MINUTE, "2 players share")
