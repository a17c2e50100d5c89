"""While the database is out of order a guess gets "try again", and afterwards it just works."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import pytest

from bot.store.engine.opening import begin_writing, open_engine
from tests.playing import query, secret, stored_game, wrong_codes
from tests.wire import Seat

on_sqlite = pytest.mark.parametrize("database_kind", ["sqlite"])
on_postgresql = pytest.mark.parametrize("database_kind", ["postgresql"])


@asynccontextmanager
async def outage(discord, folder, database_url):
    """Yields the bot, and a function to call while the database is out of order."""
    bot = await discord.start(folder, env={"DATABASE_URL": database_url})
    seats = [Seat(user=n, channel=n) for n in range(1, 11)]
    winning = {}
    for seat in seats:
        await discord.slash(seat, "newgame")
        winning[seat] = secret(database_url, seat)
        await discord.slash(seat, "guess", code=next(wrong_codes(winning[seat])))

    def everyone_wins():
        return asyncio.gather(*(discord.slash(s, "guess", code=winning[s]) for s in seats))

    async def refused():
        for reply in await everyone_wins():
            assert "try again" in reply.text and not reply.public_text

    yield bot, refused
    assert query(database_url, "SELECT * FROM results") == []
    assert [len(stored_game(database_url, seat)["moves"]) for seat in seats] == [1] * 10
    assert all("cracked it in 2" in reply.public_text for reply in await everyone_wins())
    assert "database is unavailable" in bot.output and "Traceback" not in bot.output


async def test_locked(discord, tmp_path, database_url):
    async with outage(discord, tmp_path, database_url) as (_bot, refused):
        engine = open_engine(database_url, migrate=False)
        with engine.connect() as other:
            begin_writing(other)
            other.exec_driver_sql("UPDATE games SET scope = scope")
            await refused()
        engine.dispose()


@on_sqlite
async def test_a_full_disk(discord, tmp_path, database_url):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process's files needs Linux")
    async with outage(discord, tmp_path, database_url) as (bot, refused):
        # With room for part of a page in an empty -wal file, each commit fails half way. The room
        # is not reckoned from the file's size, because the bot may empty the file at any moment.
        query(database_url, "PRAGMA wal_checkpoint(TRUNCATE)")
        room = query(database_url, "PRAGMA page_size")[0].page_size - 100
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
        await refused()
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))


@on_postgresql
async def test_a_server_out_of_space_at_a_transactions_last_write(discord, tmp_path, database_url):
    async with outage(discord, tmp_path, database_url) as (_bot, refused):
        query(
            database_url,
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE UPDATE ON games EXECUTE FUNCTION no_room()",
        )
        await refused()
        query(database_url, "DROP TRIGGER no_room ON games")


@contextmanager
def cluster_of_its_own():
    script = Path(__file__).parents[2] / ".ci" / "postgres"
    report = 'echo "$TEST_POSTGRES_URL"; echo "$TEST_POSTGRES_CTL"; cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([script, "sh", "-c", report], **pipes) as cluster:
        yield cluster.stdout.readline().strip(), cluster.stdout.readline().split()


@pytest.mark.skipif("TEST_POSTGRES_CTL" not in os.environ, reason="PostgreSQL: use .ci/postgres")
async def test_a_server_that_crashes_and_restarts(discord, tmp_path):
    with cluster_of_its_own() as (url, pg_ctl):
        async with outage(discord, tmp_path, url) as (bot, refused):
            await asyncio.to_thread(subprocess.check_call, [*pg_ctl, "-m", "immediate", "stop"])
            await refused()
            await asyncio.to_thread(subprocess.check_call, [*pg_ctl, "start"])
        # A restart between two guesses is not noticed at all.
        await asyncio.to_thread(subprocess.check_call, [*pg_ctl, "-m", "fast", "restart"])
        assert (await discord.slash(Seat(), "newgame")).public_text
        await bot.stop()
