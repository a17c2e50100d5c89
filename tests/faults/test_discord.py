import re

import pytest

from tests.playing import query, secret, stored_game, wrong_codes

POSTED = "SELECT id FROM games WHERE channel = :here AND messages IS NOT NULL"


@pytest.mark.parametrize("status", [500, 429])
async def test_a_reply_that_discord_first_refuses_arrives_and_counts_once(live, status):
    discord, ana = live.discord, live.seat(1)
    await discord.slash(ana, "newgame")
    discord.fail_next = [status]
    reply = await discord.slash(ana, "guess", code="0123")
    assert re.search(r"\dA\dB", reply.public_text) and not discord.fail_next
    assert len(stored_game(live.database_url, ana)["moves"]) == 1


async def test_a_game_goes_on_after_the_gateway_drops(live):
    discord, ana = live.discord, live.seat(1)
    await discord.slash(ana, "newgame")
    await discord.drop()
    reply = await discord.slash(ana, "guess", code=secret(live.database_url, ana))
    assert "cracked it" in reply.public_text


async def test_a_channel_that_answered_403_is_left_alone(live):
    discord, ana = live.discord, live.seat(1)
    await discord.slash(ana, "newgame", mode="race", minutes=60)
    code = secret(live.database_url, ana)
    discord.closed_channels.add(ana.channel_id)
    discord.advance(16 * 60)
    misses = wrong_codes(code)
    await discord.slash(ana, "guess", code=next(misses))
    await discord.until(lambda: discord.refused[ana.channel_id])
    for _guess in range(5):
        await discord.slash(ana, "guess", code=next(misses))
    await discord.slash(ana, "guess", code=code)
    await discord.click(ana, (await discord.slash(ana, "board")).original, "Show results")
    discord.advance(21)
    await discord.until(lambda: "wins" in discord.visible(ana)[-1].text)
    assert discord.refused[ana.channel_id] == 1


async def test_a_race_begun_without_access_is_announced_once_access_is_granted(live):
    discord, ana = live.discord, live.seat(1)
    discord.closed_channels.add(ana.channel_id)
    await discord.slash(ana, "newgame", mode="race", minutes=60)
    discord.closed_channels.clear()
    await discord.slash(ana, "guess", code=next(wrong_codes(secret(live.database_url, ana))))
    discord.advance(3601)
    await discord.until(lambda: "Time is up" in discord.visible(ana)[-1].text)


async def test_a_refused_edit_does_not_stop_the_podium_being_posted(live):
    discord, ana = live.discord, live.seat(1)
    await discord.slash(ana, "newgame", mode="race", minutes=60)
    misses = wrong_codes(secret(live.database_url, ana))
    await discord.until(lambda: query(live.database_url, POSTED, here=ana.channel_id))
    discord.advance(16 * 60)
    discord.refuse_edits = True
    await discord.slash(ana, "guess", code=next(misses))
    await discord.until(lambda: discord.refused[ana.channel_id])
    discord.advance(45 * 60)
    await discord.until(lambda: "Time is up" in discord.visible(ana)[-1].text)
