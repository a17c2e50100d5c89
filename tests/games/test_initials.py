"""G is green in every language, and a German player hears so before it costs a try."""

from dataclasses import replace

from bot.embeds.kit.language import catalogue

from .table import one_database

pytestmark = one_database

YES, SEND = map(catalogue("de").gettext, ("Yes, use it", "Send"))


async def test_a_german_is_asked_once_a_game_and_others_never(table, ana, ben, cyd):
    ben, cyd = replace(ben, locale="de"), replace(cyd, locale="de")
    await table.start(ana, "YYYY", preset="colors")
    question = await table.guess(ben, "rgbg")
    assert question.ephemeral and "🟡 Gelb (Y)" in question.text and "🔴🟢🔵🟢" in question.text
    assert not table.guesses(ana)
    await table.press(ben, question, YES)
    await table.guess(ben, "gggg")
    await table.guess(ana, "grrr")
    await table.guess(cyd, "rot gelb grün blau", "gyyy")
    assert table.guesses(ana) == ["RGBG", "GGGG", "GRRR", "RYGB", "GYYY"]
    assert (await table.guess(cyd, "bggg")).ephemeral


async def test_the_keypad_needs_no_question(table, ana):
    ana = replace(ana, locale="de")
    board = await table.start(ana, "YYYY", preset="colors")
    await table.press(
        ana, await table.tap(ana, await table.press(ana, board, "Guess"), "RGBG"), SEND
    )
    assert table.guesses(ana) == ["RGBG"]


async def test_a_german_server_asks_about_a_duellists_secret_too(table, ana):
    ana = replace(ana, guild_locale="de")
    board = await table.start(ana, None, preset="colors", mode="duel", rival="easy")
    form = await table.discord.click(ana, board, catalogue("de").gettext("Set secret"))
    question = await table.submit(form, "rgbg")
    assert "For 🟡 yellow (Y), type Y" in question.text and not table.stored(ana)["secrets"][0]
    await table.press(ana, question, "Yes")
    assert table.stored(ana)["secrets"][0] == "RGBG"


async def test_a_guess_that_a_team_game_would_keep_for_later_is_asked_about_first(table, ana, ben):
    lobby = await table.start(ana, None, preset="colors", mode="teams")
    await table.press(ben, lobby, "Join Cows")
    await table.press(ana, lobby, "Start")
    assert "🟡 Gelb (Y)" in (await table.guess(replace(ben, locale="de"), "rgbg")).text
