import pytest

from tests.playing import countdowns

from .night import MINUTE, labels, line, one_database, private

USER_INSTALL, GROUP_DM = 1, 2
PAST_EVERY_TOKEN = 16 * MINUTE


@pytest.fixture(params=["user_install", "group"])
def pair(request, live):
    place = {request.param: True}
    return live.seat(1, name="Anna", **place), live.seat(2, name="Boris", **place)


@pytest.fixture
def in_group(live):
    return live.seat(1, name="Anna", group=True)


async def test_every_command_is_offered_to_user_installs_and_group_dms(night):
    needs_moderators = "moderate", "gamenight"  # and a group has none
    for name, command in night.discord.commands.items():
        assert USER_INSTALL in command["integration_types"], name
        assert (GROUP_DM in command["contexts"]) == (name not in needs_moderators), name


async def test_a_duel_is_played_and_ranked_with_no_access_to_the_channel(night, pair):
    anna, boris = pair
    assert "**Anna** wins" in (await night.win_duel(anna, boris)).public_text
    assert await night.record(anna) == (1, 1)
    assert "🥇" in line(await night.leaders(boris, "rating"), "Anna")
    assert not night.discord.refused[anna.channel_id]


@one_database
async def test_a_match_shows_its_standings_and_podium_through_replies(night, pair):
    anna, boris = pair
    standings = await night.race({anna: 1, boris: 2}, rounds=2)
    for seat in pair:
        await night.click(seat, standings, "Next round")
    await night.solve(boris, 2, round=2)
    await night.solve(anna, 1, round=2)
    assert "**Anna** wins" in (await night.posted(anna, "Match over")).text


@pytest.mark.parametrize(
    ("database_kind", "pair"),
    [("sqlite", "user_install"), ("sqlite", "group"), ("postgresql", "group")],
    indirect=["pair"],
)
async def test_a_result_on_the_clock_shows_at_the_next_interaction(night, pair):
    anna, boris = pair
    await night.duel(anna, boris)
    assert not countdowns(await night.posted(anna, "Turn 1: **Anna**"))
    await night.guess(anna, "9012")
    night.advance(PAST_EVERY_TOKEN)
    await night.kept_for_later(anna)
    assert not night.showing(anna, "wins")
    await night.slash(boris, "stats")
    assert "Play again" in labels(await night.posted(anna, "**Anna** wins"))
    assert not night.discord.refused[anna.channel_id]


async def test_the_daily_code_can_be_played_and_shared(night, pair, morning):
    anna, _ = pair
    end = await night.solve_daily(anna)
    private(end)
    assert "1/10" in (await night.click(anna, end.original, "Share")).public_text


async def test_your_own_daily_code_is_the_same_in_every_dm(live, night, in_group, morning):
    await night.solve_daily(in_group)
    assert not await night.has_new_daily(live.seat(1, guild=None))


async def test_a_daily_code_solved_in_a_group_shows_in_stats_there(night, in_group, morning):
    await night.solve_daily(in_group)
    assert "Daily streak: 1" in await night.stats(in_group)


async def test_a_group_never_asks_for_the_daily_code_just_solved(night, in_group, morning):
    await night.solve_daily(in_group)
    assert "Solve a daily code" not in await night.leaders(in_group, "daily")


async def test_a_group_is_not_promised_one_code_when_each_has_their_own(night, in_group):
    assert "same code" not in (await night.slash(in_group, "daily")).text


async def test_a_group_is_not_asked_for_a_permission_that_cannot_exist_there(night, in_group):
    reply = await night.slash(in_group, "settings", timezone="Asia/Tokyo")
    assert "Manage Server" not in reply.text
