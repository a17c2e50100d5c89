import asyncio
from copy import deepcopy

from tests.wire import MODERATOR

from .night import (
    MINUTE,
    PAST_THE_BREAK,
    is_result,
    labels,
    line,
    misses,
    moment,
    one_database,
    private,
)


async def test_a_match_has_one_to_seven_rounds(night, anna):
    options = night.discord.commands["newgame"]["options"]
    rounds = next(option for option in options if option["name"] == "rounds")
    assert (rounds["min_value"], rounds["max_value"]) == (1, 7)
    assert "round 1 of 7" in (await night.slash(anna, "newgame", mode="race", rounds=7)).public_text


async def test_rounds_are_refused_outside_a_race(night, anna):
    assert "mode:race" in private(await night.slash(anna, "newgame", mode="open", rounds=3))
    assert "No game" in await night.board(anna)


@one_database
async def test_the_channel_gets_standings_after_a_round_and_a_podium_at_the_end(night, anna, boris):
    await night.race({anna: 1, boris: 2}, rounds=2)
    standings = await night.posted(anna, "next round starts")
    assert "🥇" in line(standings.text, "Anna") and "**2**" in line(standings.text, "Boris")

    await night.click(boris, standings, "Next round")
    assert "ready" in line(standings.text, "Boris") and "ready" not in line(standings.text, "Anna")
    assert not night.showing(anna, "round 2 of 2")
    started = (await night.click(anna, standings, "Next round")).original
    assert "round 2 of 2" in started.text and started.notified == {anna.user_id, boris.user_id}
    await night.solve(anna, 4, round=2)
    await night.solve(boris, 1, round=2)

    podium = await night.posted(anna, "Match over")
    assert "**Boris** wins" in podium.text
    assert "🥇" in line(podium.text, "Boris") and "**3** (2+1)" in line(podium.text, "Boris")
    assert "🥈" in line(podium.text, "Anna") and "**5** (1+4)" in line(podium.text, "Anna")
    assert "Play again" in labels(podium)
    assert (await night.record(anna), await night.record(boris)) == ((1, 0), (1, 1))
    assert "round 1 of 2" in (await night.click(anna, podium, "Play again")).public_text


@one_database
async def test_the_next_round_starts_by_itself_after_a_short_break(night, anna):
    await night.race({anna: 1}, rounds=2)
    night.advance(PAST_THE_BREAK)
    second = await night.posted(anna, "round 2 of 2")
    assert "Guess" in labels(second) and second.notified == {anna.user_id}


async def test_an_unsolved_or_missed_round_counts_as_tries_plus_one(night, anna, boris, clara):
    await night.slash(anna, "newgame", mode="race", rounds=2, tries=3)
    await night.miss(boris, 3)
    await night.solve(anna, 3)
    await night.results(anna)
    podium = (await night.play_round({anna: 3, clara: 1, boris: 3}, round=2)).text
    assert "**5** (4+1)" in line(podium, "Clara") and "🥇" in line(podium, "Clara")
    assert "**6** (3+3)" in line(podium, "Anna")
    assert "**7** (4+3)" in line(podium, "Boris")
    assert "unrated" in line(podium, "Clara") and await night.rating(clara) is None
    assert (await night.rating(anna), await night.rating(boris)) == (1105, 895)
    assert await night.record(clara) == (1, 1)


async def test_a_match_adds_up_each_racers_own_times(night, anna, boris):
    async def take(seat, seconds, round):
        await night.miss(seat, round=round)
        night.advance(seconds)
        await night.solve(seat, round=round)

    await night.slash(anna, "newgame", mode="race", rounds=2)
    await take(boris, 10, round=1)
    await take(anna, 110, round=1)
    standings = (await night.results(anna)).text
    assert "🥇" in line(standings, "Boris") and "🥈" in line(standings, "Anna")

    await night.news(anna, PAST_THE_BREAK, "round 2 of 2")
    await take(anna, 10, round=2)
    await take(boris, 50, round=2)
    podium = (await night.posted(anna, "Match over")).text
    assert "**Boris** wins" in podium and "🥈" in line(podium, "Anna")
    assert "⏱1:" in line(podium, "Boris") and "⏱2:" in line(podium, "Anna")
    assert "from first guess to last" in podium


async def test_a_tie_in_a_match_of_one_round_is_shared(night, anna, boris):
    await night.slash(anna, "newgame", mode="race", rounds=1)
    await night.solve(boris)
    night.advance(90)
    await night.solve(anna)
    podium = (await night.results(anna)).text
    assert "🥇" in line(podium, "Anna") and "🥇" in line(podium, "Boris")


async def test_time_never_beats_a_lower_total(night, anna, boris):
    await night.slash(anna, "newgame", mode="race", rounds=2)
    await night.solve(boris, 2)
    night.advance(90)
    await night.solve(anna, 1)
    await night.results(anna)
    podium = (await night.play_round({anna: 1, boris: 1}, round=2)).text
    assert "**Anna** wins" in podium and "⏱" not in podium


@one_database
async def test_a_round_in_which_nobody_guesses_ends_the_match(night, anna, boris):
    await night.race({anna: 1, boris: 2}, rounds=5)
    night.advance(PAST_THE_BREAK)
    await night.posted(anna, "round 2 of 5")
    night.advance(11 * MINUTE)
    podium = await night.posted(anna, "Match over")
    assert "Nobody guessed" in podium.text and "**Anna** wins" in podium.text
    assert (await night.slash(boris, "newgame")).public_text


async def test_a_guess_in_the_break_is_refused_and_costs_nothing(night, anna):
    await night.race({anna: 1}, rounds=2)
    assert "round is over" in private(await night.solve(anna, round=2))
    assert "(1+1)" in (await night.play_round({anna: 1}, round=2)).text


async def test_a_form_from_one_round_never_guesses_in_the_next(night, anna):
    start = await night.slash(anna, "newgame", mode="race", rounds=2)
    form = await night.click(anna, start.original, "Guess")
    await night.solve(anna)
    await night.results(anna)
    night.advance(PAST_THE_BREAK)
    assert "round is over" in private(await night.discord.submit(form, night.secret(anna, 2)))
    assert "12 tries left" in await night.board(anna)


async def test_racers_pressing_next_round_together_start_one_round(night, anna, boris, clara):
    await night.race({anna: 1, boris: 1}, rounds=3)
    standings = await night.posted(anna, "next round starts")
    onlooker = private(await night.click(clara, standings, "Next round"))
    assert "anyone can join" in onlooker and moment(onlooker) == moment(standings.text)
    presses = await asyncio.gather(*(night.click(s, standings, "Next") for s in (anna, boris)))
    assert sum("round 2 of 3" in press.public_text for press in presses) == 1
    assert "round 2 of 3" in await night.board(anna)


async def test_giving_up_a_round_leaves_the_player_in_the_match(night, anna, boris):
    await night.slash(anna, "newgame", mode="race", rounds=2)
    await night.miss(boris)
    gave_up = private(await night.slash(boris, "giveup"))
    assert f"Your code was `{night.secret(boris)}`" in gave_up and "Results by" in gave_up
    await night.solve(anna)
    await night.results(anna)
    podium = (await night.play_round({anna: 1, boris: 1}, round=2)).text
    assert "(13+1)" in line(podium, "Boris")


async def test_a_leader_who_leaves_the_match_loses_it(night, anna, boris):
    await night.race({anna: 1, boris: 3}, rounds=2, tries=3)
    await night.slash(anna, "giveup")
    assert "**Boris** wins" in (await night.play_round({boris: 3}, round=2)).text
    assert await night.rating(anna) < await night.rating(boris)


async def test_walking_out_on_the_computer_while_ahead_is_not_a_win(night, anna):
    await night.race({anna: 1}, rounds=7, rival="easy")
    await night.slash(anna, "giveup")
    assert await night.record(anna) == (1, 0)


async def test_sitting_out_a_round_while_ahead_of_the_computer_is_not_a_win(night, anna):
    await night.race({anna: 1}, rounds=7, rival="easy")
    night.advance(PAST_THE_BREAK)
    await night.slash(anna, "giveup")
    assert await night.record(anna) == (1, 0)


async def test_leaving_a_match_loses_even_to_someone_who_solves_nothing(night, anna, boris):
    await night.slash(anna, "newgame", mode="race", rounds=2, tries=1)
    await night.miss(boris)
    await night.solve(anna)
    await night.results(anna)
    await night.slash(anna, "giveup")
    night.advance(PAST_THE_BREAK)
    await night.miss(boris, round=2)
    assert await night.rating(anna) < await night.rating(boris)


async def test_a_match_stopped_by_a_moderator_counts_for_nobody(live, night, anna, boris):
    await night.race({anna: 1, boris: 2}, rounds=3)
    stopped = await night.slash(live.seat(9, permissions=MODERATOR), "giveup")
    assert "counts for nobody" in stopped.text and "🥇" not in stopped.text
    assert await night.record(anna) == (0, 0)


@one_database
async def test_leave_match_works_in_a_round_and_from_an_earlier_rounds_button(
    night, anna, boris, clara
):
    # As a phone shows it that has missed the edit.
    standings = deepcopy(await night.race({anna: 1, boris: 2, clara: 3}, rounds=3))
    await night.news(anna, PAST_THE_BREAK, "round 2 of 3")
    await night.miss(anna, round=2)
    assert "Left the match" in private(await night.click(anna, standings, "Leave match"))
    assert "You have left" in private(await night.solve(anna, round=2))
    await night.solve(boris, round=2)
    assert "next round starts" in (await night.finish(clara, round=2)).text

    third = await night.news(anna, PAST_THE_BREAK, "round 3 of 3")
    assert third.notified == {boris.user_id, clara.user_id}
    await night.solve(boris, round=3)
    assert "You are done" in private(await night.click(boris, third, "Leave match"))
    podium = (await night.finish(clara, round=3)).text
    assert "**Boris** wins" in podium and line(podium, "Anna").startswith("❌")
    assert await night.rating(anna) < await night.rating(clara) < await night.rating(boris)


@one_database
async def test_leaving_by_mistake_is_undone_with_rejoin(night, anna, boris):
    standings = await night.race({anna: 1, boris: 2}, rounds=2)
    left = await night.click(anna, standings, "Leave match")
    assert "back in" in private(await night.click(anna, left.original, "Rejoin"))
    assert "**Anna** wins" in (await night.play_round({anna: 1, boris: 1}, round=2)).text


@one_database
async def test_a_starter_who_never_guessed_saves_no_leaver_from_a_loss(night, anna, boris, clara):
    await night.slash(anna, "newgame", rounds=3)
    await night.solve(boris, 2)
    await night.solve(clara, 6)
    standings = await night.results(anna)
    await night.click(clara, standings, "Leave match")
    assert "**Boris** wins" in (await night.click(boris, standings, "Leave match")).text
    assert (await night.rating(boris), await night.rating(clara)) == (1105, 895)


@one_database
async def test_leaving_asks_first_when_it_could_not_be_undone(night, anna, boris):
    await night.race({anna: 1, boris: 2}, rounds=2)
    tracker = await night.news(anna, PAST_THE_BREAK, "round 2 of 2")
    await night.solve(boris, round=2)
    question = await night.click(anna, tracker, "Leave match")
    assert "cannot be undone" in private(question)
    assert "12 tries left" in private(await night.click(anna, question.original, "No"))
    question = await night.click(anna, tracker, "Leave match")
    assert "**Boris** wins" in (await night.click(anna, question.original, "Yes")).text


@one_database
async def test_next_round_works_from_a_private_board(night, anna, boris):
    await night.race({anna: 1, boris: 2}, rounds=2)
    first, second = [(await night.slash(seat, "board")).original for seat in (anna, boris)]
    assert "ready" in line(private(await night.click(anna, first, "Next round")), "Anna")
    assert "Round 2 has begun" in (await night.click(boris, second, "Next round")).public_text


@one_database
async def test_someone_who_was_away_for_a_whole_round_is_left_in_peace(night, anna, boris):
    async def round_without_boris(number):
        await night.solve(anna, round=number)
        await night.news(anna, 2 * MINUTE, "Still there?")
        await night.warned(boris)
        await night.news(anna, MINUTE, is_result)
        await night.discord.until(lambda: not night.showing(anna, "⏰ Boris"))
        return await night.news(anna, PAST_THE_BREAK, f"round {number + 1} of")

    await night.slash(anna, "newgame", rounds=4)
    await night.miss(boris)
    assert boris.user_id in (await round_without_boris(1)).notified
    assert boris.user_id not in (await round_without_boris(2)).notified
    await night.solve(boris, round=3)
    await night.finish(anna, round=3)
    assert boris.user_id in (await night.news(anna, PAST_THE_BREAK, "round 4 of")).notified


@one_database
async def test_the_break_ends_when_the_only_one_not_ready_leaves(night, anna, boris):
    standings = await night.race({anna: 1, boris: 2}, rounds=2)
    await night.click(anna, standings, "Next round")
    await night.click(boris, standings, "Leave match")
    assert (await night.posted(anna, "round 2 of 2")).notified == {anna.user_id}


@one_database
async def test_a_new_round_mentions_as_many_racers_as_a_message_holds(live, night):
    crowd = [live.seat(n) for n in range(1, 91)]
    await night.slash(crowd[0], "newgame", rounds=2, tries=1)
    for racer in crowd:
        await night.miss(racer)
    await night.results(crowd[0])
    second = await night.news(crowd[0], PAST_THE_BREAK, "round 2 of 2")
    assert second.notified == {racer.user_id for racer in crowd[:80]}

    await night.guess(crowd[0], *misses(night.secret(crowd[0], 2), 1))
    night.advance(2 * MINUTE)
    await night.discord.until(lambda: night.discord.mentions(crowd[-1]))
    reminded = [user for message in night.showing(crowd[0], "Still") for user in message.notified]
    assert sorted(reminded) == [racer.user_id for racer in crowd[1:]]


@one_database
async def test_an_old_tracker_is_retired_when_the_next_round_begins_at_once(live, night):
    alone = live.seat(1, guild=None)
    tracker = (await night.slash(alone, "newgame", mode="race", rounds=2)).original
    await night.miss(alone)
    await night.discord.until(lambda: "1 guess" in tracker.text)
    await night.guess(alone, night.secret(alone))
    standings = await night.posted(alone, "next round starts")
    await night.caught_up(alone)
    await night.click(alone, standings, "Next round")
    await night.discord.until(lambda: "Continued below" in tracker.text)
    assert not tracker.controls and "round 1 of 2" in tracker.text
