"""How an open game ends: cracked, out of tries, on the clock, or given up."""

from .table import DAY, MINUTE, SECRET, buttons, headline, misses, one_database, rows, says


async def test_whoever_cracks_the_code_wins(table, ana, ben):
    await table.start(ana, "0918")
    await table.guess(ana, "0123")
    won = await table.guess(ben, "0918")
    assert not won.ephemeral
    assert "4A0B" in headline(won)
    assert says(won, "**Ben** cracked", "2 guesses")
    assert (await table.guess(ana, "4567")).ephemeral
    assert table.guesses(ana) == ["0123", "0918"]


async def test_the_last_try_can_win(table, ana):
    await table.start(ana, tries=1)
    assert says(await table.guess(ana, SECRET), "cracked", "1 guess")


async def test_running_out_of_tries_reveals_the_secret(table, ana, ben):
    await table.start(ana, tries=2)
    assert not says(await table.guess(ana, "0123"), SECRET)
    lost = await table.guess(ben, "4567")
    assert not lost.ephemeral
    assert says(lost, "out of tries", SECRET)
    assert "Play again" in buttons(lost)


async def test_a_timed_game_ends_by_itself_however_busy_it_is(table, ana):
    await table.start(ana, minutes=2)
    table.discord.advance(MINUTE)
    await table.guess(ana, "0123")
    table.discord.advance(MINUTE + 1)
    assert "Play again" in buttons(await table.announced(ana, "time is up", SECRET))


async def test_a_winning_guess_after_the_deadline_is_too_late(table, ana):
    await table.start(ana, minutes=1)
    table.discord.advance(MINUTE + 1)
    assert (await table.guess(ana, SECRET)).ephemeral
    assert table.guesses(ana) == []
    assert says(await table.run(ana, "board"), "time is up", SECRET)


async def test_a_game_expires_after_seven_idle_days(table, ana):
    await table.start(ana)
    for code in ("0123", "4567"):
        table.discord.advance(7 * DAY - 5 * MINUTE)
        assert not (await table.guess(ana, code)).ephemeral
    table.discord.advance(7 * DAY + 1)
    assert says(await table.run(ana, "board"), SECRET)
    await table.start(ana)


async def test_a_lone_player_gives_up_at_once(table, ana):
    await table.start(ana)
    ended = await table.run(ana, "giveup")
    assert not ended.ephemeral
    assert says(ended, SECRET)
    assert "Play again" in buttons(ended)


async def test_giving_up_takes_more_than_half_of_the_players(table, ana, ben, cyd):
    dee = table.seat(4, name="Dee")
    await table.start(ana)
    for seat, code in ((ana, "6789"), (ben, "0123"), (cyd, "4567"), (dee, "2345")):
        await table.guess(seat, code)
    for votes, seat in enumerate((ana, ben), 1):
        vote = await table.run(seat, "giveup")
        assert not vote.ephemeral
        assert says(vote, seat.name, f"{votes} of", "3 needed")
        assert not says(vote, SECRET)
    assert says(await table.run(cyd, "giveup"), SECRET)
    assert not table.is_live(ana)


async def test_a_second_vote_by_one_player_does_not_count(table, ana, ben):
    await table.start(ana)
    await table.guess(ana, "4567")
    await table.guess(ben, "0123")
    await table.run(ben, "giveup")
    assert (await table.run(ben, "giveup")).ephemeral
    assert table.is_live(ana)


async def test_a_bystander_is_told_no(table, ana, ben):
    await table.start(ana)
    await table.guess(ana, "0123")
    # Neither an invalid guess nor a repeated one makes a player.
    await table.guess(ben, "nonsense", "0123")
    refusal = await table.run(ben, "giveup")
    assert refusal.ephemeral
    assert says(refusal, "have guessed", "moderator")
    assert says(await table.run(ana, "giveup"), SECRET)


async def test_manage_messages_is_enough_to_end_a_game(table, ana):
    await table.start(ana)
    moderator = table.seat(2, permissions=ana.permissions | 1 << 13)
    ended = await table.run(moderator, "giveup")
    assert not ended.ephemeral
    assert says(ended, SECRET)


async def test_anyone_may_end_a_game_after_ten_idle_minutes(table, ana, ben):
    await table.start(ana)
    table.discord.advance(9 * MINUTE)
    await table.guess(ana, "0123")
    table.discord.advance(9 * MINUTE)
    assert (await table.run(ben, "giveup")).ephemeral
    table.discord.advance(MINUTE + 1)
    assert says(await table.run(ben, "giveup"), SECRET)


async def test_alone_a_board_has_no_names_and_no_far_off_limit(table, ana, ben):
    alone = table.seat(guild=None, name="Ana")
    await table.start(alone)
    assert not says(await table.guess(alone, *misses(2)), "Ana")
    await table.start(ana)
    board = await table.guess(ana, *misses(2))
    assert [row.who for row in rows(board)] == ["", ""] and not says(board, "tries left")
    await table.guess(ana, SECRET)
    review = await table.run(ana, "review")
    assert says(review, "**Ana**") and not says(review, "shared")

    await table.start(ana)
    await table.guess(ana, "0123")
    assert [row.who for row in rows(await table.guess(ben, SECRET))] == ["Ana", "Ben"]
    assert says(await table.run(ana, "review"), "The shared board")


@one_database
async def test_the_tries_left_show_once_they_are_few_or_were_chosen(table, ana):
    await table.start(ana)
    *many, eightieth = misses(80)
    assert not says(await table.guess(ana, *many), "tries left")
    assert says(await table.guess(ana, eightieth), "20 tries left")
    await table.run(ana, "giveup")
    await table.start(ana, tries=50)
    assert says(await table.guess(ana, "0123"), "49 tries left")
