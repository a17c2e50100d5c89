"""/newgame, its options, and where a game lives."""

import re

import pytest

from .table import BALLS, SECRET, buttons, codes, deadline, headline, says

DIGITS = "0123456789"


@pytest.mark.parametrize(
    ("options", "length", "symbols", "repeats"),
    [
        ({}, 4, DIGITS, False),
        ({"preset": "classic"}, 4, DIGITS, False),
        ({"preset": "easy"}, 3, DIGITS, False),
        ({"preset": "digits"}, 4, DIGITS, True),
        ({"preset": "colors"}, 4, "RYGB", True),
        ({"preset": "mastermind"}, 4, "RYGBOP", True),
        ({"preset": "super"}, 5, "RYGBOPWK", True),
        ({"length": 6, "repeats": True}, 6, DIGITS, True),
        ({"length": 3, "symbols": 2, "repeats": True}, 3, "01", True),
        ({"preset": "super", "symbols": 5, "repeats": False}, 5, "RYGBO", False),
    ],
    ids=str,
)
async def test_presets_and_overrides_decide_the_code(table, ana, options, length, symbols, repeats):
    board = await table.start(ana, None, **options)
    secret = table.secret(ana)
    assert len(secret) == length
    assert set(secret) <= set(symbols)
    assert repeats or len(set(secret)) == length
    assert says(board, f"{length} ", "repeats" if repeats else "different")
    offered = [colour for colour, ball in BALLS.items() if ball in board.text]
    assert offered == [symbol for symbol in symbols if symbol in BALLS]

    same_symbol = await table.guess(ana, symbols[-1] * length)
    assert same_symbol.ephemeral != repeats


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"length": 5, "symbols": 4}, "repeats"),
        ({"preset": "colors", "length": 5, "repeats": False}, "repeats"),
        ({"preset": "mastermind", "symbols": 9}, "8"),
        ({"mode": "open", "rival": "easy"}, "race"),
    ],
    ids=str,
)
async def test_impossible_rules_get_a_private_reason(table, ana, options, reason):
    refusal = await table.run(ana, "newgame", **options)
    assert refusal.ephemeral
    assert says(refusal, reason)
    assert table.games(ana) == 0


async def test_every_option_is_optional_and_bounded(table):
    options = {option["name"]: option for option in table.discord.commands["newgame"]["options"]}
    assert not any(option.get("required") for option in options.values())
    for name, bounds in {"length": (3, 6), "symbols": (2, 10), "tries": (1, 100)}.items():
        assert (options[name]["min_value"], options[name]["max_value"]) == bounds


async def test_by_default_a_game_is_open_with_a_hundred_tries(table, ana, ben):
    board = await table.start(ana)
    assert says(board, "100 tries")
    assert buttons(board) == ["Guess", "Hint"]
    assert not (await table.guess(ben, "0123")).ephemeral


async def test_minutes_put_a_clock_on_the_board(table, ana):
    before = table.discord.now
    board = await table.start(ana, minutes=5)
    assert before - 1 <= deadline(board) - 5 * 60 <= table.discord.now + 1


async def test_games_do_not_share_a_secret(table):
    seats = [table.seat(channel=channel) for channel in range(1, 5)]
    for seat in seats:
        await table.start(seat, None, length=6, repeats=True)
    assert len({table.secret(seat) for seat in seats}) > 1


@pytest.mark.parametrize("mode", ["open", "race"])
async def test_newgame_shows_the_live_game_instead_of_replacing_it(table, ana, moderator, mode):
    await table.start(ana, mode=mode)
    await table.guess(ana, "0123")
    refusal = await table.run(moderator, "newgame", preset="colors")
    assert refusal.ephemeral
    assert says(refusal, "already", "/giveup") and says(refusal, "Ana") == (mode == "race")
    assert codes(refusal) == (["0123"] if mode == "open" else [])
    assert (table.games(ana), table.secret(ana)) == (1, SECRET)


async def test_a_thread_and_a_dm_are_channels_of_their_own(table, ana):
    places = {
        "0123": ana,
        "4567": table.seat(channel=2, thread=True),
        "2345": table.seat(guild=None),
        "6789": table.seat(group=True),
        "3456": table.seat(guild=2),
    }
    for secret, seat in places.items():
        await table.start(seat, secret)
    for secret, seat in places.items():
        won = await table.guess(seat, secret)
        assert "4A0B" in headline(won)
        assert codes(won) == [secret]


async def test_with_no_game_every_command_says_so_privately(table, ana):
    replies = [await table.run(ana, name) for name in ("board", "giveup", "hint", "review")]
    for reply in (*replies, await table.guess(ana, "0123")):
        assert reply.ephemeral
        assert "/newgame" in reply.body["content"]


async def test_help_is_short_and_works_an_example_of_the_default_game(table, ana):
    page = await table.run(ana, "help")
    assert page.ephemeral
    assert len(page.text) < 1000
    assert says(page, "bull", "cow", "/newgame", "/guess")
    secret, guess = re.findall(r"`(\d{4})`", page.text)[:2]
    (notation,) = set(re.findall(r"\dA\dB", page.text))
    assert "link previews" in page.body["content"]
    assert says(await table.press(ana, page, "help", "boards"), "A counts the bulls", "embeds")
    assert "`0111`" in (await table.press(ana, page, "help", "repeats")).text

    await table.start(ana, secret)
    assert notation in headline(await table.guess(ana, guess))


async def test_every_help_topic_opens_privately(table, ana):
    page = await table.run(ana, "help")
    menu = page.controls[-1]
    texts = set()
    for topic in menu["options"]:
        page = await table.press(ana, page, menu["custom_id"], topic["value"])
        assert page.ephemeral
        texts.add(page.text)
    assert len(texts) == len(menu["options"])


@pytest.mark.parametrize("options", [{"length": 6, "symbols": 4}, {"mode": "open", "rounds": 2}])
async def test_impossible_options_are_named_even_in_a_busy_channel(table, ana, options):
    alone = await table.run(ana, "newgame", **options)
    await table.start(ana)
    assert (await table.run(ana, "newgame", **options)).text == alone.text
