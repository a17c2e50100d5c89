"""Kill the bot at random moments under load, then audit its database. The benchmark uses it too."""

import asyncio
import re
import signal
from collections import Counter, defaultdict
from random import Random

from bot.core.modes.racing.waiting import NEWCOMER_WAIT
from tests.playing import query, stored_games, wrong_codes
from tests.wire import Seat

CHANNELS = 10


async def kill_under_load(discord, folder, database_url: str, times: int) -> tuple[int, int]:
    """Returns how many guesses were answered, and how many games ended."""
    random, replies = Random(1), []
    # Two people in each channel. No one repeats a code, so a code names its guess.
    seats = [Seat(user=n, channel=n // 2 + 1, guild=1) for n in range(2, 2 + 2 * CHANNELS)]
    # A race in a DM ends on a guess. The others end on the clock, after the next restart.
    seats += [Seat(user=n, channel=n, guild=None) for n in (101, 103, 105)]
    codes = {seat.channel: wrong_codes("?????") for seat in seats}

    async def player(seat):
        mode = "race" if seat.channel % 2 else "open"
        while True:
            await discord.slash(seat, "newgame", mode=mode, length=5, tries=3)
            for _try in range(3):
                code = next(codes[seat.channel])
                await discord.slash(seat, "guess", code=code)

    for _kill in range(times):
        bot = await discord.start(folder, env={"DATABASE_URL": database_url, "RATE_LIMIT": "0"})
        playing = [asyncio.create_task(player(seat)) for seat in seats]
        await discord.until(lambda: sum(bool(r.original) for r in discord.replies.values()) > 20)
        await asyncio.sleep(random.uniform(0, 0.25))
        await bot.stop(signal.SIGKILL)
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        await discord.until(lambda: not discord.connections(0))
        assert "Traceback" not in bot.output
        replies += discord.replies.values()
        discord.replies.clear()
        discord.advance(NEWCOMER_WAIT)
    return _audit(database_url, replies)


def _audit(database_url, replies) -> tuple[int, int]:
    stored, ended = Counter(), 0
    results = defaultdict(set)
    for row in query(database_url, "SELECT game, player FROM results"):
        results[row.game].add(row.player)
    games = stored_games(database_url)
    for row in query(database_url, "SELECT id, channel, ended_at FROM games"):
        game = games[row.id]
        stored.update((row.channel, player, code) for player, code, *_ in game["moves"])
        guessers = {move[0] for move in game["moves"]}
        # An ending and its results are one write: both there, or neither.
        assert (game["ending"] is None) == (row.ended_at is None)
        assert results[row.id] == (guessers if game["ending"] else set())
        assert len(game["moves"]) <= 3 * (len(guessers) if game["mode"] == "race" else 1)
        ended += game["ending"] is not None
    answered = [
        (reply.seat.channel_id, reply.seat.user_id, reply.payload["data"]["options"][0]["value"])
        for reply in replies
        if reply.payload["data"]["name"] == "guess" and re.search(r"\dA\dB", reply.text)
    ]
    assert [guess for guess in answered if guess not in stored] == []
    assert set(stored.values()) == {1}
    # A second ending would have been announced as one.
    endings = Counter(
        control["custom_id"]
        for reply in replies
        if reply.original and not reply.original.ephemeral
        for control in reply.original.controls
        if control["custom_id"].startswith("again")
    )
    assert set(endings.values()) == {1}
    return len(answered), ended
