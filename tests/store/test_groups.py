"""Moves that share a transaction end as they would have one at a time."""

import asyncio
import json
import threading
import time
from dataclasses import replace
from functools import partial
from random import Random

from bot.core.refusal import Refusal
from bot.core.rules import Options
from bot.service import SeenBefore, Unavailable, View
from bot.service.daily import boards
from bot.service.games import changes, news, play, starting
from bot.service.games.messages import showing
from bot.service.games.orders import Order, Target
from bot.service.games.which_game import WhichGame
from bot.store.codec import PLAYER
from bot.store.engine import database
from bot.store.tables import metadata
from tests.playing import query, stored_games

from .table import guess, on_postgresql, request, table_on

OWN_CODES = PLAYER.index("secrets")


def some_move(random, number, seen, secrets):
    """Few channels, people and codes, so that moves keep meeting on one game."""
    number -= random.random() < 0.1  # an event delivered twice
    asked = request(number, random.randint(1, 3), random.randint(1, 3))
    code, kind = "".join(random.choices("01", k=3)), random.randrange(10)
    if kind < 2:
        mode = random.choice(["open", "race"]) if kind else "race"
        tiny = {"length": 3, "symbols": 2, "repeats": True} if kind else {}
        options = Options(mode=mode, minutes=1, tries=3, **tiny)
        return partial(starting.new_game, request=asked, wish=starting.Wish(options))
    if kind == 2:
        return partial(play.act, request=asked, order=Order("give_up"))
    if kind == 3 and seen:
        board = random.choice(seen[-5:]).board
        return partial(news.sort_out, game_id=board.game, new=showing(board, number))
    target = None
    if kind < 6 and seen:
        view = random.choice(seen[-5:])
        asked, target = replace(asked, place=view.place), Target(view.board.game, 1)
    typed = random.choice([code, "".join(random.sample("0123456789", 4)), *secrets])
    return partial(guess, request=asked, typed=typed, target=target)


async def outcome(table, move):
    try:
        answer = await move(table.service)
    except (Refusal, SeenBefore) as refusal:
        return type(refusal)
    return answer


async def test_moves_at_once_end_as_moves_in_turn(table, tmp_path):
    random, seen = Random(2), []
    with table_on(f"sqlite:///{tmp_path / 'in-turn.db'}") as in_turn:
        for turn in range(1, 61):
            table.now = in_turn.now = table.now + random.choice([1, 1, 70])
            live = query(in_turn.url, "SELECT state FROM games WHERE ended_at IS NULL ORDER BY id")
            secrets = [json.loads(row.state)["secrets"][0] for row in live]
            for game in stored_games(in_turn.url, "WHERE ended_at IS NULL").values():
                secrets += [code for racer in game["players"] for code in racer[OWN_CODES]]
            secrets.sort()
            some = [some_move(random, 100 * turn + n, seen, secrets) for n in range(20)]
            expected = [await outcome(in_turn, move) for move in some]
            assert await asyncio.gather(*(outcome(table, move) for move in some)) == expected
            views = [view for view in expected if isinstance(view, View)]
            seen += [view._replace(news_at=table.now + 5) for view in views]
    for name in ("games", "players", "results", "members"):
        # `changes` only has to rise, and a group's endings raise it once.
        columns = ", ".join(c.name for c in metadata.tables[name].c if c.name != "changes")
        sql = f"SELECT {columns} FROM {name} ORDER BY 1, 2"
        assert (rows := query(table.url, sql)) and rows == query(in_turn.url, sql)
    assert query(table.url, "SELECT * FROM members WHERE mu IS NOT NULL")
    assert len(table.commits) == 60


async def test_a_game_that_two_changes_reach_in_different_ways_is_saved_once(table):
    await table.start(1)
    by_button = guess(table.service, request(50, 1), "012345", Target(1, 1))
    views = await asyncio.gather(by_button, table.guess(1, "123456"))
    assert [len(view.board.rows) for view in views] == [1, 2]
    ((state,),) = query(table.url, "SELECT state FROM games")
    assert [move[1] for move in json.loads(state)["moves"]] == ["012345", "123456"]


@on_postgresql
async def test_a_locked_game_holds_up_no_other(table):
    await table.start(1, 2, 3)
    with table.engine.connect() as other:
        other.exec_driver_sql("SELECT 1 FROM games WHERE id = 2 FOR UPDATE")
        crowd = [asyncio.create_task(table.guess(2, person=n)) for n in range(1, 21)]
        await asyncio.sleep(0)
        await asyncio.gather(table.guess(1), table.guess(3))
        # The crowd waits a second each, a few at a time, and the others did not queue behind it.
        assert not all(guess.done() for guess in crowd[:8])
        for waiting in crowd:
            waiting.cancel()
        await asyncio.gather(*crowd, return_exceptions=True)
    assert table.guesses_stored() == [1, 3]


@on_postgresql
async def test_a_stalled_group_holds_up_no_later_move(table):
    await table.start(1, 2)
    stalled, thaw = threading.Event(), threading.Event()

    def stall(locked, now):
        stalled.set()
        return thaw.wait(30)

    group = asyncio.create_task(changes.chore(table.service, 2, stall))
    await asyncio.to_thread(stalled.wait)
    await table.guess(1)
    thaw.set()
    assert await group and table.guesses_stored() == [1]


@on_postgresql
async def test_a_write_that_fails_costs_only_its_own_move(table):
    await table.start(1, 2, 3)
    query(table.url, "ALTER TABLE games ADD CHECK (state NOT LIKE '%987654%') NOT VALID")
    guesses = table.guess(1), table.guess(2, "987654"), table.guess(3)
    answers = await asyncio.gather(*guesses, return_exceptions=True)
    assert [type(answer) for answer in answers] == [View, RuntimeError, View]
    assert "987654" not in str(answers[1]) and table.guesses_stored() == [1, 3]


async def test_a_job_given_up_on_is_not_stored_with_its_group(table, monkeypatch):
    monkeypatch.setattr(database, "STALLED_AFTER", 0)
    await table.start(1, 2)
    hurried = replace(request(77, 1), start_by=time.monotonic() + 0.2)

    def until_given_up(locked, now):
        while not impatient.done():
            time.sleep(0.01)
        locked.put(locked.get(changes.Key(2))._replace(news_at=5))

    impatient = asyncio.create_task(guess(table.service, hurried, "012345", None))
    patient = asyncio.create_task(changes.chore(table.service, 2, until_given_up))
    answers = await asyncio.gather(impatient, patient, return_exceptions=True)
    assert [type(answer) for answer in answers] == [Unavailable, type(None)]
    assert table.guesses_stored() == []
    assert not query(table.url, "SELECT * FROM events WHERE id = 77")
    assert query(table.url, "SELECT id FROM games WHERE news_at = 5") == [(2,)]


async def test_a_guess_in_the_group_that_ends_its_game_is_not_spent_on_the_daily(table):
    await boards.play(table.service, request(1, 1), None)
    table.now += 1
    await starting.new_game(table.service, request(2, 1), starting.Wish(Options()))
    ((state,),) = query(table.url, "SELECT state FROM games WHERE id = 2")
    winning = table.guess(1, json.loads(state)["secrets"][0], person=2)
    won, late = await asyncio.gather(winning, table.guess(1, "0123"), return_exceptions=True)
    assert won.board.ending and isinstance(late, WhichGame) and late.here_ended


async def test_a_guess_that_is_older_than_the_channels_game_still_reaches_the_daily(table):
    await boards.play(table.service, request(1, 1), None)
    await starting.new_game(table.service, request(9000, 1, person=2), starting.Wish(Options()))
    assert (await table.guess(1, "0123")).board.day == 1
