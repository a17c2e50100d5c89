"""Each test plays a script, and compares all that was shown with the transcript of its name."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.game_night.night import FIRST_CODE, SECOND_CODE, one_database
from tests.playing import query, set_secrets
from tests.wire import Seat

from .transcript import Transcript

pytestmark = one_database


@pytest.fixture
async def play(live, request) -> Transcript:
    # A solver that has yet to start may need a deferral, and then edits no message in place.
    elsewhere = live.seat(9, guild=9)
    for command in "newgame", "hint":
        await live.discord.slash(elsewhere, command)
    name = request.node.originalname.removeprefix("test_")
    transcript = Transcript(live, Path(__file__).with_name("transcripts") / f"{name}.txt")
    transcript.go_to(10)  # far from the turn of the day
    return transcript


@pytest.fixture
def people(play) -> list[Seat]:
    return [play.seat(n, name) for n, name in enumerate(("Anna", "Boris", "Clara", "Dev"), 1)]


async def start(play: Transcript, seat: Seat, *secrets: str, **options: object):
    board = (await play.slash(seat, "newgame", **options)).original
    set_secrets(play.database_url, seat, *secrets)
    return board


def keys(value: object, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")


async def test_open_games(play, people):
    anna, boris, clara, dev = people
    for command in ("board", "giveup", "hint", "review", "stats"):
        await play.slash(anna, command)
    await play.guess(anna, "0123")
    await play.slash(anna, "newgame", length=6, symbols=4)
    await start(play, anna, "4271")
    await play.slash(boris, "newgame")
    board = (await play.guess(anna, "0123")).original
    await play.guess(anna, "0123", "012", "0012", "01x3")
    await play.fill_in(boris, board, "Guess", "4 5 6 7")
    await play.guess(clara, "1489")
    await play.slash(dev, "giveup")
    await play.slash(clara, "giveup")
    await play.slash(clara, "giveup")
    await play.slash(anna, "review")
    hint = await play.slash(boris, "hint")
    await play.click(boris, hint.original, "Best move")
    await play.slash(dev, "hint")
    board = (await play.slash(dev, "board")).original
    won = await play.guess(boris, "4271")
    await play.click(dev, board, "Guess")
    await play.click(anna, won.original, "Review")

    await play.click(clara, won.original, "Play again")
    set_secrets(play.database_url, clara, "9035")
    await play.guess(anna, "0123")
    await play.slash(clara, "giveup")
    await play.guess(clara, "4567")
    await play.slash(anna, "giveup")
    await play.slash(clara, "giveup")

    board = await start(play, anna, "RGGB", preset="colors", tries=3, minutes=5)
    keypad = (await play.click(boris, board, "Guess")).original
    for key in ("🔴", "🟡", "Undo", "🔵", "🟢", "🟢", "Send"):
        await play.click(boris, keypad, key)
    await play.settle()
    await play.guess(anna, "red green green blue")
    await play.slash(anna, "stats")
    await play.slash(clara, "leaderboard", board="wins", period="week")
    await play.check()


async def test_race(play, people):
    anna, boris, clara, dev = people
    play.codes = {anna: ["4271"], boris: ["9035"], clara: ["6812"], dev: ["7469"]}
    board = (await play.slash(anna, "newgame", mode="race", tries=4)).original
    await play.click(dev, board, "Watch")
    await play.guess(anna, "0123")
    await play.fill_in(boris, board, "Guess", "4567")
    await play.slash(clara, "hint")
    await play.guess(clara, "0123")
    question = await play.slash(clara, "hint")
    await play.click(clara, question.original, "Yes")
    watching = (await play.click(dev, board, "Watch")).original
    done = (await play.guess(anna, "4271")).original
    await play.guess(anna, "5678")
    await play.click(dev, watching, "Refresh")
    await play.slash(dev, "board")
    await play.click(anna, done, "Review")
    await play.slash(boris, "review")
    await play.settle()
    await play.wait(70)
    await play.guess(boris, "9035")
    await play.guess(clara, "6812")
    await play.guess(dev, "0123")
    await play.slash(dev, "giveup")
    await play.settle()
    await play.click(boris, board, "Show results")
    await play.click(anna, board, "Show results")
    await play.settle()
    await play.wait(20)
    await play.click(dev, watching, "Refresh")
    await play.slash(anna, "board")
    await play.slash(dev, "review", player=boris)
    await play.slash(dev, "stats", player=anna)
    await play.slash(boris, "leaderboard")

    await play.click(boris, play.latest("Play again"), "Play again")
    await play.guess(anna, "4271")
    await play.slash(dev, "giveup")
    await play.guess(boris, "0123", "9035")
    await play.settle()
    await play.guess(clara, "0123", "4567", "6812")
    await play.check()


async def test_match(play, people):
    anna, boris, clara, dev = people
    play.codes = {
        anna: ["4271", "9035", "6812"],
        boris: ["1807", "2468", "1357"],
        clara: ["7469", "0315", "9876"],
        dev: ["5120", "3904", "8263"],
    }
    board = (await play.slash(anna, "newgame", mode="race", rounds=3)).original
    await play.guess(anna, "4271")
    await play.guess(boris, "0123", "1807")
    await play.guess(clara, "0123", "4567", "7469")
    await play.settle()
    await play.click(anna, board, "Show results")
    await play.settle()
    await play.wait(20)

    standings = play.latest("Next round")
    await play.guess(anna, "0123")
    await play.slash(boris, "review")
    await play.click(dev, standings, "Next round")
    await play.click(anna, standings, "Next round")
    await play.click(boris, (await play.slash(boris, "board")).original, "Next round")
    await play.settle()
    left = await play.click(clara, standings, "Leave match")
    await play.settle()

    await play.guess(clara, "0123")
    await play.click(clara, left.original, "Rejoin")
    await play.guess(dev, "3904")
    await play.guess(anna, "0123", "9035")
    await play.guess(boris, "0123")
    await play.wait(120)
    await play.click(boris, play.latest("Still thinking"), "Still thinking")
    await play.slash(clara, "board")
    await play.wait(61)
    await play.guess(boris, "2468")
    await play.settle()
    await play.wait(30)

    await play.guess(anna, "6812")
    await play.guess(dev, "8263")
    await play.guess(boris, "1357")
    await play.settle()
    await play.slash(clara, "board")
    review = await play.slash(anna, "review")
    await play.click(anna, review.original, "Round 1")
    await play.slash(anna, "stats")
    await play.slash(dev, "leaderboard")
    page = await play.export(anna)
    play.note("keys in that file", *dict.fromkeys(keys(page)))
    await play.check()


async def test_duels(play, people):
    anna, boris, clara, _ = people
    await play.slash(anna, "newgame", mode="duel", opponent=anna)
    challenge = await play.challenge(anna, clara)
    await play.click(boris, challenge, "Accept")
    await play.click(clara, challenge, "Decline")
    accepted = await play.accepted(anna, boris)
    await play.guess(anna, "0123")
    await play.fill_in(anna, accepted, "Set secret", "1123")
    await play.fill_in(anna, accepted, "Set secret", FIRST_CODE)
    await play.settle()
    await play.fill_in(boris, accepted, "Set secret", SECOND_CODE)
    await play.settle()
    await play.guess(boris, "0123")
    await play.guess(clara, "0123")
    await play.slash(anna, "hint")
    await play.guess(anna, "5687")
    await play.wait(90)
    await play.guess(boris, "0123")
    await play.guess(anna, SECOND_CODE)
    await play.guess(boris, "1243")
    await play.slash(boris, "review")
    await play.slash(boris, "stats")
    await play.slash(anna, "leaderboard", board="rating")
    await play.check()


async def test_daily_and_privacy(play, people):
    anna, boris, _, dev = people
    # The first board draws the day's code, which is then swapped for everyone else.
    await play.slash(dev, "daily")
    sql = "UPDATE days SET secret = '4271' WHERE scope = :server"
    query(play.database_url, sql, server=dev.guild_id)
    board = (await play.slash(anna, "daily")).original
    await play.fill_in(anna, board, "Guess", "0123")
    solved = await play.guess(anna, "0123", "4567", "4271", command="daily")
    await play.click(anna, solved.original, "Share")
    await play.guess(anna, "5678", command="daily")
    await play.guess(boris, "4271", command="daily")
    await play.slash(anna, "review")
    await play.slash(anna, "stats")
    await play.slash(anna, "leaderboard", board="daily")
    page = await play.export(anna)
    play.note("keys in that file", *dict.fromkeys(keys(page)))
    await play.erase(anna)
    await play.slash(anna, "leaderboard", board="daily")
    await play.settings(boris, preset="easy")
    await play.slash(boris, "help")
    await play.check()
