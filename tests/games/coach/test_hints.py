"""Hints, and the solver's worker when it is busy or dead."""

import asyncio
import json
import os
import re
import signal
from pathlib import Path

import pytest

from bot.core import score
from tests.playing import wrong_codes

from ..table import SECRET, buttons, codes, headline, line_of, one_database, prose, says


def codes_left(message) -> int:
    return int(re.sub(r"\D", "", re.search(r"(\d[\d,]*)\W* codes? ", prose(message))[1]))


def advice(message) -> str:
    return re.findall(r"`(\w+)`", message.text)[0]


async def test_a_nudge_is_public_with_the_codes_left_and_a_true_deduction(table, ana, ben):
    await table.start(ana)
    await table.guess(ben, "2345")
    hint = await table.run(ben, "hint")
    assert not hint.ephemeral
    assert codes_left(hint) == 6 * 5 * 4 * 3
    assert " out" not in hint.text  # which the board has said already
    await table.guess(ana, "0167", "0169")
    hint = await table.run(ben, "hint")
    assert "Clue 2 has 1 in place, which can only be `7`. So slot 4 is `7`." in headline(hint)
    assert codes(hint) == ["2345", "0167", "0169"] and "???7" in hint.text
    assert table.guesses(ana) == ["2345", "0167", "0169"]


async def test_the_hint_button_counts_every_clue_on_the_board(table, ana):
    await table.start(ana)
    played = ["0123", "4567"]
    hint = await table.press(ana, await table.guess(ana, *played), "Hint")
    fitting = [
        c for c in wrong_codes(SECRET) if all(score(c, g) == score(SECRET, g) for g in played)
    ]
    assert not hint.ephemeral
    assert codes_left(hint) == len(fitting) + 1


async def test_a_nudge_names_a_colour_by_its_ball_and_its_letter(table, ana):
    await table.start(ana, "GGBY", preset="colors")
    await table.guess(ana, "RRRR", "GGYY", "GGBB")
    assert headline(await table.run(ana, "hint")).endswith("So 🟢G is in.")


async def test_a_nudge_before_any_guess_claims_nothing(table, ana):
    await table.start(ana)
    hint = await table.run(ana, "hint")
    assert codes_left(hint) == 5040
    assert not re.search(r"in the code|slot \d", hint.text, re.IGNORECASE)


async def test_a_hint_depends_on_the_clues_and_never_on_the_secret(table):
    hints = set()
    for channel, secret in enumerate(("1807", "9670"), 1):
        seat = table.seat(channel=channel)
        await table.start(seat, secret)
        await table.guess(seat, "2345")
        hints.add(
            tuple([(await table.run(seat, "hint", level=n)).text for n in ("nudge", "guess")])
        )
    assert len(hints) == 1


@pytest.mark.parametrize(("preset", "secret"), [("classic", SECRET), ("mastermind", "POOR")])
async def test_following_the_best_guess_wins_within_seven(table, ana, preset, secret):
    await table.start(ana, secret, preset=preset, tries=7)
    while table.is_live(ana):
        hint = await table.run(ana, "hint", level="guess")
        if hint.ephemeral:
            hint = await table.press(ana, hint, "Yes")
        reply = await table.press(ana, hint, "Play it")
        assert not reply.ephemeral
    assert says(reply, "cracked", "help of a hint")


@one_database
async def test_the_largest_board_has_hints_and_a_review(table, ana):
    await table.start(ana, "180771", length=6, repeats=True)
    assert codes_left(await table.run(ana, "hint")) == 10**6
    await table.guess(ana, "001122")
    await table.guess(ana, advice(await table.run(ana, "hint", level="guess")), "180771")
    assert says(await table.run(ana, "review"), "estimate")


async def test_an_onlooker_gets_no_hint_in_an_open_game(table, ana, ben):
    board = await table.start(ana)
    asked = [await table.run(ben, "hint", level=level) for level in ("nudge", "guess")]
    for refusal in (*asked, await table.press(ben, board, "Hint")):
        assert refusal.ephemeral and says(refusal, "players", "make a guess")
    assert not says(await table.guess(ana, SECRET), "hint")


async def test_a_hint_that_is_the_secret_is_shown_only_once_confirmed(table, ana):
    await table.start(ana)
    await table.guess(ana, "1870", "8107", "1708")
    question = await table.run(ana, "hint", level="guess")
    assert question.ephemeral and says(question, "secret") and not says(question, SECRET)
    assert not table.stored(ana)["extra"].get("hinted")
    hint = await table.press(ana, question, "Yes")
    assert not hint.ephemeral and advice(hint) == SECRET


async def test_nudges_that_would_spell_out_the_secret_are_confirmed_by_each_who_asks(
    table, ana, ben
):
    await table.start(ana)
    await table.guess(ben, "1870", "8107", "1708")
    question = await table.run(ana, "hint")
    assert question.ephemeral and says(question, "secret") and not says(question, "slot")
    assert not table.stored(ana)["extra"].get("hinted")
    hint = await table.press(ana, question, "Yes")
    assert not hint.ephemeral and says(hint, "clue") and not says(hint, SECRET)
    before = hint.text
    assert says(await table.press(ben, hint, "Next hint"), "Take a hint?") and hint.text == before
    while "Next hint" in buttons(hint):
        assert await table.press(ana, hint, "Next hint") is hint
    assert says(hint, f"So the code is `{SECRET}`")


async def test_a_word_that_only_the_common_list_gives_away_is_confirmed_too(table, ana):
    await table.start(ana, "PRIME", preset="words")
    await table.guess(ana, "GRIME", "GRIMY")
    question = await table.run(ana, "hint")
    assert question.ephemeral and says(question, "secret")
    for level in "nudge", "guess":
        hint = await table.run(ana, "hint", level=level)
        hint = await table.press(ana, hint, "Yes")
        assert int(re.search(r"(\d+) words in my dictionary", hint.text)[1]) > 1


async def test_nobody_is_asked_in_their_own_dm_where_nothing_can_be_spoilt(table):
    alone = table.seat(guild=None)
    await table.start(alone)
    await table.guess(alone, "1870", "8107", "1708")
    assert says(await table.run(alone, "hint"), "1 code is still possible")
    assert advice(await table.run(alone, "hint", level="guess")) == SECRET


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_a_nudge_stays_readable_in_its_message_in_the_form_and_by_asking(table, ana, mode):
    await table.start(ana, mode=mode)
    await table.guess(ana, "0123", "4567", "8901")
    hint = await table.run(ana, "hint")
    hint = await table.press(ana, hint, "Yes") if mode == "race" else hint
    nudge = headline(hint)
    assert nudge.endswith("So `2 3` are out.")
    form = await table.discord.click(ana, hint, "Guess")
    assert nudge in json.dumps(form.modal, ensure_ascii=False)
    board = await table.submit(form, "0149")
    assert board is not hint and headline(hint) == nudge and codes(board)[-1] == "0149"

    form = await table.discord.click(ana, board, "Guess")
    assert "Out: 2 3" in json.dumps(form.modal)
    later = await table.run(ana, "hint")
    assert nudge not in later.text
    again = await table.press(ana, later, "Earlier hints")
    assert again.ephemeral and says(again, "Hint for guess 4", nudge)
    assert codes(again) == ["0123", "4567", "8901"]
    assert headline(later) in (await table.press(ana, again, "Next")).text


async def test_with_nothing_to_add_a_hint_gives_the_last_nudges_again(table, ana):
    await table.start(ana)
    await table.guess(ana, "0123")
    given = [headline(await table.run(ana, "hint")) for _ in range(2)]
    assert "Try a code that fits every clue" in given[1]
    assert says(await table.run(ana, "hint"), *given, "nothing to add")


async def test_the_nudges_alone_lead_to_the_code_with_nothing_to_type(table, ana):
    board = await table.start(ana, "POOR", preset="mastermind", tries=8)
    while table.is_live(ana):
        table.discord.advance(60)
        hint = await table.press(ana, board, "Hint")
        while "Play it" not in buttons(hint):
            hint = await table.press(ana, hint, "Yes" if hint.ephemeral else "Next hint")
        board = await table.press(ana, hint, "Play it")
    assert says(board, "cracked it")


async def test_the_keypad_repeats_the_nudge(table, ana):
    await table.start(ana, "GGBY", preset="colors")
    await table.guess(ana, "RRRR", "GGYY", "GGBB")
    hint = await table.run(ana, "hint")
    keypad = await table.press(ana, hint, "Guess")
    assert says(keypad, headline(hint), "In: 🟢G · Out: 🔴R")


async def test_a_races_earlier_hints_end_with_it(table, ana):
    await table.start(ana, mode="race")
    await table.guess(ana, "0123", "4567", "8901")
    await table.press(ana, await table.run(ana, "hint"), "Yes")
    hint = await table.run(ana, "hint")
    await table.guess(ana, SECRET)
    await table.podium(ana)
    assert says(await table.press(ana, hint, "Earlier hints"), "has ended")


async def test_asking_again_gives_the_next_nudge_whoever_asks(table, ana, ben):
    await table.start(ana)
    await table.guess(ben, "0123", "4567", "8901")
    first = await table.run(ana, "hint")
    more = await table.discord.click(ben, first, "Next hint")
    assert more.original is first or more.deferral
    said = [*more.original.body["content"].splitlines(), headline(await table.run(ana, "hint"))]
    assert len(set(said)) == len(said) == 3


async def test_each_racer_has_their_own_run_of_nudges(table, ana, ben):
    await table.start(ana, mode="race")
    said = []
    for racer in (ana, ben):
        await table.guess(racer, "0123", "4567", "8901")
        first = await table.press(racer, await table.run(racer, "hint"), "Yes")
        said.append((headline(first), headline(await table.run(racer, "hint"))))
    assert said[0] == said[1] and len(set(said[0])) == 2
    best = await table.run(ben, "hint", level="guess")
    code, board = advice(best), await table.press(ben, best, "Play it")
    assert board.ephemeral and codes(board)[-1] == code


async def test_a_racer_is_asked_before_the_first_hint_and_may_decline(table, ana):
    await table.start(ana, mode="race")
    await table.guess(ana, "2345")
    question = await table.run(ana, "hint")
    assert question.ephemeral
    assert says(question, "assisted", "rank", "rated as if you had not solved")
    assert not says(question, "possible")
    assert codes(await table.press(ana, question, "No,")) == ["2345"]
    await table.guess(ana, SECRET)
    podium = await table.podium(ana)
    assert "🥇" in podium.text
    assert not says(podium, "assisted")


async def test_a_racers_hint_is_private_and_uses_only_their_own_clues(table, ana, ben):
    public = await table.start(ana, mode="race")
    await table.guess(ben, "7810")
    await table.guess(ana, "2345")
    hint = await table.press(ana, await table.press(ana, public, "Hint"), "Yes")
    assert hint.ephemeral
    assert codes_left(hint) == 360
    await table.shows(public, "Ana.*assisted")
    assert "assisted" not in line_of(public, "Ben")
    assert table.discord.visible(ana) == [public]

    unasked = await table.run(ana, "hint", level="guess")
    assert unasked.ephemeral
    assert len(advice(unasked)) == 4
    assert "Guess" in buttons(unasked)


async def test_an_assisted_solver_ranks_after_the_unassisted(table, ana, ben):
    await table.start(ana, mode="race")
    hint = await table.press(ana, await table.run(ana, "hint", level="guess"), "Yes")
    assert len(advice(hint)) == 4
    await table.guess(ben, "0123", "4567", SECRET)
    await table.guess(ana, SECRET)
    podium = await table.podium(ana)
    assert line_of(podium, "Ben").startswith("🥇")
    assert line_of(podium, "Ana").startswith("🥈")
    assert "assisted" in line_of(podium, "Ana")


async def test_an_onlooker_gets_no_hint_in_a_race(table, ana, ben):
    await table.start(ana, mode="race")
    refusal = await table.run(ben, "hint")
    assert refusal.ephemeral
    assert says(refusal, "join")


@pytest.fixture
async def worker(live, table) -> int:
    """The process id of the solver's worker, which is the bot's only child."""
    if not Path("/proc/self/stat").exists():
        pytest.skip("finding the worker needs /proc")
    elsewhere = table.seat(channel=9)
    await table.start(elsewhere)
    await table.run(elsewhere, "hint")
    (child,) = live.bot.children
    return child


async def test_a_dead_worker_is_replaced(table, ana, worker):
    await table.start(ana)
    os.kill(worker, signal.SIGKILL)
    assert codes_left(await table.run(ana, "hint")) == 5040


async def test_a_member_over_their_share_is_told_so_while_guesses_are_still_answered(
    table, ana, worker
):
    await table.start(ana)
    os.kill(worker, signal.SIGSTOP)
    asked = [asyncio.create_task(table.discord.slash(ana, "hint")) for _ in range(5)]
    try:
        await table.discord.until(lambda: sum(task.done() for task in asked) == 2)
        busy = next(task for task in asked if task.done()).result().original
        assert busy.ephemeral
        assert says(busy, "still working", "you asked")
        assert codes(await table.guess(ana, "0123")) == ["0123"]
    finally:
        os.kill(worker, signal.SIGCONT)
        replies = await asyncio.gather(*asked)
    assert sum("possible" in reply.text for reply in replies) == 3
    assert sum("still working" in reply.text for reply in replies) == len(replies) - 3


@one_database
async def test_slow_hints_stay_public_in_an_open_game_and_private_in_a_race(table, ana, worker):
    racer, discord = table.seat(channel=2), table.discord
    await table.start(ana)
    await table.start(racer, mode="race")
    question = await table.run(racer, "hint")
    os.kill(worker, signal.SIGSTOP)
    try:
        earlier = len(discord.replies)
        slow = asyncio.gather(discord.slash(ana, "hint"), discord.click(racer, question, "Yes"))
        await discord.until(
            lambda: sum(bool(r.original) for r in [*discord.replies.values()][earlier:]) == 2
        )
    finally:
        os.kill(worker, signal.SIGCONT)
    public, private = await slow
    assert public.deferral.ephemeral and public.deferral.deleted
    assert "possible" in public.public_text and public.messages == [public.original]
    assert "possible" in private.text
    assert private.public_text == ""
