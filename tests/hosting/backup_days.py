"""Play and back up on numbered days. Day 1 is January 1, 2027."""

import shutil
import sqlite3
from contextlib import closing
from threading import Event
from types import SimpleNamespace

from bot.store.backups.copying import sqlite_url
from bot.store.engine.opening import open_engine

DAY = 24 * 3600
NEW_YEAR = 1_798_761_600
DISCORD_EPOCH = 1_420_070_400


def on(day):
    """Noon of that day."""
    return NEW_YEAR + (day - 0.5) * DAY


def play(folder, day, hour=0):
    """Store a finished game, in a new database if there is none."""
    open_engine(sqlite_url(folder.database)).dispose()
    now = NEW_YEAR + (day - 1) * DAY + hour * 3600
    event = (now - DISCORD_EPOCH) * 1000 << 22
    with closing(sqlite3.connect(folder.database)) as db, db:
        db.execute("INSERT INTO events VALUES (?)", (event,))
        columns = "id, scope, shard_key, ended_at, state"
        db.execute(f"INSERT INTO games ({columns}) VALUES (?, 1, 0, ?, '{{}}')", (event, now))


def run(folder, *numbers):
    for day in numbers:
        folder.daily(on(day), Event())


def files(folder):
    return {file.name: file.stat().st_mtime_ns for file in folder.path.iterdir()}


def days(folder):
    return sorted(found.day.day for found in folder.backups())


def free_space(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))
