"""Guesses as people type them, hostile text, and errors that nobody planned for."""

import json
import re
from copy import copy
from pathlib import Path

import pytest

from tests.wire.contract import walk
from tests.wire.live import TRACEBACK

from .table import MINUTE, SECRET, codes, headline, one_database, prose, says

_LINES = (Path(__file__).parents[1] / "typed-guesses.jsonl").read_text("utf-8").splitlines()
TYPED = [json.loads(line) for line in _LINES]
SECRETS = {"classic": SECRET, "colors": "YYYY"}
CAUSES = {
    "123": ("3", "4"),
    "51234": ("5", "4"),
    "1123": ("1", "repeated"),
    "12a4": ("“a”", "not a digit"),
    "⑫34": ("⑫", "not a digit"),
    "@everyone": ("not a digit",),
    "RGBP": ("purple", "not in this game"),
    "red green blue": ("3", "4"),
}
HOSTILE = [
    "@everyone @here",
    "<@123456789012345678>",
    "<@&1> <#2>",
    "**x** __y__ ~~z~~",
    "||x|| `y` *z*",
    "[x](http://a.example)",
    "https://a.example",
    "discord.gg/abc",
    "x\n# y\u202e",
    "/giveup :smile:",
    "{name} %s x\\",
]
# What Discord would act on, once escaped characters are set aside.
ACTIVE = re.compile(r"@everyone|@here|<[@#]&?\d|[*_~|`\[]|https?://|\w\.\w+/|:\w+:|</|\u202e|\\")


def is_inert(text: str) -> bool:
    return not ACTIVE.search(re.sub(r"\\[^\w\s]|\\_", "", text))


@pytest.mark.parametrize(
    "row", [row for row in TYPED if "means" in row], ids=lambda row: row["typed"]
)
async def test_a_guess_is_read_as_people_type_it(table, ana, row):
    await table.start(ana, SECRETS[row["preset"]], preset=row["preset"])
    assert codes(await table.guess(ana, row["typed"])) == [row["means"]]


@pytest.mark.parametrize(
    "row", [row for row in TYPED if "refused" in row], ids=lambda row: row["typed"]
)
async def test_an_invalid_guess_gets_its_cause_and_a_valid_example_for_free(table, ana, row):
    await table.start(ana, SECRETS[row["preset"]], preset=row["preset"])
    refusal = await table.guess(ana, row["typed"])
    assert refusal.ephemeral
    assert all(word in headline(refusal) for word in CAUSES[row["typed"]])
    example = re.findall(r"`(\w+)`", refusal.text)[-1]
    accepted = await table.guess(ana, example)
    assert codes(accepted) == [example]
    assert table.guesses(ana) == [example]


async def test_other_kinds_of_typing_are_read_too(table, ana):
    await table.start(ana)
    typed = ["0.1.2.3", "۴۵۶۷", "２、３、４、５", "||3456||", ":five::six::seven::eight:", "①②③④"]
    assert codes(await table.guess(ana, *typed)) == ["0123", "4567", "2345", "3456", "5678", "1234"]


async def test_black_is_k_and_blue_is_b(table, ana):
    await table.start(ana, "RRRRR", preset="super")
    reply = await table.guess(ana, "black blue white orange purple", "⬛🟦⬜🟧🟨")
    assert codes(reply) == ["KBWOP", "KBWOY"]


async def test_a_digit_beyond_the_games_symbols_is_named(table, ana):
    await table.start(ana, "3210", symbols=6)
    refusal = await table.guess(ana, "0126")
    assert refusal.ephemeral
    assert "6" in headline(refusal) and "5" in headline(refusal)


@pytest.mark.parametrize("preset", SECRETS)
async def test_blank_huge_and_strange_text_is_refused_for_free(table, ana, preset):
    await table.start(ana, SECRETS[preset], preset=preset)
    for typed in (" ", "\u200b", "1" * 200, "r" * 200, "x" * 200, "\x00", "½²", "💥" * 200):
        refusal = await table.guess(ana, typed)
        assert refusal.ephemeral
        assert says(refusal, "valid")
        assert len(refusal.text) < 400
    assert table.guesses(ana) == []


@one_database
async def test_every_text_has_a_limit_that_the_bot_checks_before_it_reads(table, ana, moderator):
    discord, flood = table.discord, "\u0f73" * 6000
    board = await table.start(ana)
    form = await discord.click(ana, board, "Guess")
    boxes = [part for part in walk(form.modal["components"]) if part["type"] == 4]
    commands = list(discord.commands.values())
    for command in commands:  # the list grows by each one's options and subcommands
        commands += command.get("options") or []
    texts = [option for option in commands if option["type"] == 3 and not option.get("choices")]
    assert len(texts) == 4 and {text.get("max_length") for text in texts + boxes} == {200}

    def lengthen(name, event):
        if name == "INTERACTION_CREATE":
            event["data"] = json.loads(json.dumps(event["data"]).replace("FLOOD", flood))

    discord.tamper = lengthen
    assert says(await table.submit(form, "FLOOD"), "too long", "200")
    options = {"guess": "code", "daily": "code", "settings": "timezone", "gamenight": "when"}
    for command, option in options.items():
        refusal = await table.run(moderator, command, **{option: "FLOOD"})
        assert refusal.ephemeral and says(refusal, "too long", "200")
        suggested = await discord.slash(moderator, command, focus=option, **{option: "FLOOD"})
        assert suggested.choices == []
    assert table.guesses(ana) == []


async def test_an_invalid_guess_in_a_form_is_private_too(table, ana):
    board = await table.start(ana)
    refusal = await table.submit(await table.discord.click(ana, board, "Guess"), "1123")
    assert refusal.ephemeral
    assert says(refusal, "repeated")
    assert table.discord.visible(ana) == [board]


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_repeating_a_guess_is_free_and_shows_its_clue_again(table, ana, mode):
    await table.start(ana, mode=mode, tries=3)
    await table.guess(ana, "7810", "2345")
    again = await table.guess(ana, "7 8 1 0")
    assert "1A3B" in headline(again)
    assert says(again, "already", "1 try left")
    assert table.guesses(ana) == ["7810", "2345"]


async def test_typed_text_stays_text(table, ana):
    await table.start(ana, "YYYY", preset="colors")
    for typed in HOSTILE:
        refusal = await table.guess(ana, typed)
        assert is_inert(headline(refusal)), typed
        assert refusal.body["allowed_mentions"]["parse"] == []


@one_database
@pytest.mark.parametrize("name", HOSTILE)
async def test_names_stay_text(table, ana, name):
    player = table.seat(2, name=f"Qq {name}"[:32])
    await table.start(ana)
    await table.guess(ana, "4567")
    shown = [copy(await table.guess(player, "0123")), copy(await table.run(player, "giveup"))]
    shown += [await table.guess(player, SECRET), await table.start(player, mode="race")]
    await table.guess(player, SECRET)
    table.discord.advance(3 * MINUTE)
    shown.append(await table.run(player, "board"))
    for message in shown:
        assert not message.notified
        assert message.body["allowed_mentions"]["parse"] == []
        # From the name to the end of its line, less the bot's own bold and its own sentence.
        names = re.findall(
            r"Qq((?:\\.|[^\\\n])*?)(?:\*\* (?:votes|cracked|wins).*)?$", message.text, re.M
        )
        assert len(names) == message.text.count("Qq") > 0
        assert all(map(is_inert, names)), message.text
        assert "\n# y" not in message.text


@one_database
@pytest.mark.parametrize("name", HOSTILE)
async def test_a_name_beside_a_mention_stays_text(table, name):
    first, second = (table.seat(n, name=f"Qq {name}"[:32]) for n in (1, 2))
    challenge = await table.run(first, "newgame", opponent=second)
    accepted = await table.press(second, challenge, "Accept")
    for message, called in (challenge, second), (accepted, first):
        assert message.notified == {called.user_id}
        assert is_inert(re.search(r"\*\*Qq(.*)\*\*", message.body["content"])[1])


@pytest.fixture
async def damaged(live, table, ana):
    """A timed game whose stored state no longer parses."""
    live.expect_traceback()
    board = await table.start(ana, minutes=5)
    await table.settled(ana)
    table.overwrite(ana, json.dumps(table.stored(ana))[:-9])
    yield board
    table.delete_games(ana)


async def one_sweep(table, channel: int) -> None:
    seat = table.seat(channel=channel)
    await table.start(seat, minutes=1)
    table.discord.advance(MINUTE + 1)
    await table.announced(seat, "time is up")


async def test_an_unexpected_error_is_logged_once_with_a_private_apology(live, table, ana):
    live.expect_traceback()
    await table.start(ana, SECRET + "5")  # too long to be scored
    apology = await table.guess(ana, "0123")
    assert apology.ephemeral
    assert says(apology, "sorry")
    assert "Error" not in prose(apology)
    assert live.log.count(TRACEBACK) == 1
    assert not re.search(rf"['\"]{SECRET}5['\"]", live.log)


async def test_buttons_and_autocomplete_are_answered_after_an_error_too(table, ana, damaged):
    assert (await table.press(ana, damaged, "Guess")).ephemeral
    assert (await table.discord.slash(ana, "guess", focus="code", code="01")).choices is not None


async def test_a_damaged_game_does_not_jam_its_channel(table, ana, moderator, damaged):
    assert says(await table.run(moderator, "giveup"), "damaged", "/newgame")
    assert says(await table.start(ana, None), "100 tries")


@one_database
async def test_a_damaged_game_past_its_deadline_is_logged_once(live, table, damaged):
    table.discord.advance(5 * MINUTE)
    for channel in (2, 3):
        await one_sweep(table, channel)
    assert live.log.count(TRACEBACK) <= 1
