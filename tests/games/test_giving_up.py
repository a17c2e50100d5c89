"""Votes to give up, and endings that say who or what ended the game."""

import pytest

from .table import DAY, MINUTE, says


def ending(message) -> str:
    assert not message.ephemeral
    return message.body["content"]


async def test_a_vote_stays_on_the_board_until_its_owner_guesses_again(table, ana, ben, cyd):
    await table.start(ana)
    await table.guess(ben, "0123")
    await table.guess(cyd, "2345")
    await table.run(ben, "giveup")
    assert says(await table.guess(cyd, "4567"), "give up (1 of 2): Ben")
    assert not says(await table.guess(ben, "6789"), "give up")
    assert says(await table.run(cyd, "giveup"), "give up (1 of 2): Cyd")
    assert "given up by **Ben, Cyd**." in ending(await table.run(ben, "giveup"))


async def test_a_starter_who_never_guessed_has_no_vote_once_somebody_plays(table, ana, ben):
    await table.start(ana)
    await table.guess(ben, "0123")
    refusal = await table.run(ana, "giveup")
    assert refusal.ephemeral and says(refusal, "those who have guessed")
    assert "given up by **Ben**." in ending(await table.run(ben, "giveup"))
    await table.start(ana)
    assert "given up by **Ana**." in ending(await table.run(ana, "giveup"))


async def test_an_ending_names_the_moderator_or_the_passer_by(table, ana, ben, moderator):
    await table.start(ana)
    assert "**Mo**, a moderator" in ending(await table.run(moderator, "giveup"))
    await table.start(ana)
    table.discord.advance(10 * MINUTE)
    assert "**Ben**, after 10 minutes" in ending(await table.run(ben, "giveup"))
    assert says(await table.run(ana, "board"), "Ben")
    await table.start(ana)
    table.discord.advance(7 * DAY)
    await table.announced(ana, "nobody guessed for 7 days")


async def test_a_passer_by_cannot_end_a_game_that_has_a_clock(table, ana, ben):
    await table.start(ana, minutes=60)
    table.discord.advance(30 * MINUTE)
    for refusal in (await table.run(ben, "giveup"), await table.run(ben, "newgame")):
        assert refusal.ephemeral and not says(refusal, "10 minutes")
    assert table.is_live(ana)


async def test_a_challenge_says_who_called_it_off(table, ana, ben):
    for who, said in ((ben, "Ben declined"), (ana, "Ana withdrew")):
        challenge = await table.start(ana, None, mode="duel", opponent=ben)
        assert said in ending(await table.press(who, challenge, "Decline"))


@pytest.mark.parametrize("options", [{}, {"mode": "race"}, {"mode": "duel"}])
async def test_the_name_of_whoever_ended_a_game_can_be_erased(table, ana, moderator, options):
    await table.start(ana, None, **options)
    await table.run(moderator, "giveup")
    await table.announced(ana, "**Mo**, a moderator")
    assert says(await table.run(moderator, "board"), "**Mo**")
    page = await table.run(moderator, "privacy")
    assert b'"name": "Mo"' in page.files["bulls-and-cows.json"]
    await table.press(moderator, await table.press(moderator, page, "Erase"), "Yes")
    assert says(await table.run(ana, "board"), "**Former player**, a moderator")
    assert table.stored(ana)["ended_by"] == [-1, "", True]
