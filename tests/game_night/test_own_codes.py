"""Nobody can scout or spoil a race, and a finisher is not left waiting."""

import re
import signal

from tests.playing import deal, query, stored_game
from tests.wire import Seat

from .night import MINUTE, is_result, labels, line, one_database, private


async def test_a_scouts_code_is_of_no_use_to_anybody_else(live, night, anna):
    await night.start_race(anna, length=6, rounds=2, rival="easy")
    scouts = [live.seat(n) for n in range(2, 8)]
    for scout in scouts:
        assert "6A0B" in (await night.solve(scout)).text
    codes = [night.secret(seat, round) for seat in (anna, *scouts) for round in (1, 2)]
    codes += stored_game(night.database_url, anna)["secrets"]
    assert len(set(codes)) >= len(codes) - 2  # of 151,200, so they hardly ever meet by chance
    tried = [code for code in dict.fromkeys(codes[2:12]) if code != codes[0]]
    assert "tries left" in (await night.guess(anna, *tried)).text


@one_database
async def test_neither_leaving_nor_erasing_earns_a_fresh_code(night, anna, boris, clara):
    public = await night.start_race(anna, rounds=2)
    for seat in anna, boris, clara:
        await night.miss(seat)
    code = night.secret(boris)
    left = await night.click(boris, public, "Leave match")
    assert f"`{code}`" not in left.text and "Review" not in labels(left.original)
    assert "once it has ended" in private(await night.slash(boris, "review"))
    await night.click(boris, left.original, "Rejoin")
    assert "Solved in 2 guesses" in (await night.guess(boris, code)).text

    await night.erase(clara)
    assert "before you erased" in private(await night.guess(clara, "0123"))


async def test_a_finisher_gets_their_place_and_their_review_at_once(night, anna, boris, clara):
    await night.start_race(anna)
    await night.miss(clara)
    first = (await night.solve(anna, 3)).original
    assert "Your place so far: **1** of 2" in first.text and labels(first) == ["Review", "Watch"]
    assert "Your place so far: **1** of 3" in (await night.solve(boris, 2)).text
    assert "Your place so far: **2** of 3" in await night.board(anna)

    review = (await night.click(anna, first, "Review")).original
    assert review.ephemeral and "Cracked in 3 guesses" in review.text
    assert f"`{night.secret(anna)}`" in (await night.click(anna, review, "Computer")).text
    assert "Cracked in 2 guesses" in private(await night.slash(boris, "review"))
    for seat, player in (anna, clara), (clara, anna), (clara, clara):
        assert "once it has ended" in private(await night.slash(seat, "review", player=player))
    assert "once it has ended" in private(await night.click(clara, first, "Review"))


@one_database
async def test_giving_up_without_a_guess_opens_nobody_elses_live_round(night, anna, boris):
    await night.race({anna: 1, boris: 2}, rounds=2)
    await night.news(anna, MINUTE, "round 2 of 2")
    await night.miss(anna, round=2)
    await night.slash(boris, "giveup")
    review = private(await night.slash(boris, "review"))
    assert "**Boris** · Round 1" in review


@one_database
async def test_the_podium_tells_those_who_ran_out_of_time_their_code(night, anna, boris):
    await night.start_race(anna, minutes=5)
    await night.miss(anna)
    await night.solve(boris)
    podium = await night.news(anna, 5 * MINUTE, is_result)
    assert f"code: `{night.secret(anna)}`" in line(podium.text, "Anna")
    assert f"Your code was `{night.secret(anna)}`" in await night.board(anna)


async def test_outages_run_on_nobodys_clock_but_the_time_around_them_does(own):
    anna, boris = Seat(1), Seat(2)

    async def think(seconds):
        own.advance(seconds)
        sql = "SELECT 1 FROM uptime WHERE until >= :now"
        now = own.discord.now - 1
        await own.discord.until(lambda: query(own.database_url, sql, now=now))

    await own.start()
    await own.start_race(anna, minutes=120)
    for seat in anna, boris:
        deal(own.database_url, seat, "9876")
        await own.miss(seat)
    await think(5 * MINUTE)
    await own.guess(anna, "9876")
    await think(5 * MINUTE)
    await own.kill()
    own.advance(20 * MINUTE)
    await own.start()
    await think(2 * MINUTE)
    own.advance(45)  # which only a clean stop has the time to note
    await own.slash(anna, "help")
    assert await own.bot.stop(signal.SIGTERM) == 0
    own.advance(20 * MINUTE)
    await own.start()
    minutes, seconds = re.search(r"⏱(\d+):(\d+)", (await own.guess(boris, "9876")).text).groups()
    assert 12 * MINUTE + 45 <= int(minutes) * MINUTE + int(seconds) < 20 * MINUTE
    assert "Your place so far: **2**" in await own.board(boris)
