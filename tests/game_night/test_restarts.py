"""Each test has a game in every phase, a channel each, so that one kill tries them all."""

from tests.wire import Seat

from .night import FIRST_CODE, HOUR, MINUTE, SECOND_CODE, misses, one_database, streak


def pair(channel: int) -> tuple[Seat, Seat]:
    return Seat(2 * channel, channel, name="Anna"), Seat(2 * channel + 1, channel, name="Boris")


async def test_every_phase_goes_on_after_a_kill(own):
    challenged, setting, equalising, resting, racing, rated, alone = map(pair, range(1, 8))
    own.go_to(10)
    await own.start()
    await own.settings(alone[0], timezone="Asia/Tokyo")
    await own.race(dict(zip(rated, (1, 2), strict=True)))
    rating = await own.rating(rated[0])
    erasure = await own.ask_to_erase(rated[1])
    await own.race(dict.fromkeys(racing, 1), rounds=2)
    await own.play_round({racing[1]: 2}, round=2)
    challenge = await own.challenge(*challenged)
    accepted = await own.accepted(*setting)
    await own.fill_in(setting[0], accepted, "Set secret", FIRST_CODE)
    open_form = await own.click(setting[1], accepted, "Set secret")
    await own.duel(*equalising)
    await own.guess(equalising[0], SECOND_CODE)
    against_computer = await own.slash(alone[0], "newgame", mode="duel", rival="easy")
    await own.fill_in(alone[0], against_computer.original, "Set secret", FIRST_CODE)
    code = await own.open_daily(alone[0])
    daily = await own.guess(alone[0], *misses(code, 1), command="daily")
    finished = await own.solve_daily(alone[1])
    await own.race(dict.fromkeys(resting, 1), rounds=2)
    standings = await own.posted(resting[0], "next round starts")

    await own.kill()
    await own.start()

    assert "round 2 of 2" in (await own.click(resting[0], standings, "Next round")).public_text
    await own.click(challenged[1], challenge, "Accept")
    assert "Set secret" in challenge.text
    await own.discord.submit(open_form, SECOND_CODE)
    assert "(2A2B)" in (await own.guess(setting[0], "5687")).public_text
    assert "A draw" in (await own.guess(equalising[1], FIRST_CODE)).public_text
    assert "**Anna** wins" in (await own.solve(racing[0], round=2)).text
    turn = await own.guess(alone[0], *misses(own.secret(alone[0], 2), 1))
    assert turn.public_text.count("`01`") == 2
    await own.fill_in(alone[0], daily.original, "Guess", code)
    end = await own.slash(alone[0], "daily")
    assert "in 2 guesses" in end.text and streak(end) == 1
    assert "1/10" in (await own.click(alone[1], finished.original, "Share")).public_text
    assert await own.open_daily(rated[0]) == code
    assert "Asia/Tokyo" in (await own.settings(alone[0])).text
    await own.click(rated[1], erasure, "Yes")
    assert own.tables_holding(rated[1].user_id) == []
    assert await own.rating(rated[0]) == rating


@one_database
async def test_deadlines_that_pass_while_the_bot_is_dead_are_each_announced_once(own):
    challenged, setting, stalled, resting, racing = map(pair, range(1, 6))
    await own.start()
    await own.race(dict.fromkeys(racing, 1), rounds=2)
    await own.play_round({racing[1]: 2}, round=2)
    await own.posted(racing[0], "round 2 of 2")
    await own.challenge(*challenged)
    await own.fill_in(setting[1], await own.accepted(*setting), "Set secret", SECOND_CODE)
    await own.duel(*stalled)
    await own.race(dict.fromkeys(resting, 1), rounds=2)

    await own.kill()
    own.advance(HOUR)
    await own.start()

    news = {
        challenged: "never began",
        setting: "**Boris** wins",
        stalled: "**Boris** wins",
        racing: "**Boris** wins",
        resting: "round 2 of 2",
    }
    for (anna, _), phrase in news.items():
        await own.posted(anna, phrase)
    own.advance(2 * MINUTE)
    assert "12 tries left" in await own.board(resting[0])
    for anna, boris in setting, stalled, racing:
        assert (await own.record(anna), await own.record(boris)) == ((1, 0), (1, 1))
        assert len(own.showing(anna, "wins!")) == 1
