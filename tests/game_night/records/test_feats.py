"""The line in which an ending says how it compares."""

import json
import re
from dataclasses import replace

import pytest

from tests import playing
from tests.wire import Seat

from ..night import FIRST_CODE, SECOND_CODE, Night, misses, one_database, private

# Best play on `classic` takes 1 guess for its opening, and 5 for this.
OPENING, CODE = "0123", "1807"
_FEAT = re.compile(r"^(?:🏅|⚡|💪|🏆|🤖 (?:The computer|As few)).*", re.MULTILINE)


def feat(text: str) -> str | None:
    """The line, of which there is never a second."""
    found = _FEAT.findall(text)
    assert len(found) <= 1, text
    return found[0] if found else None


def best(before: int) -> str:
    return f"🏅 New personal best! It was {before}."


def is_about_the_computer(text: str) -> bool:
    return "computer" in (feat(text) or "")


async def crack(night: Night, seat: Seat, guesses: int, code: str = CODE) -> str:
    await night.slash(seat, "newgame")
    playing.set_secrets(night.database_url, seat, code)
    return (await night.solve(seat, guesses)).text


def plan_rival(night: Night, seat: Seat, target: str, guesses: int) -> None:
    """Have the rival of the channel's live game crack its code in so many guesses."""
    live = "WHERE channel = :here AND ended_at IS NULL"
    (row,) = playing.query(
        night.database_url, f"SELECT state FROM games {live}", here=seat.channel_id
    )
    state = json.dumps(json.loads(row.state) | {"plans": [[*misses(target, guesses - 1), target]]})
    sql = f"UPDATE games SET state = :state {live}"
    playing.query(night.database_url, sql, state=state, here=seat.channel_id)


async def duel_rival(night: Night, seat: Seat, level: str, mine: int, theirs: int) -> str:
    board = (await night.slash(seat, "newgame", mode="duel", rival=level)).original
    await night.fill_in(seat, board, "Set secret", FIRST_CODE)
    plan_rival(night, seat, FIRST_CODE, theirs)
    code = playing.stored_game(night.database_url, seat)["secrets"][1]
    return (await night.guess(seat, *[*misses(code, mine - 1), code][:theirs])).text


async def race_rival(night: Night, seat: Seat, level: str, theirs: int) -> None:
    await night.start_race(seat, rival=level)
    plan_rival(night, seat, playing.stored_game(night.database_url, seat)["secrets"][0], theirs)


@pytest.mark.parametrize(
    ("code", "guesses", "said"),
    [
        (CODE, 4, "⚡ Beats the computer's 5 guesses!"),
        (CODE, 5, "🤖 As few guesses as the computer!"),
        (CODE, 6, "🤖 The computer needs just 5 here."),
        (OPENING, 2, "🤖 The computer needs just 1 here."),
    ],
)
async def test_a_first_solve_is_compared_with_the_computer(night, anna, code, guesses, said):
    assert feat(await crack(night, anna, guesses, code)) == said


@one_database
@pytest.mark.parametrize(
    "options",
    [{}, {"preset": "super"}, {"preset": "words", "length": 4}, {"symbols": 6, "repeats": True}],
)
async def test_the_count_is_that_of_the_reviews_computer_page(night, anna, options):
    await night.slash(anna, "newgame", **options)
    ending = await night.guess(anna, night.secret(anna))
    review = await night.click(anna, ending.original, "Review")
    page = await night.click(anna, review.original, "Computer")
    taken = int(re.search(r"would have taken (\d+)", page.text)[1])
    assert (f"computer's {taken} guesses" if taken > 1 else "As few") in feat(ending.text)


async def test_a_personal_best_beats_every_earlier_solve_of_its_preset(live, night, anna):
    await night.win_alone(anna, 1, preset="easy")
    await night.win_alone(live.seat(1, guild=2), 1)
    assert is_about_the_computer(await crack(night, anna, 4))
    assert is_about_the_computer(await crack(night, anna, 7))
    assert is_about_the_computer(await crack(night, anna, 4))
    assert feat(await crack(night, anna, 3)) == best(4)


async def test_a_changed_code_has_no_best_and_no_book(night, anna):
    await night.win_alone(anna, 3, length=5)
    assert feat((await night.win_alone(anna, 2, length=5)).text) is None


async def test_a_voided_result_is_not_to_be_beaten_and_claims_nothing(night, anna):
    await crack(night, anna, 4)
    await crack(night, anna, 2)
    await night.void(anna)
    assert feat(await night.board(anna)) is None
    assert feat(await crack(night, anna, 3)) == best(4)


async def test_a_best_is_exported_and_erased(night, anna, boris):
    await crack(night, anna, 4)
    await crack(night, anna, 3)
    exported = (await night.export(anna))["games"][-1]["you"]["yardsticks"]
    assert exported == {"best_before": 4, "computer": 5}
    await night.erase(anna)
    assert feat(await night.board(boris)) is None
    assert is_about_the_computer(await crack(night, anna, 2))


async def test_a_hinted_game_claims_nothing_and_sets_no_best(night, anna):
    await crack(night, anna, 4)
    await night.slash(anna, "newgame")
    await night.slash(anna, "hint")
    assert feat((await night.solve(anna, 2)).text) is None
    assert feat(await crack(night, anna, 3)) == best(4)


async def test_a_board_of_several_people_is_nobodys_best(night, anna, boris):
    await crack(night, anna, 4)
    await night.slash(anna, "newgame")
    playing.set_secrets(night.database_url, anna, CODE)
    await night.miss(boris)
    assert feat((await night.solve(anna)).text) == "⚡ Beats the computer's 5 guesses!"


async def test_a_lost_game_and_a_puzzle_say_nothing(night, anna):
    await crack(night, anna, 4)
    await night.slash(anna, "newgame", tries=1)
    assert feat((await night.miss(anna)).text) is None
    await night.slash(anna, "newgame", mode="puzzle")
    assert feat((await night.solve(anna)).text) is None


async def test_the_line_stays_after_a_better_game_and_a_restart(own):
    here = Seat(name="Anna")
    await own.start()
    await crack(own, here, 4)
    assert feat(await crack(own, here, 3)) == best(4)
    assert feat(await crack(own, replace(here, channel=2), 2)) == best(3)
    await own.kill()
    await own.start()
    assert feat(await own.board(here)) == best(4)


async def test_the_daily_compares_in_private_only(night, anna, boris, morning):
    await crack(night, boris, 4)
    assert feat(private(await night.solve_daily(boris, 3))) == best(4)
    ending = await night.solve_daily(anna, 2)
    assert is_about_the_computer(private(ending))
    assert feat((await night.slash(anna, "daily")).text) == feat(ending.text)
    shared = await night.click(anna, ending.original, "Share")
    assert "2/10" in shared.public_text and feat(shared.public_text) is None
    assert feat(await crack(night, anna, 1)) == best(2)


async def test_a_group_counts_your_own_dailies_as_stats_does(live, night, morning):
    in_group, alone = live.seat(1, group=True), live.seat(1, guild=None)
    await crack(night, alone, 1)
    await night.solve_daily(in_group, 4)
    assert feat(await crack(night, in_group, 3)) == best(4)


async def test_a_racer_sees_their_own_line_and_the_channel_none(night, anna, boris):
    await crack(night, anna, 4)
    await night.start_race(anna)
    assert feat(private(await night.solve(anna, 3))) == best(4)
    assert feat(await night.board(anna)) == best(4)
    assert is_about_the_computer(private(await night.solve(boris, 2)))
    assert feat((await night.results(anna)).text) is None
    assert feat(await night.board(anna)) == best(4)


@one_database
async def test_a_match_counts_its_earlier_rounds_and_forgets_their_lines(night, anna):
    await night.race({anna: 4}, rounds=3)
    await night.play_round({anna: 3}, round=2)
    assert feat(await night.board(anna)) == best(4)
    await night.news(anna, 60, "round 3 of")
    await night.miss(anna, round=3)
    await night.slash(anna, "giveup")
    assert feat(await night.board(anna)) is None


async def test_a_duel_has_one_line_and_only_once_it_is_over(night, anna, boris):
    await crack(night, boris, 4)
    await night.duel(anna, boris)
    assert feat((await night.guess(anna, SECOND_CODE)).text) is None
    drawn = (await night.guess(boris, FIRST_CODE)).text
    assert feat(drawn) == best(4) and drawn.rindex("Boris") < drawn.index(best(4))
    assert is_about_the_computer((await night.win_duel(anna, boris)).text)


@one_database
async def test_a_stopped_duel_claims_nothing(night, anna, boris, clara):
    await night.duel(anna, boris)
    await night.guess(anna, SECOND_CODE)
    await night.moderate(clara, "stop")
    ending = await night.board(anna)
    assert "counts for nobody" in ending and feat(ending) is None


@one_database
@pytest.mark.parametrize(
    ("level", "mine", "theirs", "said"),
    [
        ("perfect", 2, 3, "🏆 **The perfect rival is beaten!**"),
        ("perfect", 2, 2, "🏅 Level with the perfect rival!"),
        ("perfect", 3, 2, None),
        ("normal", 2, 3, "💪 Rival beaten! Now try `perfect`."),
        ("easy", 2, 3, "💪 Rival beaten! Now try `normal`."),
        ("easy", 2, 2, None),
    ],
)
async def test_beating_the_rival_takes_the_place_of_not_rated(
    live, night, level, mine, theirs, said
):
    duellist, racer = live.seat(1), live.seat(2, channel=2)
    await race_rival(night, racer, level, theirs)
    podium = await night.play_round({racer: mine})
    for ending in podium.text, await duel_rival(night, duellist, level, mine, theirs):
        assert feat(ending) == said
        assert ("Not rated" in ending) == (said is None)
    assert feat(await night.board(racer)) == said


@one_database
async def test_only_the_perfect_rival_is_more_than_a_personal_best(night, anna):
    await crack(night, anna, 4)
    assert feat(await duel_rival(night, anna, "easy", 3, 5)) == best(4)
    assert "perfect rival is beaten" in feat(await duel_rival(night, anna, "perfect", 2, 5))


@one_database
async def test_an_assisted_racer_claims_nothing(night, anna):
    await crack(night, anna, 4)
    await race_rival(night, anna, "perfect", 13)  # which is past its last try
    await night.miss(anna)
    question = (await night.slash(anna, "hint")).original
    await night.click(anna, question, question.controls[0]["label"])
    assert feat((await night.solve(anna)).text) is None
    podium = (await night.results(anna)).text
    assert "**Anna** wins" in podium and feat(podium) is None
