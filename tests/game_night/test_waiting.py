"""Whom a race waits for: newcomers, the last call, and racers who fall silent."""

import pytest

from tests.wire import MODERATOR

from .night import (
    MINUTE,
    WAIT_FOR_NEWCOMERS,
    is_result,
    labels,
    line,
    misses,
    moment,
    one_database,
    private,
)


async def is_on(night, seat) -> bool:
    return not is_result((await night.slash(seat, "board")).original)


async def test_a_friend_who_comes_after_the_starter_has_solved_still_races(night, anna, boris):
    began = night.discord.now
    public = await night.start_race(anna)
    night.advance(50)
    done = private(await night.solve(anna, 2))
    assert moment(done) == pytest.approx(began + WAIT_FOR_NEWCOMERS, abs=3)
    await night.discord.until(lambda: "The results come" in public.text)
    assert moment(public.text) == moment(done)

    night.advance(10)
    assert moment((await night.miss(boris)).text) == pytest.approx(began + 10 * MINUTE, abs=3)
    night.advance(90)
    await night.solve(boris, 3)
    assert await is_on(night, anna)
    podium = await night.news(anna, 30, "**Anna** wins")
    assert line(podium.text, "Boris").startswith("🥈")


@one_database
@pytest.mark.parametrize(
    ("options", "minutes"),
    [
        ({"minutes": 10}, 10),
        ({"minutes": 240}, 240),
        ({"rounds": 2, "minutes": 20}, 3),
        ({"rounds": 2, "minutes": 2}, 2),
    ],
    ids=str,
)
async def test_how_long_newcomers_are_waited_for(night, anna, options, minutes):
    await night.start_race(anna, **options)
    await night.solve(anna)
    night.advance(minutes * MINUTE - 10)
    assert await is_on(night, anna)
    night.advance(10)
    assert not await is_on(night, anna)


@one_database
async def test_play_again_waits_as_long_as_the_race_before(night, anna):
    await night.start_race(anna, minutes=10)
    await night.click(anna, (await night.slash(anna, "giveup")).original, "Play again")
    await night.solve(anna)
    night.advance(9 * MINUTE)
    assert await is_on(night, anna)


@one_database
@pytest.mark.parametrize("options", [{}, {"minutes": 60}], ids=str)
async def test_in_a_dm_it_ends_at_once(live, night, options):
    seat = live.seat(guild=None)
    for rival in {}, {"rival": "easy"}:
        await night.start_race(seat, **options, **rival)
        await night.finish(seat)


@one_database
async def test_a_starter_who_gives_up_before_anyone_came_frees_the_channel(night, anna):
    await night.start_race(anna, minutes=600)
    await night.slash(anna, "giveup")
    assert (await night.slash(anna, "newgame")).public_text


async def test_show_results_is_a_last_call_that_a_newcomer_cancels(live, night, anna, boris, clara):
    public = await night.start_race(anna)
    done = (await night.solve(anna)).original
    await night.discord.until(lambda: "Show results" in labels(public))
    assert "not in this race" in private(await night.click(boris, public, "Show results"))
    last_call = (await night.click(anna, done, "Show results")).original
    assert not last_call.ephemeral and not last_call.notified
    assert moment(last_call.text) == pytest.approx(night.discord.now + 20, abs=3)
    assert "already on" in private(await night.click(anna, done, "Show results"))

    night.advance(10)
    form = await night.click(boris, last_call, "Guess")
    await night.discord.until(lambda: "🔎 Boris" in last_call.text)
    assert not night.showing(boris, "Last call") and not public.controls
    night.advance(30)
    refusal = private(await night.click(anna, done, "Show results"))
    assert "still racing" in refusal and moment(refusal) == moment(last_call.text)
    await night.discord.submit(form, night.secret(boris))
    assert await is_on(night, anna)

    await night.click(live.seat(9, permissions=MODERATOR), done, "Show results")
    assert "2 players share" in (await night.news(anna, 20, is_result)).text


@one_database
async def test_a_newcomers_mistyped_guess_cancels_the_last_call(night, anna, boris):
    await night.start_race(anna)
    await night.click(anna, (await night.solve(anna)).original, "Show results")
    private(await night.guess(boris, "123"))
    night.advance(30)
    assert "4A0B" in (await night.solve(boris)).text


@one_database
async def test_a_host_who_does_not_play_can_show_the_results(night, anna, boris):
    public = await night.start_race(anna, minutes=240)
    await night.solve(boris)
    await night.discord.until(lambda: "Show results" in labels(public))
    await night.click(anna, public, "Show results")
    assert "Anna" not in (await night.news(anna, 20, "**Boris** wins")).text


async def test_pressing_guess_is_enough_to_be_waited_for_but_not_to_be_ranked(night, anna, boris):
    public = await night.start_race(anna)
    await night.solve(anna)
    night.advance(170)
    await night.click(boris, public, "Guess")
    night.advance(100)
    assert await is_on(night, anna)
    assert (await night.news(anna, 20, "Still there?")).notified == {boris.user_id}
    await night.warned(boris)
    assert "Boris" not in (await night.news(anna, MINUTE, "**Anna** wins")).text
    assert await night.record(boris) == (0, 0)


async def test_a_silent_racer_is_mentioned_and_a_minute_later_not_waited_for(night, anna, boris):
    await night.start_race(anna)
    await night.miss(boris)
    night.advance(4 * MINUTE)
    await night.miss(anna)
    assert not night.discord.mentions(boris)

    await night.solve(anna, 2)
    reminder = await night.posted(anna, "Still there?")
    assert reminder.notified == {boris.user_id} and labels(reminder) == ["Guess", "Still thinking"]
    assert moment(reminder.text) == pytest.approx(night.discord.now + MINUTE, abs=3)
    await night.warned(boris)
    for seat in anna, boris:
        assert moment(await night.board(seat)) == pytest.approx(moment(reminder.text), abs=2)
    night.advance(50)
    assert await is_on(night, anna)
    podium = (await night.news(anna, 10, "**Anna** wins")).text
    assert "Not solved · away" in line(podium, "Boris") and "Time is up" not in podium
    assert night.discord.mentions(boris) == [reminder] and not night.discord.mentions(anna)


@one_database
@pytest.mark.parametrize("sign", ["Still thinking", "Guess", "guess", "typo", "repeat", "key"])
async def test_any_sign_of_life_starts_the_two_minutes_afresh(night, anna, boris, sign):
    public = await night.start_race(anna, preset="colors")
    first, second = misses(night.secret(boris), 2)
    await night.guess(boris, first)
    keypad = (await night.click(boris, public, "Guess")).original
    await night.solve(anna)
    reminder = await night.news(anna, 3 * MINUTE, "Still there?")
    await night.warned(boris)
    night.advance(45)
    if sign == "key":
        await night.click(boris, keypad, "🔴")
    elif sign.islower():
        await night.guess(boris, {"guess": second, "typo": "RG", "repeat": first}[sign])
    else:
        private(await night.click(boris, reminder, sign))
    await night.discord.until(lambda: "🔎 Boris" in public.text)
    night.advance(110)
    assert await is_on(night, anna) and len(night.discord.mentions(boris)) == 1
    await night.news(anna, 10, "Still there?")


@one_database
async def test_a_racer_who_is_no_longer_waited_for_may_come_back(night, anna, boris, clara):
    public = await night.start_race(anna)
    await night.miss(boris)
    await night.solve(anna, 4)
    reminder = await night.news(anna, 2 * MINUTE, "Still there?")
    assert "not in this race" in private(await night.click(clara, reminder, "Still thinking"))
    assert "You are done" in private(await night.click(anna, reminder, "Still thinking"))
    await night.miss(clara)
    await night.warned(boris)
    night.advance(MINUTE)
    await night.discord.until(lambda: "💤 Boris" in public.text)
    own = await night.board(boris)
    assert "no longer wait" in own and moment(own) == moment(public.text)
    await night.guess(boris, misses(night.secret(boris), 2)[1])
    await night.slash(clara, "giveup")
    assert "**Boris** wins" in (await night.finish(boris)).text


@one_database
async def test_a_reminder_in_the_last_minute_gives_the_deadline(night, anna, boris):
    ends = moment((await night.start_race(anna)).text)
    await night.miss(boris)
    night.advance(9.5 * MINUTE)
    await night.solve(anna)
    reminder = await night.posted(anna, "Time runs out")
    assert moment(reminder.text) == ends and labels(reminder) == ["Guess"]


@one_database
@pytest.mark.parametrize("why", ["no permission", "permission lost", "user install", "minutes"])
async def test_nobody_is_dropped_unwarned_or_from_a_race_that_waits_all_its_time(live, night, why):
    anna, boris = (live.seat(n, user_install=why == "user install") for n in (1, 2))
    if why == "no permission":
        night.discord.closed_channels.add(anna.channel_id)
    await night.start_race(anna, **({"minutes": 10} if why == "minutes" else {}))
    await night.miss(boris)
    await night.solve(anna, 3)
    if why == "permission lost":
        night.discord.closed_channels.add(anna.channel_id)
    night.advance(3 * MINUTE)
    await night.caught_up(anna)
    night.advance(6 * MINUTE)
    assert "4A0B" in (await night.solve(boris)).text
    night.advance(MINUTE)
    await night.posted(anna, "wins!")
    assert await night.record(boris) == (1, 1) and not night.discord.mentions(boris)


@one_database
async def test_a_race_with_a_rival_waits_for_a_friend(night, anna, boris):
    await night.start_race(anna, rival="perfect")
    assert "unless someone joins" in (await night.solve(anna, 2)).text
    night.advance(2 * MINUTE)
    assert "4A0B" in (await night.solve(boris)).text
    assert "🥇" in line((await night.news(anna, MINUTE, is_result)).text, "Boris")


@one_database
async def test_any_racer_may_show_the_results_unless_the_race_was_given_minutes(night, anna, boris):
    await night.start_race(anna)
    done = (await night.solve(boris)).original
    assert "Last call" in (await night.click(boris, done, "Show results")).public_text
    await night.news(anna, 20, "**Boris** wins")

    public = await night.start_race(anna, minutes=60)
    assert "Show results" not in labels((await night.solve(boris)).original)
    await night.discord.until(lambda: "Show results" in labels(public))
    assert "Only whoever started" in private(await night.click(boris, public, "Show results"))


@one_database
async def test_a_starter_who_only_hosts_a_match_holds_up_no_round(night, anna, boris, clara):
    await night.start_race(anna, rounds=3)
    standings = await night.play_round({boris: 1, clara: 2})
    for round in 2, 3:
        assert "anyone can join" in private(await night.click(anna, standings, "Next round"))
        await night.click(boris, standings, "Next round")
        begun = (await night.click(clara, standings, "Next round")).original
        assert begun.notified == {boris.user_id, clara.user_id} and "Anna · host" in begun.text
        await night.solve(boris, round=round)
        night.advance(100)
        await night.finish(clara, 2, round)
        await night.caught_up(anna)
        standings = await night.posted(anna, is_result)
    assert "Match over" in standings.text and "Anna" not in standings.text
    assert not night.discord.mentions(anna)


@one_database
async def test_a_race_that_nobody_has_joined_keeps_the_time_on_its_board(night, anna):
    await night.start_race(anna)
    night.advance(9 * MINUTE)
    assert "**Anna** wins" in (await night.finish(anna, 2)).text


@one_database
async def test_a_passer_by_cannot_end_a_match_by_leaving_before_its_host_plays(night, anna, boris):
    public = await night.start_race(anna, rounds=2)
    await night.miss(boris)
    assert "You have left" in (await night.click(boris, public, "Leave match")).text
    assert "4A0B" in (await night.solve(anna)).text


async def rematch(night, scores, presser=None):
    podium = await night.race(scores)
    return (await night.click(presser or next(iter(scores)), podium, "Play again")).original


async def test_a_rematch_ends_when_those_who_raced_and_any_newcomers_are_done(live, night):
    anna, boris, clara, host = (live.seat(n, name=f"Racer{n}") for n in range(1, 5))
    await night.start_race(host)
    podium = await night.play_round({anna: 1, boris: 2})
    public = (await night.click(host, podium, "Play again")).original
    second = (await night.click(boris, podium, "Play again")).original
    assert second.ephemeral and "your place is kept" in second.text and "Guess" in labels(second)
    assert public.text.count("not started yet") == 2 and not public.notified
    await night.solve(anna)
    await night.miss(clara)
    assert not is_result((await night.solve(boris, 3)).original)
    assert "**Racer1** wins" in (await night.finish(clara)).text


@one_database
async def test_a_rematch_waits_for_the_onlooker_who_asked_for_it(night, anna, boris):
    await rematch(night, {anna: 1}, presser=boris)
    assert not is_result((await night.solve(anna)).original)
    assert "**Anna** wins" in (await night.finish(boris, 2)).text


@one_database
async def test_erasing_before_coming_back_keeps_nobody_out_of_a_rematch(night, anna, boris):
    await rematch(night, {anna: 1, boris: 2})
    await night.erase(boris)
    assert "4A0B" in (await night.solve(boris)).text


@one_database
async def test_a_rematch_waits_for_an_absentee_as_for_a_newcomer(night, anna, boris):
    await rematch(night, {anna: 1, boris: 2})
    began = night.discord.now
    assert moment((await night.solve(anna)).text) == pytest.approx(began + 3 * MINUTE, abs=30)
    night.advance(2 * MINUTE)
    assert await is_on(night, anna)
    podium = await night.news(anna, MINUTE, is_result)
    assert "Boris" not in podium.text and not night.discord.mentions(boris)
    assert await night.record(boris) == (1, 0)
    assert "Boris" not in (await night.click(anna, podium, "Play again")).text


@one_database
@pytest.mark.parametrize("how", ["gives up", "erases", "is barred", "was barred"])
async def test_a_rematch_does_not_wait_for_one_who_will_not_come(live, night, anna, boris, how):
    podium, moderator = await night.race({anna: 1, boris: 2}), live.seat(9)
    if how == "was barred":
        await night.moderate(moderator, "bar", member=boris)
    await night.click(anna, podium, "Play again")
    if how == "gives up":
        assert "You gave up" in private(await night.slash(boris, "giveup"))
    elif how == "erases":
        await night.erase(boris)
        assert night.tables_holding(boris.user_id) == []
    elif how == "is barred":
        await night.moderate(moderator, "bar", member=boris)
    assert "**Anna** wins" in (await night.finish(anna)).text


@one_database
async def test_a_rematch_started_by_mistake_can_be_called_off(night, anna, boris):
    await rematch(night, {anna: 1, boris: 2})
    await night.slash(anna, "giveup")
    assert (await night.slash(anna, "newgame")).public_text
