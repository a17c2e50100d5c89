import re

from ..night import line, private

BAR = r"(\d+)\+? ?│(█*) (\d+)"


async def test_a_newcomer_is_told_how_to_begin(night, anna):
    stats = await night.stats(anna)
    assert "Anna" in stats and "/newgame" in stats and "/daily" in stats


async def test_stats_show_games_wins_streaks_means_and_a_chart(night, anna, boris):
    await night.win_alone(anna, 2)
    await night.win_alone(anna, 2)
    await night.win_alone(anna, 5)
    await night.slash(anna, "newgame", tries=1)
    await night.miss(anna)
    await night.win_alone(anna, 4, preset="easy")
    shown = await night.slash(anna, "stats")
    stats = shown.text
    assert await night.record(anna) == (5, 4) and "Win streak: 1 (best 3)" in stats
    assert "**3.00** (computer 5.2" in line(stats, "`classic`:")
    assert "**4.00** (computer " in line(stats, "`easy`")
    chart = {int(n): (len(bar), int(count)) for n, bar, count in re.findall(BAR, stats)}
    assert {n: count for n, (_, count) in chart.items()} == {2: 2, 3: 0, 4: 0, 5: 1}
    assert chart[2][0] == 2 * chart[5][0] > 0 == chart[3][0]
    easy = private(await night.click(boris, shown.original, "another kind", "easy"))
    assert "Anna" in easy and [(n, count) for n, _, count in re.findall(BAR, easy)] == [("4", "1")]


async def test_stats_can_be_asked_about_another_player(night, anna, boris):
    await night.race({anna: 1, boris: 2})
    stats = (await night.slash(boris, "stats", player=anna)).text
    assert "Anna" in stats and "Boris" not in stats and "Wins: 1" in stats
    assert f"Rating: {await night.rating(anna)}" in stats


async def test_stats_stay_in_their_server(live, night, anna):
    await night.win_alone(anna)
    assert await night.record(live.seat(1, channel=2)) == (1, 1)
    assert await night.record(live.seat(1, guild=2)) == (0, 0)


async def test_each_round_of_a_match_feeds_the_mean_and_the_match_is_one_game(night, anna):
    await night.race({anna: 1}, rounds=2)
    await night.play_round({anna: 4}, round=2)
    assert await night.record(anna) == (1, 1) and "**2.50**" in await night.stats(anna)


async def test_the_last_guess_on_a_shared_board_does_not_flatter_the_mean(night, anna, boris):
    await night.slash(anna, "newgame")
    await night.miss(anna, 2)
    await night.solve(boris)
    assert (await night.record(anna), await night.record(boris)) == ((1, 0), (1, 1))
    assert "`classic`" not in await night.stats(boris)


async def test_someone_who_failed_the_daily_code_is_not_told_to_try_it(night, anna, morning):
    await night.fail_daily(anna)
    assert "No results" not in await night.stats(anna)
