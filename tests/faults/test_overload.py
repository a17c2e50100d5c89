import asyncio
import re
import signal

from tests.playing import secret, stored_games, wrong_codes
from tests.wire import Seat


def stored_guesses(database_url):
    return sum(len(game["moves"]) for game in stored_games(database_url).values())


async def only_unanswered(discord, bot):
    """Under overload some interactions go unanswered by design. Nothing else may go wrong."""
    await bot.stop()  # or late answers that are still on their way would come after the tally
    assert [f for f in discord.faults if "no answer" not in f and "answered after" not in f] == []
    discord.faults.clear()


async def test_work_too_old_to_answer_is_never_stored(discord, tmp_path, database_url):
    bot = await discord.start(tmp_path, env={"DATABASE_URL": database_url})
    await discord.slash(Seat(), "newgame")
    bot.process.send_signal(signal.SIGSTOP)
    try:
        await asyncio.gather(
            discord.slash(Seat(), "guess", code=secret(database_url, Seat())),
            discord.slash(Seat(), "guess", focus="code", code="01"),
        )
    finally:
        bot.process.send_signal(signal.SIGCONT)
    assert "100 tries left" in (await discord.slash(Seat(), "board")).text
    assert stored_guesses(database_url) == 0 and "Traceback" not in bot.output
    await only_unanswered(discord, bot)


async def test_a_burst_far_beyond_capacity_is_shed_and_play_resumes(
    discord, tmp_path, database_url
):
    discord.spec = None  # checking schemas would make this Discord the slower of the two
    bot = await discord.start(tmp_path, env={"DATABASE_URL": database_url, "RATE_LIMIT": "0"})
    seats = [Seat(user=n, channel=n) for n in range(1, 101)]
    guesses = []
    for seat in seats:
        await discord.slash(seat, "newgame")
        misses = wrong_codes(secret(database_url, seat))
        guesses += [(seat, next(misses)) for _ in range(90)]
    # The first hundred have the bot to themselves; the other 8,900 come all at once.
    replies = []
    for wave in (guesses[:100], guesses[100:]):
        replies += await asyncio.gather(*(discord.slash(s, "guess", code=c) for s, c in wave))
    clues = sum(bool(re.search(r"\dA\dB", reply.text)) for reply in replies)
    refused = sum("try again" in reply.text for reply in replies)
    assert 0 < clues <= stored_guesses(database_url) <= len(replies) - refused

    async def has_room():
        return "different digits" in (await discord.slash(seats[-1], "board")).text

    await discord.heard()  # the unanswered are given up on before a slow bot has read them all
    await discord.until(has_room)
    after = await discord.slash(seats[0], "guess", code=secret(database_url, seats[0]))
    assert "cracked it" in after.text and "Traceback" not in bot.output
    await only_unanswered(discord, bot)


async def test_a_flooding_member_is_slowed_and_others_are_not(discord, tmp_path):
    discord.hold_time()
    await discord.start(tmp_path, env={"RATE_LIMIT": "5"})
    flood = await asyncio.gather(*(discord.slash(Seat(user=1), "help") for _ in range(30)))
    slowed = [reply for reply in flood if "Slow down" in reply.text]
    assert len(slowed) == 25 and "5 commands a minute" in slowed[0].text
    assert not any(reply.public_text for reply in slowed)
    assert (await discord.slash(Seat(user=2), "newgame")).public_text
