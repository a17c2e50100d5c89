"""Lock puzzles, solved from what the board shows."""

import re
from itertools import islice, permutations
from random import Random

import pytest

from bot.core import score
from bot.core.codes import PRESETS
from tests.games.table import rows
from tests.playing import stored_game
from tests.wire import Seat

from .night import MINUTE, labels, line, one_database, private

CODES = ["".join(code) for code in permutations("0123456789", 4)]


def broken(board, code):
    return [row.number for row in rows(board) if score(code, row.code) != (row.bulls, row.cows)]


def answer(board):
    (code,) = (code for code in CODES if not broken(board, code))
    return code


def wrong(board, count=1, codes=CODES):
    fresh = (code for code in codes if code not in board.text)
    return list(islice((code for code in fresh if broken(board, code)), count))


async def start(night, seat, **options):
    await night.slash(seat, "newgame", mode="puzzle", **options)
    return await night.posted(seat, "Exactly one code fits")


async def test_fewest_tries_wins_then_time_and_no_rating_moves(night, anna, boris, clara):
    board = await start(night, anna)
    code, (miss,) = answer(board), wrong(board)
    assert labels(board) == ["Guess", "Watch"] and f"`{code}`" not in board.text
    assert len(re.findall("right|misplaced", board.text)) >= len(rows(board))
    assert "no hints" in private(await night.slash(anna, "hint"))
    assert "once it has ended" in private(await night.slash(anna, "review"))

    told = private(await night.guess(anna, miss))
    assert f"`{miss}` breaks clue {broken(board, miss)[0]}." in told and "2 tries left" in told
    assert "opens the lock" in private(await night.guess(anna, code))
    night.advance(MINUTE)
    form = await night.click(boris, board, "Guess")
    assert all(row.code in str(form.modal) for row in rows(board))
    private(await night.discord.submit(form, code))
    night.advance(MINUTE)
    await night.guess(clara, code)
    assert all(message.ephemeral for message in night.showing(anna, f"`{code}`"))

    podium = (await night.results(anna)).text
    assert "**Boris** wins" in podium and "⭐" not in podium and "Not rated" not in podium
    assert re.match(r"🥇 Boris · 1 guess ⏱1:\d\d", line(podium, "Boris"))
    assert line(podium, "Clara").startswith("🥈") and line(podium, "Anna").startswith("🥉")
    assert "Boris" in await night.leaders(anna, "wins")
    assert await night.record(boris) == (1, 1) and await night.rating(boris) is None
    assert "Mean guesses" not in await night.stats(boris)


@one_database
async def test_three_wrong_answers_earn_no_clue_and_bad_ones_cost_nothing(night, anna, boris):
    board = await start(night, anna)
    first, *rest = wrong(board, 4)
    await night.click(boris, board, "Guess")
    for typed in first, first, "1123":
        assert not re.search(r"\dA\dB|`\d+` `" + first, private(await night.guess(anna, typed)))
    assert "2 tries left" in await night.board(anna)
    assert [guess["clue"] for guess in (await night.export(anna))["games"][0]["guesses"]] == [None]
    assert "Out of tries" in private(await night.guess(anna, *rest[:2]))
    assert "You are done" in private(await night.guess(anna, answer(board)))


@one_database
async def test_anyone_can_review_the_steps_even_if_nobody_answered(night, anna, boris):
    code = answer(await start(night, anna))
    ending = await night.news(anna, 10 * MINUTE, "code was")
    review = (await night.click(boris, ending, "Review")).original
    assert review.ephemeral and "▸" in review.text and "lue" in review.text
    while any(c["label"] == "Next" and not c.get("disabled") for c in review.controls):
        review = (await night.click(boris, review, "Next")).original
    assert f"So the code is `{code}`" in review.text
    assert "Exactly one code fits" in (await night.click(boris, ending, "Play again")).public_text


@one_database
async def test_a_match_alone_in_a_dm_shows_each_riddle_in_its_round(live, night):
    anna = live.seat(guild=None, name="Anna")
    board = await start(night, anna, rounds=2)
    later = stored_game(night.database_url, anna)["extra"]["riddles"][1]
    await night.guess(anna, answer(board))
    standings = await night.posted(anna, "next round starts")
    assert not all(code in standings.text for code, _clue in later)
    assert "Round 1" in private(await night.slash(anna, "review"))
    await night.click(anna, standings, "Next round")
    board = await night.posted(anna, "round 2 of 2")
    assert [row.code for row in rows(board)] == [code for code, _clue in later]
    solved = (await night.guess(anna, answer(board))).text
    assert solved.count("opens the lock") == 1 and "wins" not in solved
    await night.posted(anna, "**Anna** wins")
    review = (await night.slash(anna, "review")).original
    turned = await night.click(anna, review, "Round 1")
    assert "Round 2" in labels(turned.original) and (turned.original is review or turned.deferral)


@one_database
@pytest.mark.parametrize("preset", ["super", "words", "baseball"])
async def test_other_presets(night, anna, preset):
    board = await start(night, anna, preset=preset)
    code, space = night.secret(anna), PRESETS[preset]
    assert rows(board) and not broken(board, code)
    if preset == "super":
        keypad = (await night.click(anna, board, "Guess")).original
        assert rows(keypad) == rows(board)
    assert "clue 1 itself" in private(await night.guess(anna, rows(board)[0].code))
    (miss,) = wrong(board, codes=(space.draw(Random(seed)) for seed in range(99)))
    assert "2 tries left" in private(await night.guess(anna, miss))
    assert "opens the lock" in private(await night.guess(anna, code))


@one_database
async def test_a_puzzle_outlives_a_crash(own):
    anna = Seat(1, name="Anna")
    await own.start()
    board = await start(own, anna, preset="words")
    (miss,), code = wrong(board, codes=PRESETS["words"].secrets), own.secret(anna)
    await own.guess(anna, miss)
    await own.kill()
    await own.start()
    assert "already guess 1" in (await own.guess(anna, miss)).text
    assert "Solved in 2" in (await own.guess(anna, code)).text


@one_database
async def test_a_latecomer_to_a_match_hears_nothing_of_ratings(night, anna, boris):
    await night.guess(anna, answer(await start(night, anna, rounds=2)))
    await night.results(anna)
    code = answer(await night.news(anna, MINUTE, "round 2 of 2"))
    assert "unrated" not in (await night.guess(boris, code)).text
    await night.guess(anna, code)
    podium = (await night.posted(anna, "Match over")).text
    assert "Boris" in podium and "rated" not in podium


@one_database
async def test_typing_one_of_the_clues_cancels_a_last_call(night, anna, boris):
    board = await start(night, anna)
    await night.click(anna, (await night.guess(anna, answer(board))).original, "Show results")
    assert stored_game(night.database_url, anna)["extra"]["last_call"]
    assert "clue 1 itself" in private(await night.guess(boris, rows(board)[0].code))
    assert not stored_game(night.database_url, anna)["extra"]["last_call"]


@one_database
async def test_somebody_who_reasons_for_minutes_behind_the_form_is_waited_for(night, anna, boris):
    board = await start(night, anna)
    form = await night.click(boris, board, "Guess")
    await night.guess(anna, answer(board))
    for _minute in range(8):
        night.advance(MINUTE)
        await night.caught_up(anna)
    assert "opens the lock" in (await night.discord.submit(form, answer(board))).text
    assert not night.discord.mentions(boris)


@one_database
async def test_only_a_solver_gets_the_review_at_once(night, anna, boris, clara):
    board = await start(night, anna)
    code = answer(board)
    await night.click(clara, board, "Guess")
    solved = (await night.guess(anna, code)).original
    assert "Your place so far: **1** of 2" in solved.text
    assert "How to open the lock" in private(await night.click(anna, solved, "Review"))
    assert "How to open the lock" in private(await night.slash(anna, "review"))

    out = (await night.guess(boris, *wrong(board, 3))).original
    assert labels(out) == ["Watch"] and f"`{code}`" not in out.text
    for refused in await night.slash(boris, "review"), await night.click(boris, solved, "Review"):
        assert "once it has ended" in private(refused)
    view = (await night.click(boris, out, "Watch")).original
    first = view.controls[-1]["options"][0]["value"]
    watching = private(await night.click(boris, view, "another racer", first))
    assert "Anna" in watching and "Solved in 1 guess" in watching and "only how many" in watching
    assert f"`{code}`" not in watching and "🐂" not in watching
