from ..night import DAY, is_result, labels, line, private


async def test_an_empty_board_says_how_to_get_on_it(night, anna):
    for board, command in ("rating", "/newgame"), ("wins", "/newgame"), ("daily", "/daily"):
        text = await night.leaders(anna, board)
        assert "not ranked" in line(text, "Anna") and command in text


async def test_a_board_that_has_no_periods_says_so(night, anna):
    for board, period, is_ignored in (
        ("rating", "today", True),
        ("rating", "month", True),
        ("champions", "week", True),
        ("rating", "season", False),
        ("wins", "today", False),
    ):
        assert ("no `period`" in await night.leaders(anna, board, period=period)) == is_ignored


async def test_the_rating_board_is_the_default_and_is_best_first(night, anna, boris, clara):
    await night.race({anna: 3, boris: 1, clara: 2})
    text = (await night.slash(anna, "leaderboard")).public_text
    assert text.index("Boris") < text.index("Clara") < text.index("Anna")
    assert str(await night.rating(boris)) in line(text, "Boris")


async def test_boards_are_for_this_server_only(live, night, anna, boris, morning):
    await night.race({anna: 1, boris: 2})
    await night.solve_daily(anna)
    for board in "rating", "wins", "daily":
        assert "Anna" in await night.leaders(live.seat(3, channel=2), board)
        assert "Anna" not in await night.leaders(live.seat(3, guild=2), board)


async def test_periods_are_the_last_7_days_the_last_30_and_all_time(night, anna, morning):
    for wait in 2, 21, 2, 6:  # which leaves results 31, 29, 8 and 6 days old
        await night.win_alone(anna)
        await night.solve_daily(anna)
        night.advance(wait * DAY)
    for period, count in ("week", 1), ("month", 3), ("all", 4):
        assert f"{count} win" in line(await night.leaders(anna, "wins", period=period), "Anna")
        assert f"{count} solved" in line(await night.leaders(anna, "daily", period=period), "Anna")


async def test_the_daily_board_ranks_by_codes_solved_then_fewer_guesses(
    night, anna, boris, clara, morning
):
    for seat, guesses in (anna, 3), (boris, 1), (clara, 4):
        await night.solve_daily(seat, guesses)
    night.advance(DAY)
    await night.solve_daily(clara, 4)
    text = await night.leaders(anna, "daily")
    assert text.index("Clara") < text.index("Boris") < text.index("Anna")


async def test_pages_reach_everyone_and_always_show_your_own_row(live, night):
    crowd = [live.seat(n, name=f"Racer {n:02}") for n in range(1, 13)]
    first, last = crowd[0], crowd[-1]
    await night.race(dict.fromkeys(crowd, 1) | {last: 2})
    top = await night.slash(last, "leaderboard")
    assert "Page 1 of 2" in top.text and "`12`" in line(top.text, last.name)

    rest = await night.click(first, top.original, "Next")
    assert "Page 2 of 2" in private(rest) and first.name in rest.text
    assert "Page 1 of 2" in top.text and "Previous" in labels(rest.original)
    assert all(seat.name in top.text + rest.text for seat in crowd)


async def test_a_row_has_the_players_latest_name_as_plain_text(live, night, anna, boris):
    await night.win_alone(anna)
    await night.win_alone(live.seat(1, name="@everyone *hi*"))
    text = await night.leaders(boris, "wins")
    assert "2 wins" in line(text, "everyone")
    assert not any(trace in text for trace in ("Anna", "@everyone", " *hi*"))


async def test_a_new_name_shows_after_any_command_and_outlasts_an_older_game(live, night, anna):
    await night.win_alone(anna)
    await night.slash(anna, "newgame", minutes=1)
    await night.miss(anna)
    await night.slash(live.seat(1, name="Annika"), "help")
    assert "Annika" in await night.leaders(live.seat(2), "wins")
    await night.news(anna, 61, is_result)
    assert "Annika" in await night.leaders(live.seat(2), "wins")


async def test_a_name_that_no_database_can_hold_jams_nothing(live, night):
    odd, other = live.seat(1, name="An\ud83d\0na"), live.seat(2, name="Boris")
    assert "**Anna** wins" in (await night.race({odd: 1, other: 2})).text
    await night.solve_daily(odd)
    assert "1 win" in line(await night.leaders(other, "wins"), "Anna")
    renamed = live.seat(1, name="\0Ann\udc00ie")
    assert "Annie" in await night.leaders(renamed, "rating")
    assert (await night.export(renamed))["ratings"][0]["name"] == "Annie"
