"""Every released format opens, whole. Never edit a dump; add one for each new format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.backup import restore
from tests.playing import secret
from tests.wire import Seat

DUMPS = sorted(Path(__file__).with_name("released").glob("*.sql"))
DUMPED_AT = 1_800_000_030


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_stored_games_play_on(discord, tmp_path, database_kind, database_url, dump):
    old = tmp_path / "old.db"
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    if database_kind == "sqlite":
        database_url = f"sqlite:///{old}"
    else:
        restore(database_url, old, lambda *_: None)
    discord.set_time(DUMPED_AT)
    await discord.start(tmp_path, env={"DATABASE_URL": database_url})

    async def says(user, channel, command, **options):
        return (await discord.slash(Seat(user, channel), command, **options)).text

    assert "**Ana** wins" in await says(1, 1, "board")
    assert "Ana · 1105" in await says(1, 1, "leaderboard")
    assert "Daily streak: 1" in await says(1, 1, "stats")
    assert "9 tries left" in await says(2, 1, "daily")
    for channel, outcome in ((2, "cracked it in 2"), (3, "next round")):
        code = secret(database_url, Seat(channel=channel))
        assert outcome in await says(1, channel, "guess", code=code)
    assert "A draw" in await says(2, 4, "guess", code="1234")
