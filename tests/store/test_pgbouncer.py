"""Behind PgBouncer in transaction mode, each transaction may run in another server session."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import event, make_url
from sqlalchemy.exc import OperationalError

from bot.store import events
from bot.store.backups.copying import back_up, examine, restore
from bot.store.engine import opening
from bot.store.engine.database import Database
from bot.store.engine.opening import open_engine
from tests.hosting.test_backup import contents, fill, quiet
from tests.playing import secret, stored_game, wrong_codes
from tests.store.migrating import before_any_migration
from tests.wire import Seat

pytestmark = pytest.mark.parametrize("database_kind", ["postgresql"])

SESSIONS = 3
CONFIG = """
[databases]
* = host={server.host} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
log_connections = 0
log_disconnections = 0
"""


@pytest.fixture
def pooled(database_url):
    """The address of `database_url` through a PgBouncer that takes its sessions in turn."""
    # Debian keeps it off an ordinary user's PATH.
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        pytest.skip("PgBouncer: install it (on Debian: apt-get install pgbouncer)")
    server = make_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        config = CONFIG.format(server=server, port=port, sessions=SESSIONS)
        Path(folder, "pgbouncer.ini").write_text(config)
        Path(folder, "users.txt").write_text(f'"{server.username}" "{server.password or ""}"\n')
        if user:
            for path in (folder, *Path(folder).iterdir()):
                shutil.chown(path, user)
        how = {"cwd": folder, "user": user, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([program, "pgbouncer.ini"], **how) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                url = server.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
                before = sessions(url)
                yield url
                assert sessions(url) == before, "the bot left something for the pool's next client"
            finally:
                process.kill()


def sessions(url):
    """What another client would find in each of the pool's sessions."""
    import psycopg

    state = """SELECT pid,
        ARRAY(SELECT name || setting FROM pg_settings WHERE source = 'session'),
        ARRAY(SELECT statement FROM pg_prepared_statements),
        ARRAY(SELECT name FROM pg_cursors WHERE name != ''),
        ARRAY(SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = me.pid)
        FROM pg_backend_pid() AS me(pid)"""
    with ExitStack() as stack:
        clients = [stack.enter_context(psycopg.connect(url)) for _ in range(SESSIONS)]
        return sorted(client.execute(state).fetchone() for client in clients)


async def test_every_guess_counts(discord, tmp_path, pooled):
    bot = await discord.start(tmp_path, env={"DATABASE_URL": pooled})

    async def play(seat):
        await discord.slash(seat, "newgame")
        codes = wrong_codes(secret(pooled, seat))
        for _ in range(9):
            assert (await discord.slash(seat, "guess", code=next(codes))).public_text

    seats = [Seat(user=n, channel=n) for n in range(1, 5)]
    await asyncio.gather(*map(play, seats))
    assert await bot.stop() == 0
    assert [len(stored_game(pooled, seat)["moves"]) for seat in seats] == [9] * len(seats)
    assert "Traceback" not in bot.output


def test_every_transaction_gives_up_on_a_lock(pooled, monkeypatch):
    monkeypatch.setattr(opening, "LOCK_WAIT_MS", 20)
    engine = open_engine(pooled)
    with engine.connect() as holder, engine.connect() as db:
        holder.exec_driver_sql("LOCK TABLE games")
        for level in ["READ COMMITTED", "REPEATABLE READ"] * SESSIONS:
            db.execution_options(isolation_level=level)
            assert db.exec_driver_sql("SHOW lock_timeout").scalar() == "20ms"
            assert db.exec_driver_sql("SHOW transaction_isolation").scalar() == level.lower()
            with pytest.raises(OperationalError, match="lock timeout"):
                db.exec_driver_sql("SELECT * FROM games")
            db.rollback()
    engine.dispose()


async def test_a_move_survives_a_connection_that_the_pool_has_dropped(pooled):
    database = Database(engine := open_engine(pooled))
    with engine.connect() as db:
        descriptor = db.connection.driver_connection.fileno()
        with socket.socket(fileno=os.dup(descriptor)) as line:
            line.shutdown(socket.SHUT_RDWR)
    assert await database.write(lambda db: events.claim(db, [1]), time.monotonic() + 60) == {1}
    database.close()


def test_migrating_checking_backing_up_and_restoring(pooled, tmp_path):
    before_any_migration(pooled)
    assert "first start" in examine(pooled)
    open_engine(pooled).dispose()
    assert "up to date" in examine(pooled)
    fill(origin := f"sqlite:///{tmp_path / 'origin.db'}", range(8))
    back_up(origin, tmp_path / "there.db", quiet)
    restore(pooled, tmp_path / "there.db", quiet)
    back_up(pooled, tmp_path / "back.db", quiet)
    assert contents(f"sqlite:///{tmp_path / 'back.db'}") == contents(origin)


def test_a_direct_connection_pays_nothing_for_it(database_url):
    engine, sent = open_engine(database_url), []
    event.listen(engine, "before_cursor_execute", lambda _db, _cursor, sql, *_: sent.append(sql))
    with engine.connect() as db:
        for _ in range(10):
            assert db.exec_driver_sql("SHOW lock_timeout").scalar() == "1s"
            db.commit()
        assert sent == ["SHOW lock_timeout"] * 10
        assert db.exec_driver_sql("SELECT * FROM pg_prepared_statements").all()
    engine.dispose()
