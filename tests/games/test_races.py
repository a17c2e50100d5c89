"""Races: private boards, one public message, and the podium."""

import asyncio
import re

import pytest

from .table import (
    MINUTE,
    SECRET,
    buttons,
    codes,
    deadline,
    headline,
    line_of,
    misses,
    one_database,
    prose,
    says,
)


async def test_a_race_has_twelve_tries_and_ten_minutes_and_its_starter_hosts(table, ana):
    before = table.discord.now
    public = await table.start(ana, mode="race")
    assert says(public, "12 tries", "Ana · host", "your own code")
    assert before - 1 <= deadline(public) - 10 * MINUTE <= table.discord.now + 1


async def test_racers_play_on_private_boards(table, ana, ben, cyd):
    public = await table.start(ana, mode="race")
    first = await table.guess(ana, "0123", "7810")
    second = await table.submit(await table.discord.click(ben, public, "Guess"), "7810")
    assert first.ephemeral and second.ephemeral
    assert "1A3B" in headline(first) and "1A3B" in headline(second)
    assert codes(first) == ["0123", "7810"]
    assert codes(second) == ["7810"]
    assert says(second, "11 tries left")
    assert codes(await table.run(ben, "board")) == ["7810"]
    assert codes(await table.run(cyd, "board")) == []


async def test_one_public_message_tracks_the_race_with_clues_but_no_code(table, ana, ben):
    public = await table.start(ana, mode="race")
    await table.guess(ana, "2345", "7810")
    await table.guess(ben, "4567", "3456", SECRET)
    await table.shows(public, "Ben.*solved in 3")
    assert line_of(public, "Ana") == "🔎 Ana · 2 guesses · 🐂1 🐄3"
    assert table.discord.visible(ana) == [public]
    assert not re.search(r"\d{4}", prose(public))


async def test_a_refused_guess_does_not_enter_the_race(table, ana, ben):
    await table.start(ana, mode="race")
    await table.guess(ben, "12")
    assert not says(await table.run(ana, "board"), "Ben")
    await table.guess(ana, SECRET)
    assert not says(await table.podium(ana), "Ben")


async def test_fewest_guesses_wins_and_then_the_faster_however_late_they_came(table, ana, ben, cyd):
    dee = table.seat(4, name="Dee")
    public = await table.start(ana, mode="race")
    await table.guess(dee, "0123")
    await table.guess(ben, "0123", "4567", SECRET)
    await table.guess(cyd, "4567")
    table.discord.advance(MINUTE)
    await table.guess(cyd, SECRET)
    await table.guess(ana, "0123", SECRET)
    await table.run(dee, "giveup")

    podium = await table.podium(ana)
    places = re.findall(r"^([🥇🥈🥉]) (\w+)", podium.text, re.MULTILINE)
    assert places == [("🥇", "Ana"), ("🥈", "Cyd"), ("🥉", "Ben")]
    assert "⏱0:" in line_of(podium, "Ana") and "⏱1:" in line_of(podium, "Cyd")
    assert "⏱" not in line_of(podium, "Ben")
    assert f"Gave up · code: `{SECRET}`" in line_of(podium, "Dee")
    assert buttons(podium) == ["Play again", "Review"]
    assert podium is not public
    await table.shows(public, "Continued below")
    assert buttons(public) == []


async def test_a_solve_takes_no_time_from_the_others(table, ana, ben):
    public = await table.start(ana, mode="race")
    ends = deadline(public)
    await table.guess(ana, "2345")
    assert deadline(await table.guess(ben, SECRET)) == ends
    await table.shows(public, "Ben.*solved")
    assert deadline(public) == deadline(await table.guess(ana, "0123")) == ends


async def test_a_racer_who_is_done_learns_their_code_and_cannot_guess_on(table, ana, ben, cyd):
    await table.start(ana, mode="race", tries=2)
    out = await table.guess(ben, *misses(2))
    assert says(out, "out of tries", f"your code was `{SECRET}`", "after everyone who solves")
    await table.guess(cyd, "4567")
    forfeit = await table.run(cyd, "giveup")
    assert says(forfeit, "gave up", f"your code was `{SECRET}`")
    for seat in (ben, cyd):
        replies = [await table.run(seat, name) for name in ("hint", "giveup")]
        for reply in (*replies, await table.guess(seat, SECRET)):
            assert reply.ephemeral and says(reply, "you are done")
        assert says(await table.run(seat, "review"), "not cracked")
    assert len(table.guesses(ana)) == 3
    assert table.is_live(ana)


async def test_a_race_ends_when_all_have_run_out_or_given_up(table, ana, ben):
    await table.start(ana, mode="race", tries=1)
    await table.guess(ben, "0123")
    await table.run(ana, "giveup")
    podium = await table.podium(ana)
    assert says(podium, SECRET, "nobody wins")
    assert "🥇" not in podium.text


async def test_a_race_that_nobody_plays_ends_on_the_clock(table, ana):
    await table.start(ana, mode="race")
    table.discord.advance(10 * MINUTE + 1)
    await table.announced(ana, "nobody guessed")


async def test_a_bystander_cannot_end_a_race_even_when_it_is_idle(table, ana, ben):
    await table.start(ana, mode="race", minutes=30)
    table.discord.advance(11 * MINUTE)
    refusal = await table.run(ben, "giveup")
    assert refusal.ephemeral
    assert says(refusal, "not in this race")
    assert table.is_live(ana)


async def test_a_moderator_who_is_not_racing_can_end_the_race(table, ana, moderator):
    await table.start(ana, mode="race")
    await table.guess(ana, SECRET)
    await table.run(moderator, "giveup")
    stopped = await table.announced(ana, "moderator", "stopped", "Ana")
    assert not re.search("[🥇🥈🥉🎉]", stopped.text)


async def test_a_moderator_who_is_racing_forfeits_only_their_own_board(table, ana, moderator):
    await table.start(ana, mode="race")
    await table.guess(moderator, "0123")
    assert says(await table.run(moderator, "giveup"), "gave up")
    assert table.is_live(ana)


async def test_a_moderator_who_has_left_the_race_can_end_it(table, ana, moderator):
    await table.start(moderator, mode="race")
    await table.guess(ana, "0123")
    await table.run(moderator, "giveup")
    await table.run(moderator, "giveup")
    assert not table.is_live(ana)


async def test_play_again_after_a_race_starts_a_race_with_whoever_pressed(table, ana, ben):
    await table.start(ana, mode="race", tries=5)
    await table.guess(ana, SECRET)
    again = await table.press(ben, await table.podium(ana), "Play again")
    assert not again.ephemeral
    assert says(again, "race", "5 tries", "Ben · not started yet", "Ana · not started yet")


@pytest.mark.parametrize(
    ("database_kind", "filler"),
    [("sqlite", "*_`|~"), ("postgresql", "👩🏽‍🚀א")],
    ids=["markdown", "emoji"],
)
async def test_sixty_racers_with_long_names_fit(table, filler):
    tags = [f"N{n:02}" for n in range(1, 61)]
    racers = [table.seat(n, name=(tag + filler * 9)[:32]) for n, tag in enumerate(tags, 1)]
    public = await table.start(racers[0], mode="race")
    for racer in racers[1:]:
        await table.guess(racer, SECRET)
    await table.shows(public, "and 5\\d more")

    await table.guess(racers[0], *misses(11), SECRET)
    podium = await table.podium(racers[0])
    assert says(podium, *tags) and says(await table.run(racers[0], "board"), *tags)
    assert podium.text.count("🥇") == 59


@one_database
async def test_a_full_race_says_so_to_the_next_in_private(table, ana):
    public = await table.start(ana, None, mode="race")
    for first in range(100, 599, 25):
        seats = (table.seat(n) for n in range(first, min(first + 25, 599)))
        await asyncio.gather(*(table.guess(seat, "2345") for seat in seats))
    late = table.seat(999, name="Late")
    for refusal in await table.guess(late, "2345"), await table.press(late, public, "Guess"):
        assert refusal.ephemeral and says(refusal, "full", "500 racers")
    assert len(table.stored(ana)["players"]) == 500
    assert codes(await table.guess(ana, "7810")) == ["7810"]
