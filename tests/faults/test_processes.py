import asyncio
import re
import signal

import aiohttp
import pytest

from tests.faults.killing import kill_under_load
from tests.playing import query, secret, stored_game, wrong_codes
from tests.wire import Seat


async def test_no_answered_guess_is_lost_to_kill_9(discord, tmp_path, database_url):
    answered, ended = await kill_under_load(discord, tmp_path, database_url, times=20)
    assert answered >= 20 and ended >= 1


async def test_two_processes_on_one_shard_act_once(discord, tmp_path, database_url):
    env = {"DATABASE_URL": database_url}
    bots = [await discord.start(tmp_path, env=env) for _ in range(2)]
    assert len(discord.connections(0)) == 2

    async def race(n):
        ana, bo = (Seat(user=2 * n + i, channel=n) for i in (0, 1))
        await discord.slash(ana, "newgame", mode="race")
        codes = {seat: secret(database_url, seat) for seat in (ana, bo)}
        miss = await discord.slash(bo, "guess", code=next(wrong_codes(codes[bo])))
        assert re.search(r"\dA\dB", miss.text) and "already" not in miss.text
        await asyncio.gather(*(discord.slash(seat, "guess", code=codes[seat]) for seat in codes))
        assert len(stored_game(database_url, ana)["moves"]) == 3
        return ana

    starters = await asyncio.gather(*map(race, range(1, 9)))
    discord.advance(3 * 60)
    await discord.until(lambda: all("wins!" in discord.visible(ana)[-1].text for ana in starters))
    assert [await bot.stop() for bot in bots] == [0, 0]
    for ana in starters:
        podiums = [message.text for message in discord.visible(ana) if "wins!" in message.text]
        assert len(podiums) == 1 and "1105 (+105)" in podiums[0]
    assert query(database_url, "SELECT count(*) FROM results WHERE won") == [(8,)]
    ratings = query(database_url, "SELECT mu FROM members ORDER BY player")
    assert [round(40 * row.mu) for row in ratings] == [1105, 895] * 8
    assert not any("Traceback" in bot.output for bot in bots)


@pytest.mark.parametrize("mode", ["open", "race"])
@pytest.mark.parametrize(
    "response",
    [{"type": 5, "data": {"flags": 64}}, {"type": 4, "data": {"flags": 64, "content": "again"}}],
    ids=["deferral", "try again"],
)
async def test_a_stored_guess_is_shown_though_another_process_responded_first(live, mode, response):
    discord, ana = live.discord, live.seat(1)
    await discord.slash(ana, "newgame", mode=mode)
    miss = next(wrong_codes(secret(live.database_url, ana)))
    async with aiohttp.ClientSession() as other_process:
        live.bot.process.send_signal(signal.SIGSTOP)
        try:
            reply = await discord.fire(ana, "guess", code=miss)
            reply.deliveries += 1
            path = "interactions/{id}/{token}/callback".format(**reply.payload)
            url = f"http://{discord.address}/api/v10/{path}"
            await other_process.post(url, json=response, raise_for_status=True)
        finally:
            live.bot.process.send_signal(signal.SIGCONT)
    await discord.until(lambda: miss in (reply.public_text if mode == "open" else reply.text))
    await discord.until(lambda: len(reply.messages) == 1)
    assert reply.messages[0].ephemeral == (mode == "race")


async def test_a_process_ends_only_its_own_shards_games(discord, tmp_path, database_url):
    env = {"DATABASE_URL": database_url}
    bot = await discord.start(tmp_path, env=env)
    even, odd = Seat(guild=2, channel=2), Seat(guild=3, channel=3)
    for seat in (even, odd):
        await discord.slash(seat, "newgame", minutes=1)
    await bot.stop()
    discord.advance(61)
    await discord.spawn(tmp_path, env=env | {"SHARD_COUNT": "2", "SHARD_IDS": "1"})
    await discord.until(lambda: "Time is up" in discord.visible(odd)[-1].text)
    assert stored_game(database_url, even)["ending"] is None and len(discord.visible(even)) == 1
