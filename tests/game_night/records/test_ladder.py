"""Thrown duels and easy games do not pay."""

import re

from ..night import DAY, WAIT_FOR_NEWCOMERS, is_result, line, one_database


async def test_the_same_two_are_rated_5_times_a_day_even_in_races_that_end_together(
    live, night, anna, boris, clara, morning
):
    for _ in range(3):
        assert "⭐" in (await night.win_duel(anna, boris)).text
    tables = [(live.seat(2, channel=n), live.seat(1, channel=n)) for n in range(2, 6)]
    for winner, loser in tables:
        await night.slash(winner, "newgame", mode="race")
        await night.solve(loser, 2)
        await night.solve(winner)
    night.advance(WAIT_FOR_NEWCOMERS)
    podiums = [(await night.posted(seat, is_result)).text for seat, _ in tables]
    assert sum("same two count 5 times a day" in podium for podium in podiums) == 2
    assert sum("⭐" in podium for podium in podiums) == 2

    rating = await night.rating(anna)
    await night.erase(boris)
    assert "same two" in (await night.win_duel(anna, boris)).text
    assert await night.rating(anna) == rating and await night.record(anna) == (8, 4)
    assert "⭐" in (await night.win_duel(anna, clara)).text
    night.go_to(0.1)
    assert "⭐" in (await night.win_duel(anna, boris)).text


@one_database
async def test_a_podium_says_why_it_was_not_rated(live, night):
    played = {
        "was changed": ({"symbols": 9}, 2, night.solve),
        "takes two people": ({}, 1, night.solve),
        "nobody solved": ({"tries": 1}, 2, night.miss),
    }
    for channel, (options, people, play) in enumerate(played.values(), 1):
        await night.slash(live.seat(1, channel=channel), "newgame", mode="race", **options)
        for n in range(1, people + 1):
            await play(live.seat(n, channel=channel))
    night.advance(WAIT_FOR_NEWCOMERS)
    for channel, why in enumerate(played, 1):
        podium = await night.posted(live.seat(1, channel=channel), is_result)
        assert why in line(podium.text, "Not rated")
    await night.duel(live.seat(1), live.seat(2), symbols=9)
    await night.guess(live.seat(1), "0123")
    assert "was changed" in line((await night.slash(live.seat(2), "giveup")).text, "Not rated")


async def test_a_rating_is_provisional_until_5_games_against_3_people(
    live, night, anna, boris, clara
):
    dora, cheat, stooge = (
        live.seat(n, name=name) for n, name in enumerate(("Dora", "Cheat", "Stooge"), 4)
    )
    for _ in range(5):
        await night.win_duel(cheat, stooge)
    for opponent in boris, clara, dora, boris:
        await night.win_duel(opponent, anna)
    assert re.search(r"Rating: \d+\?", await night.stats(anna))
    await night.win_duel(anna, boris)
    assert "?" not in await night.stats(anna)
    board = await night.leaders(stooge, "rating")
    assert await night.rating(anna) < await night.rating(cheat)
    assert line(board, "Anna").startswith("🥇") and "?" not in line(board, "Anna")
    assert line(board, "Cheat").startswith("🥈") and line(board, "Cheat").endswith("?")
    assert "5 games against 3 people" in board
    await night.erase(dora)
    assert line(await night.leaders(stooge, "rating"), "Anna").endswith("?")


async def test_wins_count_on_presets_without_a_hint_and_5_a_day_alone(
    night, anna, boris, clara, morning
):
    async def wins(name="Anna", **period):
        return re.findall(rf"{name} · (\d+) win", await night.leaders(clara, "wins", **period))

    await night.win_alone(anna, length=3, symbols=2, repeats=True)
    await night.slash(anna, "newgame")
    await night.slash(anna, "hint")
    await night.solve(anna)
    assert await wins() == []

    # Somebody else's hint spoils nobody's win.
    await night.slash(anna, "newgame")
    await night.miss(anna)
    await night.slash(anna, "hint")
    await night.solve(boris)
    assert await wins("Boris") == ["1"]

    for _ in range(7):
        await night.win_alone(anna)
    await night.win_duel(anna, boris)
    assert await wins() == await wins(period="today") == ["6"]
    night.advance(DAY)
    await night.win_alone(anna)
    assert [await wins(period=p) for p in ("today", "yesterday", "week")] == [["1"], ["6"], ["7"]]
    assert await night.record(anna) == (12, 11)


async def test_today_and_yesterday_are_the_servers_days_and_no_option_finds_rows(
    night, anna, boris, morning
):
    async def board(**options):
        return (await night.slash(boris, "leaderboard", **options)).public_text

    await night.settings(anna, timezone="Asia/Tokyo")
    assert "Rating" in await board()
    await night.solve_daily(anna, 3)
    assert "Daily codes" in await board() and "Anna" in await board(period="week")
    await night.win_alone(anna)
    assert "Wins" in await board()
    night.go_to(15.1)  # just past midnight there
    await night.solve_daily(boris, 2)
    today, yesterday = await board(period="today"), await board(period="yesterday")
    assert "Boris · 2 guesses" in today and "Anna" not in today
    assert "Anna · 3 guesses" in yesterday and "Boris" not in yesterday
    assert "Anna" in await board(board="wins", period="yesterday")
    assert "Anna" not in await board(board="wins", period="today")


@one_database
async def test_stats_show_whether_the_player_is_improving(night, anna):
    for guesses in [3] * 5 + [1] * 4:
        await night.win_alone(anna, guesses)
    assert "after 10 codes" in await night.stats(anna)
    await night.win_alone(anna, 2)
    await night.win_alone(anna, 9, preset="easy")
    stats = await night.stats(anna)
    assert "Improving" in stats and "last 5: 1.2. The 5 before: 3.0" in stats
