"""A race is loaded in part, and must play exactly as it would whole."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from sqlalchemy import event

from bot.core.game import GameOver, Person, Phase, Place
from bot.core.modes import AGREED, MODES, Act, Audience, make_rules
from bot.core.modes.race import MOST_RACERS, RaceFull
from bot.core.refusal import Refusal
from bot.core.rules import Options
from bot.core.steps import with_players
from bot.service import Damaged
from bot.service.games import play, starting, upkeep
from bot.service.games.locked import NoGame
from bot.service.games.orders import Order
from bot.service.games.play import Refused
from bot.store import games
from bot.store.games import Key, Stored
from tests.core import acting
from tests.playing import query

from .table import request

RACE = MODES["race"]
TINY = Options("race", length=3, symbols=2, repeats=True, tries=4)  # no preset, so unrated


def whole(table, game_id, people):
    with table.engine.connect() as db:
        return games.load(db, Key(game_id), *people).game


def by_player(game):
    return replace(game, moves=tuple(sorted(game.moves, key=lambda move: move.player)))


@pytest.mark.parametrize("seed", range(2))
async def test_a_race_loaded_in_part_plays_as_a_whole_one(table, seed):
    random, people, service = Random(seed), range(1, 7), table.service
    service.uptime.connect(0, 1, 0)
    model, stages = None, set()
    for number in range(1, 400):
        table.now += random.choice([1, 1, 1, 1, 20, 70])
        service.uptime.connect(0, 1, table.now if random.random() < 0.02 else 0)
        back_at, asked = (
            service.uptime.back_at(1, table.now),
            request(number, 1, random.choice(people)),
        )
        if model is None or model.ending:
            if model and random.random() < 0.5:
                wish = await starting.same_again(service, asked, model.id)
                await starting.new_game(service, asked, wish)
            else:
                await starting.new_game(
                    service, asked, starting.Wish(replace(TINY, rounds=random.choice([1, 3])))
                )
            model = whole(table, number, people)
            continue
        model = RACE.settle(model, table.now, back_at)
        if random.random() < 0.2:
            if reminder := await upkeep.claim_reminder(service, model.id, 2):
                await upkeep.mark_reminded(service, reminder, 0)
                due = [] if model.ending else RACE.reminders(model).items()
                assert reminder.players == tuple(p for p, at in due if at <= table.now)[:2]
                model = whole(table, model.id, people)
            continue
        name = random.choice(["guess"] * 20 + list(RACE.actions))
        text = "".join(random.choices("01", k=3)) if name == "guess" else AGREED
        me, seen, refused = asked.person.id, None, None
        with suppress(GameOver, NoGame):
            try:
                seen = await play.act(service, asked, Order(name, text))
            except Refused as refusal:
                refused = refusal
        assert bool(seen or refused) == (not model.ending)
        if not model.ending:
            try:
                downtime = partial(service.uptime.downtime, 1, table.now)
                act = Act(asked.person, table.now, text, downtime=downtime)
                model = RACE.actions[name].rule(model, act)
                assert seen
            except Refusal as refusal:
                model = refusal.kept or model
                assert refused.cause == refusal
            model = with_players(model, [me], used_at=table.now)
        if model.ending and RACE.results(model):  # the service adds why it has no ratings
            model = replace(model, unrated=RACE.why_unrated(model))
        if seen:
            assert seen.board == RACE.board(model, me if seen.audience is Audience.PLAYER else None)
        if refused:
            assert refused.board == RACE.board(model, me)
        assert by_player(whole(table, model.id, people)) == by_player(model)
        timers = query(
            table.url, "SELECT deadline, remind_at FROM games WHERE id = :id", id=model.id
        )
        assert timers == [(None, None) if model.ending else RACE.timers(model)]
        if model.phase is Phase.PLAYING:
            table_now = [one.player.id for one in RACE.board(model, None).placings]
            with table.engine.connect() as db:
                assert [one.id for one in games.leaders(db, model.id, 0, 9)] == table_now
        stages.add(model.stage)
    assert len(stages) > 5


def store_crowd(table, size, **options):
    """As a release without the limit could have left it: all but the first racer have solved."""
    rules, people = make_rules(Options("race", **options)), [Person(1, "P1"), Person(2, "P2")]
    game = acting.start(1, Place(1, 1, 1), rules, ("0123",), (people[0],), table.now)
    game = acting.act(game, "enter", people[0], table.now)
    game = RACE.actions["guess"].rule(game, Act(people[1], table.now + 1, "0123"))
    ids = range(2, size + 1)
    game = replace(
        game,
        players=(game.players[0], *(game.players[1]._replace(id=n, name=f"P{n}") for n in ids)),
        moves=tuple(game.moves[0]._replace(player=n) for n in ids),
    )
    with table.engine.begin() as db:
        games.save(db, [(None, Stored(game))])
    table.service.uptime.connect(0, 1, 0)


async def test_the_last_place_goes_to_one_of_those_who_ask_at_once(table):
    store_crowd(table, MOST_RACERS - 1)
    asking = (table.guess(1, "4567", person=1000 + n) for n in range(5))
    answers = await asyncio.gather(*asking, return_exceptions=True)
    assert [answer.cause for answer in answers if isinstance(answer, Refused)] == [RaceFull()] * 4
    assert query(table.url, "SELECT count(*), max(seat) FROM players") == [
        (MOST_RACERS, MOST_RACERS - 1)
    ]
    assert (await table.guess(1, "4567")).board.rows  # a racer plays on


async def test_a_guess_reads_and_writes_only_its_own_racer(table):
    store_crowd(table, MOST_RACERS)
    before, statements = query(table.url, "SELECT * FROM players ORDER BY seat"), []
    event.listen(table.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    query(
        table.url, "UPDATE players SET summary = 'unreadable', moves = 'unreadable' WHERE seat > 0"
    )
    assert len((await table.guess(1, "4567")).board.rows) == 1
    after = query(table.url, "SELECT * FROM players ORDER BY seat")
    assert after[0] != before[0] and {row.summary for row in after[1:]} == {"unreadable"}
    # One statement looks for a daily board that it might be meant for.
    assert len([sql for sql in statements if "games.owner" not in sql]) == len(statements) - 1 < 8


async def test_a_race_stored_with_more_than_the_limit_finishes_and_is_rated(table):
    store_crowd(table, 3 * MOST_RACERS)
    with pytest.raises(Refused) as refused:
        await table.guess(1, "4567", person=9000)
    assert refused.value.cause == RaceFull()
    table.now += 200
    await play.act(table.service, request(50, 1), Order("guess", "4567"))
    podium = (await table.guess(1, "0123")).board
    assert podium.ending and len(podium.winners) == 3 * MOST_RACERS - 1
    assert podium.players[0].rating_change < 0 <= min(p.rating_change for p in podium.players[1:])
    assert query(table.url, "SELECT count(*) FROM results") == [(3 * MOST_RACERS,)]


@pytest.mark.parametrize("mode", ["open", "race"])
@pytest.mark.parametrize(
    "damage",
    [lambda move: move[:3], lambda move: [move[0], "01", *move[2:]], lambda move: [7, *move[1:]]],
    ids=["cut short", "half a code", "by nobody"],
)
async def test_a_broken_move_makes_its_game_damaged(table, mode, damage):
    await starting.new_game(table.service, request(1, 1), starting.Wish(Options(mode, length=6)))
    await table.guess(1, "901234")
    if mode == "race":
        (move,) = json.loads(query(table.url, "SELECT moves FROM players")[0].moves)
        query(table.url, "UPDATE players SET moves = :moves", moves=json.dumps([damage(move)]))
    else:
        state = json.loads(query(table.url, "SELECT state FROM games")[0].state)
        state["moves"] = [damage(state["moves"][0])]
        query(table.url, "UPDATE games SET state = :state", state=json.dumps(state))
    with pytest.raises(Damaged):
        await play.act(table.service, request(5000, 1), Order("give_up"))
    assert (
        await starting.new_game(table.service, request(5001, 1), starting.Wish(Options()))
    ).is_news


async def test_damage_that_only_an_ending_meets_frees_the_channel_too(table):
    store_crowd(table, 3)
    query(table.url, "UPDATE players SET summary = '[3' WHERE player = 3")
    table.now += 200
    with pytest.raises(Damaged):
        await table.guess(1, "0123")
    assert (
        await starting.new_game(table.service, request(5001, 1), starting.Wish(Options()))
    ).is_news
