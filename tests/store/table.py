"""The service on a real database, with no Discord in front of it."""

import asyncio
import time
from contextlib import contextmanager
from random import Random

import pytest
from sqlalchemy import event

from bot.core.game import Person, Place
from bot.core.rules import Options
from bot.service import Request, Service
from bot.service.games import play, starting
from bot.service.games.orders import Order
from bot.store.engine.database import Database
from bot.store.engine.opening import open_engine
from tests.playing import query

on_sqlite = pytest.mark.parametrize("database_kind", ["sqlite"])
on_postgresql = pytest.mark.parametrize("database_kind", ["postgresql"])


def guess(service, request, typed, target):
    return play.act(service, request, Order("guess", typed, target))


class Table:
    """A service with a still clock and seeded secrets, whose commits are counted."""

    def __init__(self, url):
        self.url, self.now, self.commits = url, 1e9, []
        self.engine = open_engine(url)
        event.listen(self.engine, "commit", self.commits.append)
        self.service = Service(Database(self.engine), None, lambda: self.now, Random(1))

    async def start(self, *channels):
        await asyncio.gather(
            *(
                starting.new_game(self.service, request(n, n), starting.Wish(Options(length=6)))
                for n in channels
            )
        )

    def guess(self, channel, code="012345", person=1):
        asked = request(1000 * person + channel, channel, person)
        return guess(self.service, asked, code, None)

    def guesses_stored(self):
        rows = query(self.url, "SELECT channel, state FROM games ORDER BY channel")
        return [row.channel for row in rows if '"moves":[]' not in row.state]


@contextmanager
def table_on(url):
    table = Table(url)
    try:
        yield table
    finally:
        table.service.database.close()


def request(number, channel, person=1):
    place = Place(1, 1, channel, "en-US", True)
    return Request(number, Person(person, f"P{person}"), place, time.monotonic() + 60)
