"""Discord changes its events without notice. None may end the bot, or mix up two games."""

import pytest
from discord import Client, Intents

from tests.playing import query
from tests.wire import Seat

MUTE_VOICE_CHANNEL = {"id": "77", "type": 2, "name": "private-name", "position": 0}
pytestmark = pytest.mark.parametrize("database_kind", ["sqlite"])


async def test_no_event_ends_the_bot_or_floods_its_log(discord, tmp_path, database_url):
    def tamper(name, data):
        if name == "GUILD_CREATE" and isinstance(data, dict) and "channels" in data:
            data["channels"] = [MUTE_VOICE_CHANNEL]
        elif name == "READY" and isinstance(data, dict) and "user" in data:
            data["user"] = {"id": data["user"]["id"]}
            del data["resume_gateway_url"]

    ana, bo = Seat(), Seat(user=2, guild=2, channel=2)
    discord.guilds, discord.tamper = {1}, tamper
    bot = await discord.start(tmp_path, env={"DATABASE_URL": database_url})
    await discord.add_guild(2)
    await discord.send_event("CHANNEL_CREATE", MUTE_VOICE_CHANNEL | {"guild_id": ana.guild_id})

    names = sorted(Client(intents=Intents(guilds=True))._connection.parsers)
    named = {"id": "78", "guild_id": str(ana.guild_id), "type": 2, "token": "private-token"}
    for name in [*names, "NEW_EVENT"] * 2:
        for data in None, [], "private-text", {}, dict(named):
            await discord.send_event(name, data)
    for frame in "private-text", "[]", '{"op": 0, "t": []}', '{"op": 10}':
        await discord.connections()[0].socket.send_str(frame)

    # Clocks run only on a shard that is known to be connected.
    for seat in ana, bo:
        assert (await discord.slash(seat, "newgame", minutes=1)).public_text
    discord.advance(61)
    await discord.until(lambda: all(len(discord.visible(seat)) == 2 for seat in (ana, bo)))

    # A server that is not counted as present loses its games after 30 days.
    await discord.remove_guild(1)
    removed = "SELECT id FROM servers WHERE removed_at IS NOT NULL"
    await discord.until(lambda: (ana.guild_id,) in query(database_url, removed))
    assert (bo.guild_id,) not in query(database_url, removed)

    assert len(discord.identifies) == 1 and await bot.stop() == 0
    assert "Traceback" not in bot.output and "private-" not in bot.output
    told = [line.partition(": ")[2] for line in bot.output.splitlines() if "not read" in line]
    assert len(told) == len(set(told)) <= len(names) + 2
    assert [line for line in told if "GUILD_CREATE" in line and "KeyError" in line]


def of_a_new_type(event):
    event["channel"]["type"] = 99


def with_only_an_id(event):
    del event["channel"]


def unreadable(event):
    event["channel"] = {"id": event["channel_id"], "type": 2}


@pytest.mark.parametrize("change", [of_a_new_type, with_only_an_id, unreadable])
async def test_every_channel_keeps_its_own_game_and_gets_its_posts(live, change):
    discord = live.discord
    discord.tamper = lambda name, data: name == "INTERACTION_CREATE" and change(data)
    seats = [live.seat(1), live.seat(2, guild=2), live.seat(3, guild=None)]
    seats.append(live.seat(4, group=True))
    for seat in seats:
        board = await discord.slash(seat, "newgame", length=6, minutes=1)
        guess = await discord.submit(await discord.click(seat, board.original, "Guess"), "975310")
        assert "975310" in guess.public_text
    discord.token_life = 0  # so that only a post to the right channel can tell the ending
    before = {seat: len(discord.visible(seat)) for seat in seats[:3]}
    discord.advance(61)
    await discord.until(lambda: all(len(discord.visible(s)) > n for s, n in before.items()))


async def test_an_interaction_is_answered_whatever_its_unused_parts_hold(live):
    def spoil(name, event):
        if name != "INTERACTION_CREATE":
            return
        event |= {"entitlements": [{}], "guild": {"roles": [{}]}}
        del event["attachment_size_limit"], event["member"]["flags"]
        del event["member"]["user"]["discriminator"]
        event["member"] |= {"joined_at": "some day", "nick": "Nick"}
        if "message" in event:
            event["message"]["attachments"] = [{}]
        if resolved := event["data"].get("resolved"):
            resolved["channels"] = {"77": {}}
            for user_id, user in resolved["users"].items():
                del user["avatar"], resolved["members"][user_id]["roles"]

    discord, ana = live.discord, live.seat(1)
    discord.tamper = spoil
    duel = await discord.slash(ana, "newgame", mode="duel", opponent=live.seat(2, name="Bo"))
    assert "Nick" in duel.public_text and str(live.seat(2).user_id) in duel.public_text
    page = await discord.slash(ana, "help")
    turned = await discord.click(ana, page.original, page.original.controls[-1]["custom_id"])
    assert turned.original is page.original

    discord.tamper = lambda name, event: event["data"]["options"][0].pop("value")
    assert (await discord.slash(ana, "guess", code="0123")).original.ephemeral
