"""The public board of a race, and the private view that Watch opens."""

import pytest

from bot.embeds.kit import phone
from tests.games.table import codes
from tests.playing import deal, stored_game

from .night import MINUTE, is_result, labels, line, misses, one_database, private

SECRET = "1807"


async def play(night, seat, *guesses):
    deal(night.database_url, seat, SECRET, SECRET)
    return await night.guess(seat, *guesses)


def menu(view):
    (control,) = (control for control in view.controls if "options" in control)
    return {option["label"]: option["value"] for option in control["options"]}


async def pick(night, seat, view, name):
    value = next(value for label, value in menu(view).items() if label.startswith(name))
    return (await night.click(seat, view, "Watch another", value)).original


def names(text):
    return [row.split()[1] for row in text.splitlines() if " · " in row and "Ends" not in row]


async def test_the_board_ranks_racers_as_they_stand_with_their_latest_clue(live, night):
    people = enumerate(["Out", "Far", "Idle", "Near", "Slow", "Best"], 1)
    out, far, idle, near, slow, best = (live.seat(n, name=name) for n, name in people)
    public = await night.start_race(out)
    await play(night, out, "1802")
    await night.slash(out, "giveup")
    await play(night, far, "1802", "2345")
    await night.click(idle, public, "Guess")
    await play(night, near, "1870")
    await play(night, slow, "2345", "3456", SECRET)
    await play(night, best, "2345", SECRET)
    await night.posted(out, "🥇 Best")
    assert names(public.text) == ["Best", "Slow", "Near", "Far", "Idle", "Out"]
    assert line(public.text, "Near").endswith("1 guess · 🐂2 🐄2")
    assert line(public.text, "Far").endswith("2 guesses · 🐂0 🐄0")
    assert "`" not in public.text


@one_database
async def test_the_board_shows_the_times_that_part_finishers(night, anna, boris):
    public = await night.start_race(anna)
    await play(night, anna, "2345")
    night.advance(MINUTE)
    await play(night, anna, SECRET)
    await play(night, boris, "2345", SECRET)
    await night.posted(anna, "🥇 Boris · 2 guesses ⏱0:")
    assert line(public.text, "Anna").startswith("🥈 Anna · 2 guesses ⏱1:")
    assert "Solved in 2 guesses** ⏱1:" in (await night.click(boris, public, "Watch")).text


@one_database
async def test_a_matchs_board_has_the_totals(night, anna, boris):
    await night.race({anna: 4, boris: 2}, rounds=2)
    public = await night.news(anna, MINUTE, "round 2 of 2")
    await play(night, boris, "1870")
    await play(night, anna, "2345", SECRET)
    await night.posted(anna, "✅")
    assert line(public.text, "Anna") == "🥇 Anna · 4+2 = **6** ✅"
    assert line(public.text, "Boris") == "🔎 Boris · **2**+1… · 🐂2 🐄2"


@one_database
async def test_a_crowd_fits_a_phone_and_any_of_it_can_be_watched(live, night):
    racers = [live.seat(n, name=f"Racer{n:02}" + "W" * 25) for n in range(1, 31)]
    public = await night.start_race(racers[0])
    for racer in racers[:-1]:
        await night.guess(racer, misses(night.secret(racer), 1)[0])
    await night.solve(racers[-1])
    await night.posted(racers[0], "🥇 Racer30")
    shown = public.text.count("Racer")
    assert shown >= 3 and f"…and {30 - shown} more" in public.text
    assert phone.height(public.text) <= phone.LINES

    olga = live.seat(99)
    view = (await night.click(olga, public, "Watch")).original
    assert next(iter(menu(view))).startswith("Racer30") and len(menu(view)) == 25
    listed = set(menu(view))
    view = await pick(night, olga, view, "More racers")
    assert len({label[:7] for label in listed | set(menu(view)) if "Racer" in label}) == 30
    assert set(menu(await pick(night, olga, view, "Back to the leaders"))) == listed


async def test_an_onlooker_follows_any_racer_without_joining(night, anna, boris, clara):
    public = await night.start_race(anna)
    view = (await night.click(clara, public, "Watch")).original
    assert view.ephemeral and "Nobody has joined" in view.text
    await play(night, anna, "1870")
    await play(night, boris, "2345")
    view = (await night.click(clara, view, "Refresh")).original
    assert "Anna" in view.text and "`01` `1870` 🐂2 🐄2" in view.text
    assert list(menu(view)) == ["Anna · 1 guess", "Boris · 1 guess"]

    view = await pick(night, clara, view, "Boris")
    await play(night, boris, "3456")
    view = (await night.click(clara, view, "Refresh")).original
    assert codes(view) == ["2345", "3456"] and "10 tries left" in view.text
    assert f"`{SECRET}`" not in view.text
    assert len(stored_game(night.database_url, anna)["players"]) == 2

    await night.news(anna, 10 * MINUTE, is_result)
    view = (await night.click(clara, view, "Refresh")).original
    assert f"The code was `{SECRET}`" in view.text and "Refresh" not in labels(view)


@one_database
async def test_a_finisher_watches_in_a_message_of_its_own_and_sees_the_computer(night, anna):
    await night.start_race(anna, rival="easy", length=6)
    done = (await night.solve(anna, 2)).original
    view = (await night.click(anna, done, "Watch")).original
    assert view is not done and "Review" in labels(done)
    plan = stored_game(night.database_url, anna)["plans"][0]
    assert codes(await pick(night, anna, view, "🤖")) == plan[:2]


async def test_it_opens_on_the_leader_of_those_still_playing(night, anna, boris, clara):
    await night.start_race(anna)
    await play(night, boris, "2345")
    await play(night, clara, "1870")
    done = (await play(night, anna, SECRET)).original
    assert "**Clara**" in (await night.click(anna, done, "Watch")).text
    assert "**Boris**" in (await night.click(clara, done, "Watch")).text
    for seat in boris, clara:
        await play(night, seat, SECRET)
    assert "**Anna**" not in (await night.click(anna, done, "Watch")).text


@one_database
async def test_a_long_board_has_pages(night, anna, boris):
    public, tried = await night.start_race(anna, tries=30), misses(SECRET, 13)
    await play(night, anna, *tried)
    view = (await night.click(boris, public, "Watch")).original
    assert codes(view) == tried[3:] and "Next" not in labels(view)
    view = (await night.click(boris, view, "Previous")).original
    assert codes(view) == tried[:3] and "Previous" not in labels(view)
    assert codes((await night.click(boris, view, "Next")).original) == tried[3:]


@one_database
async def test_a_watched_racer_who_erases_their_data_is_gone_from_the_view(
    night, anna, boris, clara
):
    public = await night.start_race(anna)
    await play(night, boris, "1802")
    await play(night, anna, "2345")
    view = (await night.click(clara, public, "Watch")).original
    assert "Boris" in view.text
    await night.erase(boris)
    view = (await night.click(clara, view, "Refresh")).original
    assert "Boris" not in view.text + str(menu(view))
    assert codes(await pick(night, clara, view, "Former player")) == ["1802"]


@one_database
@pytest.mark.parametrize(
    "detail", ["", "x", "1.2", "-1.-1.-1", "9" * 19 + ".0.0", "." + "9" * 19 + ".9"]
)
async def test_an_odd_control_gets_an_answer(night, anna, boris, detail):
    public = await night.start_race(anna)
    await night.miss(anna)
    view = (await night.click(boris, public, "Watch")).original
    (refresh,) = view.controls
    refresh["custom_id"] = refresh["custom_id"].rpartition(":")[0] + f":{detail}"
    assert "👀" in private(await night.click(boris, view, "Refresh"))
