import asyncio
import json
import uuid
from dataclasses import replace

import pytest

from bot.store import codec
from tests.playing import stored_game

from ..night import (
    FIRST_CODE,
    PAST_THE_BREAK,
    SECOND_CODE,
    WAIT_FOR_NEWCOMERS,
    labels,
    line,
    misses,
    one_database,
    private,
)


@pytest.fixture
def zed(live):
    """Someone whose name no other test stores."""
    return live.seat(4, name=f"Zed{uuid.uuid4().hex[:10]}")


async def erase_without_trace(night, seat):
    assert {"games", "players"} & set(night.tables_holding(seat.name))
    assert "is erased" in private(await night.erase(seat))
    assert night.tables_holding(seat.user_id, seat.name) == []


async def test_privacy_says_what_is_stored_and_attaches_a_json_file(night, anna):
    page = await night.slash(anna, "privacy")
    assert all(fact in private(page) for fact in ("id", "name", "guesses", "ratings", "30 days"))
    ((name, content),) = page.original.files.items()
    assert name.endswith(".json") and json.loads(content)["games"] == []


async def test_the_file_has_the_callers_data_from_everywhere_and_nobody_elses(
    live, night, anna, boris
):
    await night.win_duel(anna, boris)
    await night.win_alone(live.seat(1, guild=2))
    await night.win_alone(live.seat(1, guild=None))
    data = await night.export(anna)
    assert data["user_id"] == str(anna.user_id)
    assert len(data["games"]) == len(data["results"]) == 3
    assert [guess["code"] for guess in data["games"][0]["guesses"]] == [SECOND_CODE]
    assert any(row["mu"] for row in data["ratings"])
    assert "Boris" not in json.dumps(data) and str(boris.user_id) not in json.dumps(data)


async def test_the_file_holds_no_live_secret(live, night, anna, boris, morning):
    async def assert_hidden(*codes: str) -> None:
        text = json.dumps(await night.export(anna))
        assert not [code for code in codes if f'"{code}"' in text]

    await night.slash(anna, "newgame")
    await assert_hidden(night.secret(anna))

    await night.duel(live.seat(1, channel=2), live.seat(2, channel=2))
    await night.guess(live.seat(1, channel=2), SECOND_CODE)
    await assert_hidden(FIRST_CODE, SECOND_CODE)

    racer = live.seat(1, channel=3)
    await night.slash(racer, "newgame", mode="race", rounds=2, rival="perfect")
    await night.miss(live.seat(2, channel=3))
    await night.solve(racer)
    computers = stored_game(night.database_url, racer)["secrets"]
    others = night.secret(live.seat(2, channel=3), 1), night.secret(racer, 2), *computers
    own = (await night.export(racer))["games"][-1]
    assert own["secrets"] == [night.secret(racer, 1)] and "seed" not in json.dumps(own)
    await assert_hidden(*set(others) - {guess["code"] for guess in own["guesses"]})

    await night.solve_daily(anna)
    await assert_hidden(night.daily_secret(anna))


async def test_in_a_break_the_file_holds_no_later_rounds_secret(night, anna):
    await night.race({anna: 1}, rounds=3)
    (game,) = (await night.export(anna))["games"]
    assert game["secrets"] == [night.secret(anna, 1)]


async def test_nothing_is_erased_without_confirmation(night, anna):
    await night.win_alone(anna)
    question = await night.ask_to_erase(anna)
    assert question.ephemeral and await night.record(anna) == (1, 1)
    await night.click(anna, question, "Cancel")
    assert not labels(question) and await night.record(anna) == (1, 1)


async def test_erasure_reaches_ended_games_of_every_mode_in_every_place(
    live, night, anna, zed, morning
):
    await night.slash(zed, "newgame")
    await night.miss(zed)
    await night.solve(anna)
    await night.race({zed: 1, anna: 2}, rounds=2)
    await night.play_round({zed: 1, anna: 2}, round=2)
    await night.click(zed, await night.challenge(anna, zed), "Decline")
    await night.win_duel(anna, zed)
    await night.solve_daily(anna)
    for place in {}, {"guild": 2}, {"guild": None}, {"group": True}:
        there = live.seat(4, name=zed.name, **place)
        await night.solve_daily(there)
        if place:
            await night.win_alone(there)
    await night.slash(live.seat(4, guild=None), "settings", timezone="Asia/Tokyo")
    before = await night.stats(anna)

    await erase_without_trace(night, zed)

    assert await night.stats(anna) == before
    daily = (await night.slash(anna, "board")).original  # which she played last
    assert "**Anna** wins" in (await night.click(anna, daily, "The duel")).text
    assert "Former player" in await night.board(anna)
    for board in "rating", "wins", "daily":
        assert zed.name not in await night.leaders(anna, board)
    assert not any(rows for key, rows in (await night.export(zed)).items() if key != "user_id")


async def test_an_open_game_goes_on_with_the_erased_players_clues(night, anna, zed):
    await night.slash(zed, "newgame")
    await night.miss(zed)
    await erase_without_trace(night, zed)
    (code,) = misses(night.secret(anna), 1)
    assert "Former player" in await night.board(anna)
    ending = (await night.solve(anna)).public_text
    assert "in 2 guesses" in ending and "Former player" in line(ending, f"`{code}`")
    assert night.tables_holding(zed.user_id, zed.name) == []


@one_database
async def test_a_race_drops_the_erased_name_and_does_not_wait_for_them(night, anna, boris, zed):
    field = (await night.slash(zed, "newgame", mode="race")).original
    await night.miss(anna)
    await erase_without_trace(night, zed)
    await night.discord.until(lambda: zed.name not in field.text)
    await night.solve(boris)
    await night.solve(anna, 3)
    assert "**Boris** wins" in (await night.results(anna)).text
    assert await night.rating(boris) > await night.rating(anna)


async def test_erasing_the_last_racer_ends_the_race_for_the_others(night, anna, zed):
    await night.slash(zed, "newgame", mode="race")
    await night.miss(zed)
    await night.solve(anna)
    await night.news(anna, WAIT_FOR_NEWCOMERS, "Still there?")
    await erase_without_trace(night, zed)
    await night.posted(anna, "**Anna** wins")
    assert await night.record(anna) == (1, 1)


async def test_a_match_goes_on_after_an_erasure_in_the_break(night, anna, zed):
    await night.race({zed: 1, anna: 3}, rounds=2)
    await erase_without_trace(night, zed)
    assert "**Anna** wins" in (await night.play_round({anna: 3}, round=2)).text


async def test_erasure_during_a_round_forfeits_the_match_as_it_warns(night, anna, zed):
    await night.race({zed: 1, anna: 3}, rounds=2, tries=3)
    night.advance(PAST_THE_BREAK)
    await erase_without_trace(night, zed)
    assert "**Anna** wins" in (await night.finish(anna, 3, round=2)).text


@pytest.mark.parametrize("phase", ["challenge", "accepted", "duel"])
async def test_erasure_ends_a_duel_in_any_phase_and_frees_the_channel(night, anna, zed, phase):
    await getattr(night, phase)(anna, zed)
    if phase == "duel":
        await night.guess(anna, "9012")
    await erase_without_trace(night, zed)
    if phase == "duel":
        assert await night.record(anna) == (1, 1)
        assert await night.rating(anna) == 1105
    assert (await night.slash(anna, "newgame")).public_text


async def test_an_erased_racer_cannot_come_back_with_the_code(night, anna, boris, zed):
    await night.slash(anna, "newgame", mode="race")
    await night.solve(zed, 3)
    await erase_without_trace(night, zed)
    assert "You are done" in (await night.solve(zed, 1)).text
    await night.solve(boris, 2)
    await night.solve(anna, 1)
    assert "**Anna** wins" in (await night.results(anna)).text
    players = stored_game(night.database_url, anna)["players"]
    assert [fields[codec.PLAYER.index("trace")] for fields in players] == [None] * 3


async def test_erasure_takes_a_live_daily_board_and_leaves_the_days_code(night, anna, zed, morning):
    code = await night.open_daily(zed)
    form = await night.click(zed, (await night.slash(zed, "daily")).original, "Guess")
    await erase_without_trace(night, zed)
    assert "ended" in private(await night.discord.submit(form, code))
    assert await night.open_daily(anna) == code


async def test_both_duellists_can_be_erased_at_once(night, zed):
    other = replace(zed, user=zed.user + 1, name=zed.name + "b")
    await night.win_duel(zed, other)
    await night.duel(other, zed)
    questions = {seat: await night.ask_to_erase(seat) for seat in (zed, other)}
    await asyncio.gather(*(night.click(seat, asked, "Yes") for seat, asked in questions.items()))
    assert night.tables_holding(zed.user_id, other.user_id, zed.name) == []
    assert "Former player" in await night.board(zed)


async def test_a_long_history_is_exported_and_erased_whole(night, zed):
    seats = [replace(zed, channel=zed.channel + n) for n in range(55)]
    for seat in seats:
        await night.slash(seat, "newgame")
    assert len((await night.export(zed))["games"]) == len(seats)
    await erase_without_trace(night, zed)


async def test_an_erased_player_can_start_afresh(night, anna, zed):
    await night.race({zed: 1, anna: 2})
    await night.erase(zed)
    await night.race({zed: 1, anna: 2})
    assert await night.record(zed) == (1, 1) and await night.record(anna) == (2, 0)
