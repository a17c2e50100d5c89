import asyncio
import re
from dataclasses import replace

import pytest

from bot.core import score

from ..night import DAY, MINUTE, labels, line, misses, private, streak

pytestmark = pytest.mark.usefixtures("morning")


async def test_the_board_is_private_and_takes_guesses_by_command_or_button(night, anna):
    board = await night.slash(anna, "daily")
    assert "10 tries left" in private(board) and "4 different digits" in board.text
    code = night.daily_secret(anna)
    first, second = misses(code, 2)
    assert str(score(code, first)) in private(await night.slash(anna, "daily", code=first))
    await night.fill_in(anna, board.original, "Guess", second)
    again = private(await night.slash(anna, "daily"))
    assert f"`{first}`" in again and f"`{second}`" in again and "8 tries left" in again
    assert not night.discord.visible(anna)


async def test_the_daily_code_lives_beside_a_channel_game(night, anna):
    await night.slash(anna, "newgame")
    await night.solve_daily(anna, 2)
    assert "100 tries left" in await night.board(anna)
    assert "in 1 guess" in (await night.solve(anna)).public_text


async def test_private_boards_say_which_game_they_belong_to(night, anna, boris):
    await night.slash(boris, "newgame", mode="race", rounds=3)
    (miss,) = misses(await night.open_daily(anna), 1)
    assert "Daily code" in private(await night.slash(anna, "daily", code=miss))
    question = (await night.guess(anna, miss)).original
    assert "round 1 of 3" in private(await night.click(anna, question, "The race"))


async def test_review_takes_ones_own_daily_board_where_nothing_else_was_played(night, anna, boris):
    code = await night.open_daily(anna)
    await night.slash(anna, "daily", code=misses(code, 1)[0])
    assert "only once it has ended" in private(await night.slash(anna, "review"))
    await night.slash(anna, "daily", code=code)
    assert f"`{code}`" in private(await night.slash(anna, "review"))
    assert "No game" in private(await night.slash(boris, "review", player=anna))


async def test_a_server_shares_one_secret_across_members_and_channels(live, night, anna):
    others = [live.seat(n, channel=n) for n in range(2, 7)]
    await asyncio.gather(*(night.slash(seat, "daily") for seat in (anna, *others)))
    assert {night.daily_secret(seat) for seat in others} == {night.daily_secret(anna)}


async def test_the_secret_is_not_derived_from_the_date_and_a_dm_has_its_own(live, night):
    for places in ([{"guild": n} for n in range(1, 5)], [{"guild": None}] * 4):
        seats = [live.seat(n, **place) for n, place in enumerate(places, 1)]
        assert len({await night.open_daily(seat) for seat in seats}) > 1


async def test_the_code_is_classic_whatever_the_default_preset(night, anna):
    await night.settings(anna, preset="colors")
    assert re.fullmatch(r"\d{4}", code := await night.open_daily(anna)) and len(set(code)) == 4


async def test_ten_tries_are_one_attempt_in_every_channel(live, night, anna):
    assert "Out of tries" in private(await night.fail_daily(anna))
    elsewhere = live.seat(1, channel=2)
    late = await night.slash(elsewhere, "daily", code=night.daily_secret(anna))
    assert "attempt" in private(late)
    assert "Out of tries" in private(await night.slash(elsewhere, "daily"))


async def test_bad_and_repeated_guesses_cost_nothing(night, anna):
    (miss,) = misses(await night.open_daily(anna), 1)
    await night.slash(anna, "daily", code=miss)
    for code in "1123", "12", miss:
        assert "cost nothing" in private(await night.slash(anna, "daily", code=code))
    assert "9 tries left" in (await night.slash(anna, "daily")).text


async def test_there_are_no_hints(night, anna):
    assert labels((await night.slash(anna, "daily")).original) == ["Guess"]
    assert "possible" not in private(await night.slash(anna, "hint"))


async def test_the_button_of_an_ended_board_points_to_daily(night, anna):
    board = await night.slash(anna, "daily")
    await night.solve_daily(anna)
    assert "/daily" in private(await night.click(anna, board.original, "Guess"))


async def test_finishing_shows_the_streak_the_servers_results_review_and_share(
    live, night, anna, boris, clara
):
    await night.solve_daily(live.seat(4, guild=2, name="Stranger"))
    await night.solve_daily(boris, 2)
    await night.fail_daily(clara)
    end = await night.solve_daily(anna, 3)
    assert streak(end) == 1 and "2 of 3" in private(end) and "Stranger" not in end.text
    assert "🥇" in line(end.text, "Boris") and "🥈" in line(end.text, "Anna")
    assert set(labels(end.original)) == {"Share", "Review"}
    review = private(await night.click(anna, end.original, "Review"))
    assert f"`{misses(night.daily_secret(anna), 1)[0]}`" in review


async def test_share_posts_the_clue_pattern_with_no_code_in_it(night, anna):
    code = await night.open_daily(anna)
    swapped = code[1] + code[0] + code[2:]
    end = await night.guess(anna, code[::-1], swapped, code, command="daily")
    shared = (await night.click(anna, end.original, "Share")).public_text
    assert "Anna" in shared and "3/10" in shared
    assert "🐄🐄🐄🐄\n🐂🐂🐄🐄\n🐂🐂🐂🐂" in shared
    assert not re.search(r"\d{4}", re.sub(r"</\w+:\d+>", "", shared))


async def test_a_failure_can_be_shared_without_giving_the_code_away(night, anna):
    end = await night.fail_daily(anna)
    shared = (await night.click(anna, end.original, "Share")).public_text
    assert "X/10" in shared and not re.search(r"\d{4}", re.sub(r"</\w+:\d+>", "", shared))


async def test_other_members_cannot_see_a_finished_board(night, anna, boris):
    await night.solve_daily(anna)
    code = f"`{night.daily_secret(anna)}`"
    assert code not in await night.board(boris)
    assert code not in (await night.slash(boris, "review", player=anna)).text
    assert code not in (await night.slash(boris, "daily")).text


async def test_a_streak_grows_daily_and_ends_with_a_missed_day(night, anna):
    for days in 1, 2, 3:
        assert streak(await night.solve_daily(anna)) == days
        night.advance(DAY)
    assert "Daily streak: 3 (best 3)" in await night.stats(anna)
    night.advance(DAY)
    assert "Daily streak: 0 (best 3)" in await night.stats(anna)
    assert streak(await night.solve_daily(anna)) == 1


async def test_a_failed_day_ends_the_streak_at_once(night, anna):
    await night.solve_daily(anna)
    night.advance(DAY)
    await night.fail_daily(anna)
    assert "Daily streak: 0 (best 1)" in await night.stats(anna)


async def test_a_board_solved_after_midnight_counts_for_its_own_day(night, anna, boris):
    night.go_to(24 - 1 / 60)
    code = await night.open_daily(anna)
    await night.guess(anna, *misses(code, 1), command="daily")
    night.advance(2 * MINUTE)
    await night.solve_daily(boris)
    end = await night.slash(anna, "daily", code=code)
    assert streak(end) == 1 and "1 of 1" in end.text and "Boris" not in end.text
    today = await night.solve_daily(anna)
    assert streak(today) == 2 and "2 of 2" in today.text


async def test_yesterdays_board_is_not_passed_off_as_todays(night, anna):
    night.go_to(23.9)
    await night.open_daily(anna)
    night.advance(20 * MINUTE)
    board = await night.slash(anna, "daily")
    assert "yesterday's board" in board.text


async def test_a_board_left_unfinished_gives_way_to_the_next_days(night, anna):
    await night.guess(anna, *misses(await night.open_daily(anna), 2), command="daily")
    night.advance(DAY)
    assert await night.has_new_daily(anna)


async def test_a_guess_meant_for_a_lapsed_board_is_told_that_the_code_is_new(night, anna):
    old = await night.open_daily(anna)
    night.advance(2 * DAY)
    assert "This is a new code" in (await night.slash(anna, "daily", code=old)).text


async def test_two_devices_at_once_get_one_board_and_one_result(night, anna):
    laptop = replace(anna, channel=anna.channel + 1)
    await asyncio.gather(night.slash(anna, "daily"), night.slash(laptop, "daily"))
    code = night.daily_secret(anna)
    ends = await asyncio.gather(*(night.slash(s, "daily", code=code) for s in (anna, laptop)))
    assert sum("cracked it" in end.text for end in ends) == 1
    assert len(night.rows("games", anna.guild_id)) == len(night.rows("results", anna.guild_id)) == 1


async def test_a_repeated_event_takes_one_try(night, anna):
    first, second = misses(await night.open_daily(anna), 2)
    await night.discord.replay(await night.slash(anna, "daily", code=first))
    assert "8 tries left" in (await night.slash(anna, "daily", code=second)).text
