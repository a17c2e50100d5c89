"""What a greedy member costs the solver, counted in searches."""

import asyncio
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from bot.core.game import Person, Place
from bot.core.modes import WrongMode
from bot.core.modes.duel import SecretAlreadySet
from bot.core.rules import Options
from bot.service import Request, SeenBefore, Service, View
from bot.service.coach import hints, review
from bot.service.games import computer, play, starting
from bot.service.games.orders import Order
from bot.service.games.starting import ChannelTaken
from bot.solver.worker.jobs import Solver
from bot.solver.worker.shares import OverShare
from bot.store.engine.database import Database
from bot.store.engine.opening import open_engine
from tests.wire import PATIENCE

from ..table import one_database

# With one try a round, the rival's plans are one search a round.
MATCH = Options("race", "colors", tries=1, rounds=7, rival="easy")
EVENTS = count(1)


def request(member: int = 1, server: int = 1, channel: int = 1) -> Request:
    place = Place(server, server, 100 * server + channel)
    return Request(next(EVENTS), Person(member, "Ana", moderator=True), place)


@pytest.fixture(scope="module")
async def solver():
    solver = Solver()
    yield solver
    await solver.close()


@pytest.fixture
def service(database_url, solver, patient_database):
    database = Database(open_engine(database_url))
    yield Service(database, solver)
    database.close()
    assert solver.waiting == 0


@pytest.fixture
def searches(solver, monkeypatch) -> list:
    """Each question that the worker has answered."""
    ask, answered = solver._process.ask, []

    async def counted(question):
        if (reply := await ask(question)) is not None:
            answered.append(question)
        return reply

    monkeypatch.setattr(solver._process, "ask", counted)
    return answered


async def outcomes(calls) -> Counter:
    answers = await asyncio.gather(*calls, return_exceptions=True)
    return Counter(type(one.cause if isinstance(one, play.Refused) else one) for one in answers)


@one_database
async def test_what_can_be_refused_is_refused_before_any_search(service, searches):
    first = request()
    await starting.new_game(service, first, starting.Wish(MATCH))
    await play.act(service, request(member=2), Order("give_up"))
    await starting.new_game(service, request(), starting.Wish(Options()))
    again = await starting.same_again(service, request(), first.event)
    searches.clear()
    repeat = replace(first, claimed=False)
    assert await outcomes(
        [
            *(starting.new_game(service, request(), starting.Wish(MATCH)) for _ in range(20)),
            *(starting.new_game(service, request(), again) for _ in range(20)),
            starting.new_game(
                service, request(channel=2), starting.Wish(replace(MATCH, mode="open"))
            ),
            starting.new_game(service, repeat, starting.Wish(MATCH)),
        ]
    ) == {ChannelTaken: 40, WrongMode: 1, SeenBefore: 1}
    assert searches == []


@pytest.mark.parametrize("members", [[1] * 20, range(1, 21)], ids=["one member", "twenty"])
async def test_of_many_starts_in_a_free_channel_only_one_plans(service, searches, members):
    got = await outcomes(
        starting.new_game(service, request(n), starting.Wish(MATCH)) for n in members
    )
    assert got.pop(View) == 1
    assert set(got) <= ({ChannelTaken} if len(set(members)) > 1 else {ChannelTaken, OverShare})
    assert len(searches) == 7


@one_database
async def test_an_event_delivered_twice_at_once_plans_once(service, searches):
    first = request()
    both = first, replace(first, claimed=False)
    got = await outcomes(starting.new_game(service, one, starting.Wish(MATCH)) for one in both)
    assert (got, len(searches)) == ({View: 1, SeenBefore: 1}, 7)


@one_database
async def test_a_duels_secret_sent_three_times_is_planned_for_once(service, searches):
    await starting.new_game(
        service, request(), starting.Wish(replace(MATCH, mode="duel", rounds=None))
    )
    orders = (Order("secret_form", code) for code in ("RRGG", "RGBY", "BBBB"))
    got = await outcomes(computer.set_secret(service, request(), order) for order in orders)
    assert (got, len(searches)) == ({View: 1, SecretAlreadySet: 2}, 1)


@one_database
async def test_a_hint_is_given_while_a_member_starts_matches_everywhere(service, searches, solver):
    await starting.new_game(service, request(2, server=99), starting.Wish(Options(preset="colors")))
    ask, gate = solver._process.ask, asyncio.Event()

    async def held(question):
        await gate.wait()
        return await ask(question)

    solver._process.ask = held
    starts = [
        starting.new_game(service, request(1, server), starting.Wish(MATCH))
        for server in range(1, 21)
    ]
    greedy = asyncio.create_task(outcomes(starts))
    async with asyncio.timeout(PATIENCE):
        while len(solver._unanswered) < 3:
            await asyncio.sleep(0.001)
        hint = asyncio.create_task(hints.hint(service, request(2, 99), False, Order("hint")))
        while len(solver._unanswered) < 4:
            await asyncio.sleep(0.001)
    gate.set()
    assert (await hint).answer.codes_left == 256
    assert await greedy == {View: 3, OverShare: 17}
    names = [question.name for question in searches]
    assert (names.index("nudge"), names.count("rival_guess")) == (1, 3 * 7)


@one_database
async def test_fifty_who_ask_for_one_review_share_its_searches_for_good(service, searches):
    await starting.new_game(service, request(), starting.Wish(Options(preset="easy", tries=1)))
    await play.act(service, request(), Order("guess", "012"))
    asks = (review.review(service, request(member), None, None) for member in range(1, 51))
    assert await outcomes(asks) == {review.Reviewed: 50}
    again = await asyncio.gather(*(review.review(service, request(), None, None) for _ in range(9)))
    names = Counter(question.name for question in searches)
    assert names == {"review": 1, "best_guess": len(again[0].computer)}
