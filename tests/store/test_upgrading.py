"""An upgrade reads a few games at a time, and one that is killed has changed nothing."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from runpy import run_path

import pytest
from sqlalchemy import Engine, event

from bot.core.game import Person
from bot.core.modes import MODES
from bot.core.modes.racing import placings, waiting
from bot.service.games.orders import Order
from bot.service.games.which_game import to_act_on
from bot.store import games
from bot.store.engine.opening import MIGRATIONS, open_engine
from bot.store.games import Key
from tests.game_night.night import OwnNight
from tests.playing import query, stored_games

from .dumping import EVENING, MANAGED, people
from .migrating import copy_unmigrated
from .test_formats import DUMPS, FORMATS
from .test_released import DUMPED_AT, RELEASED

KILLED_HALF_WAY = """
import os, signal, sys
from sqlalchemy import Engine, event
from bot.store.engine.opening import open_engine

batches = []

@event.listens_for(Engine, "after_cursor_execute")
def count(_db, _cursor, statement, *_):
    if statement.startswith("DELETE FROM players"):
        batches.append(statement)
    if len(batches) == 2:
        os.kill(os.getpid(), signal.SIGKILL)

open_engine(sys.argv[1])
"""


@pytest.fixture
def old(tmp_path, database_kind, database_url):
    """A database in a dump's own format, with so many more copies of a race."""

    def make(dump, copies=0, name="old.db"):
        with closing(sqlite3.connect(tmp_path / name)) as db, db:
            db.executescript(dump.read_text(encoding="utf-8"))
            race = "FROM games WHERE state LIKE '%\"race\"%' LIMIT 1"
            columns = "scope, shard_key, channel, state"
            sql = f"INSERT INTO games (id, ended_at, {columns}) SELECT ?, 1, {columns} {race}"
            db.executemany(sql, [(n + 1,) for n in range(copies)])
        if database_kind == "sqlite":
            return f"sqlite:///{tmp_path / name}"
        copy_unmigrated(tmp_path / name, database_url)
        return database_url

    return make


def everything(url):
    names = "alembic_version", "games", "players", "results"
    return [query(url, f"SELECT * FROM {name} ORDER BY 1") for name in names]


def test_a_killed_upgrade_loses_nothing_and_the_next_one_moves_every_guess(old):
    url = old(RELEASED / "0001-every-phase.sql", copies=500)
    before = everything(url)
    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, url])
    assert killed.returncode == -signal.SIGKILL
    assert everything(url) == before

    open_engine(url).dispose()
    upgraded = stored_games(url)
    assert len(upgraded) == len(before[1]) > 500
    for row in before[1]:
        was, now = json.loads(row.state), upgraded[row.id]
        assert sorted(now["moves"]) == sorted(was["moves"])
        assert [fields[:2] for fields in now["players"]] == [one[:2] for one in was["players"]]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_each_racer_gets_the_status_that_the_rules_would_give(old, dump):
    engine = open_engine(url := old(dump))
    rows = query(url, "SELECT game, player, status FROM players WHERE status IS NOT NULL")
    with engine.connect() as db:
        for game_id, player, status in rows:
            game = games.load(db, Key(game_id)).game
            assert status == waiting.status(game, game.player(player))
    engine.dispose()
    assert rows


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_each_live_racer_gets_the_sort_key_that_the_rules_would_give(old, dump):
    engine = open_engine(url := old(dump))
    live = "summary IS NOT NULL AND game IN (SELECT id FROM games WHERE ended_at IS NULL)"
    rows = query(url, f"SELECT game, player, sort_key FROM players WHERE {live}")
    with engine.connect() as db:
        for game_id, player, sort_key in rows:
            game = games.load(db, Key(game_id)).game
            assert sort_key == placings.sort_key(game, game.player(player))
    engine.dispose()
    assert rows


def test_a_damaged_race_is_left_as_it_was_and_stops_no_upgrade(old):
    url = old(RELEASED / "0001-every-phase.sql", copies=2)
    state = json.loads(query(url, "SELECT state FROM games WHERE id = 1")[0].state)
    cut_move = json.dumps(state | {"moves": [[*state["players"][0][:1], "01"]]})
    for game, text in (1, cut_move), (2, json.dumps(state)[:-9]):
        query(url, "UPDATE games SET state = :text WHERE id = :game", text=text, game=game)
    damaged = query(url, "SELECT state FROM games WHERE id < 3 ORDER BY id")
    engine = open_engine(url)
    assert query(url, "SELECT state FROM games WHERE id < 3 ORDER BY id") == damaged
    with engine.connect() as db:
        assert len(games.fetch(db, [Key(1), Key(2)], [], True, None).damaged) == 2
    engine.dispose()


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_an_upgrade_holds_one_batch_of_games_at_a_time(old):
    url, sizes = old(RELEASED / "0001-every-phase.sql", copies=1000), []

    def note(_db, _cursor, statement, rows, _context, many):
        if many and statement.startswith("UPDATE games"):
            sizes.append(len(rows))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        open_engine(url).dispose()
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert sum(sizes) > 1000 and max(sizes) <= 200


@pytest.mark.parametrize(
    "dump", [d for d in DUMPS if d.stem in ("0001", "0005")], ids=lambda d: d.stem
)
def test_old_results_learn_whether_they_were_rated_or_alone(old, dump):
    open_engine(url := old(dump)).dispose()
    stored, rows = stored_games(url), query(url, "SELECT * FROM results")
    for row in rows:
        changes = {fields[0]: fields[6] for fields in stored[row.game]["players"]}
        rated = sum(change is not None for change in changes.values())
        assert row.opponents == (None if changes[row.player] is None else rated - 1)
        assert bool(row.alone) == (sum(other.game == row.game for other in rows) == 1)
    assert rows


async def test_old_results_count_as_the_same_games_would_today(discord, database_url, tmp_path):
    night, (anna, boris, *_) = OwnNight(discord, database_url, tmp_path), people(1)
    await night.start()
    await night.win_alone(anna)
    await night.win_duel(anna, boris)
    for options in {}, {"mode": "race"}:
        await night.slash(anna, "newgame", **options)
        hint = (await night.slash(anna, "hint")).original
        if options:
            await night.click(anna, hint, "agree")
            await night.solve(boris, 2)
        await night.solve(anna)
    await night.results(anna)
    await night.kill()
    sql = "SELECT alone, hinted, opponents FROM results ORDER BY game, player"
    today = query(database_url, sql)
    assert today == [(1, 0, None), (0, 0, 1), (0, 0, 1), (1, 1, None), (0, 1, 1), (0, 0, 1)]

    query(database_url, "UPDATE results SET alone = false, hinted = false, opponents = NULL")
    migration = run_path(MIGRATIONS / "versions" / "0006_running_a_server.py")
    with (engine := open_engine(database_url)).begin() as db:
        migration["_describe_results"](db)
    engine.dispose()
    assert query(database_url, sql) == today


def test_old_results_learn_their_season_rating_change_and_pair_limit(old):
    """The dump's server 2 has closed its first season. Its later duel is made one too many."""
    url = old(FORMATS / "0007.sql")
    managed = MANAGED[0].guild_id
    sql = "SELECT game, player FROM results WHERE scope = :here ORDER BY game, player"
    *_, (late, _player) = query(url, sql, here=managed)
    unrated = """REPLACE(state, '"unrated"\\:null', '"unrated"\\:"same_pair"')"""
    query(url, f"UPDATE games SET state = {unrated} WHERE id = :game", game=late)
    daily = query(url, "SELECT game, scope FROM results WHERE day = 1")[0]
    query(url, "UPDATE results SET preset = 'words' WHERE game = :game", game=daily.game)
    query(url, "UPDATE days SET secret = '9999' WHERE scope = :here", here=daily.scope)
    open_engine(url).dispose()

    stored = stored_games(url)
    for row in query(url, "SELECT * FROM results"):
        changes = {fields[0]: fields[6] for fields in stored[row.game]["players"]}
        assert row.rating_change == changes[row.player]
        assert row.season - 1 == row.past_pair_limit == (row.game == late)
    used = query(url, "SELECT preset, code FROM used_codes WHERE scope = :s", s=daily.scope)
    assert sorted(used) == [("classic", "9999"), ("words", stored[daily.game]["secrets"][0])]


def test_each_modes_state_moves_into_its_own_fields(old):
    url = old(FORMATS / "0008.sql")
    before = {row.id: json.loads(row.state) for row in query(url, "SELECT id, state FROM games")}
    marks = {
        "race": {"last_call": 12.5, "interrupted": True, "extra": {"hinted": False}},
        "duel": {"quiet": True},
        "daily": {"extra": {"date": "2026-12-27", "meant": {"7": "channel", "8": "over"}}},
    }
    for game, state in before.items():
        state |= marks.get(state["mode"], {})
        if state["mode"] == "open":  # as before format 0003
            state["hinted"] = bool(state.pop("extra"))
        sql = "UPDATE games SET state = :state WHERE id = :game"
        query(url, sql, state=json.dumps(state), game=game)
    engine = open_engine(url)
    with engine.connect() as db:
        loaded = {game: games.load(db, Key(game)).game for game in before}
    engine.dispose()

    assert {game.rules.mode for game in loaded.values()} == set(MODES)
    for game in loaded.values():
        was = before[game.id]
        match was["mode"]:
            case "open":
                assert game.hinted == was["hinted"]
            case "race":
                assert (game.last_call, game.interrupted) == (12.5, True)
            case "duel":
                assert game.quiet
            case "puzzle":
                assert json.loads(json.dumps(game.riddles)) == was["riddles"] != []
            case "teams":
                assert list(map(list, game.seats)) == was["extra"]["seats"]
            case "daily":
                assert [answer[:2] for answer in game.answers] == [(7, True), (8, False)]
                assert str(game.date) == "2026-12-27"
    assert any(state.get("hinted") for state in before.values())


def test_somebody_who_had_chosen_their_daily_still_guesses_there(old):
    url = old(FORMATS / "0008.sql")
    boris = people(EVENING)[1]
    query(url, "UPDATE games SET state = REPLACE(state, '\"channel\"', '\"daily\"')")
    with (engine := open_engine(url)).connect() as db:
        race = games.load(db, Key(channel=boris.channel_id)).game
        daily = games.load(db, Key(games.last_daily(db, boris.guild_id, boris.user_id))).game
    engine.dispose()
    daily = replace(daily, place=race.place)
    assert race.player(boris.user_id) and [one.game for one in daily.answers] == [race.id]
    who = Person(boris.user_id, boris.name)
    assert to_act_on(race, daily, Order("guess", "4567"), who, DUMPED_AT) is daily


@pytest.mark.parametrize(("channel", "hours"), [("channel", [0]), ("NULL", [])])
def test_only_a_post_that_is_on_keeps_midnight(old, channel, hours):
    url = old(FORMATS / "0012.sql")
    query(url, f"UPDATE posts SET channel = {channel}")
    open_engine(url).dispose()
    chosen = query(url, "SELECT daily_hour FROM settings WHERE daily_hour IS NOT NULL")
    assert [hour for (hour,) in chosen] == hours
    assert query(url, "SELECT asked_at FROM posts") == [(None,)]
