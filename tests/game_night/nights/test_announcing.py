"""/gamenight, and the buttons of a night that waits."""

import asyncio
from dataclasses import replace

from bot.service.nights import hosting
from tests.playing import query
from tests.wire import MEMBER, MODERATOR, Role
from tests.wire.state import MENTION_ALL, SEND

from ..night import DAY, HOUR, MINUTE, labels, one_database, private
from .hosting import (
    BEGUN,
    announce,
    ask,
    go_to,
    is_announcement,
    join,
    moderator,
    settled,
    starts_at,
)


async def test_it_lists_who_is_coming_and_join_undoes_itself(live, night, anna, boris, clara):
    at = round(night.discord.now + HOUR)
    post = await announce(night, anna)
    assert starts_at(post) == at and f"<t:{at}:R>" in post.text and not post.notified
    assert "Race · Match of 3 rounds" in post.text and "Host: Anna" in post.text
    assert labels(post) == ["Join", "Start now", "Call off"]

    dev = live.seat(4, name="@everyone *Dev*")
    await asyncio.gather(*(join(night, post, seat) for seat in (boris, clara, dev)))
    await settled(night, anna)
    assert "Coming: 3" in post.text and "Boris" in post.text and "@everyone" not in post.text

    out = await night.click(boris, post, "Join")
    assert "no longer coming" in private(out)
    back_in = await night.click(boris, out.original, "Join")
    await night.click(boris, post, "Join")
    # A button that says what it does is no toggle, even once it is out of date.
    assert "no longer coming" in (await night.click(boris, back_in.original, "Back out")).text
    await settled(night, anna)
    assert "Coming: 2" in post.text and "Boris" not in post.text
    assert "won" not in (await night.win_alone(boris, 2)).text  # it does not hold the channel
    assert await night.record(boris) == (1, 1)


@one_database
async def test_what_cannot_be_a_night_is_refused_with_its_cause(live, night, anna):
    host = moderator(anna)
    for options in {}, {"when": "in 30m"}:
        assert "Manage Messages" in private(await night.slash(anna, "gamenight", **options))
    assert "Say `when`" in private(await night.slash(host, "gamenight", weekly=False))
    assert "has passed" in private(await ask(night, anna, -HOUR))
    assert "30 days" in private(await ask(night, anna, 31 * DAY))
    assert "whole server" in private(await ask(night, anna, role=Role(0, guild=anna.guild)))
    await night.settings(anna, max_minutes=20)
    assert "may last 20 min" in private(await ask(night, anna, minutes=10))
    mute = live.seat(1, channel=2)
    night.discord.bot_permissions[mute.channel_id] = MEMBER & ~SEND
    assert "Send Messages" in private(await ask(night, mute))
    assert "not a member" in private(await ask(night, replace(anna, user_install=True)))
    assert not night.rows("nights", anna.guild_id)
    await ask(night, anna)
    assert "at that time already" in private(await ask(night, anna))


@one_database
async def test_a_quiet_role_needs_both_the_bot_and_the_host_to_be_allowed(night, anna):
    quiet, when = Role(1, mentionable=False), "in 2h"
    loud = moderator(anna, MENTION_ALL)
    assert "may not mention" in private(await night.slash(loud, "gamenight", when=when, role=quiet))
    night.discord.bot_permissions[anna.channel_id] = MEMBER | MENTION_ALL
    assert "may not mention" in private(await ask(night, anna, role=quiet))
    assert "Saved" in private(await night.slash(loud, "gamenight", when=when, role=quiet))


@one_database
async def test_when_is_read_in_the_servers_zone_and_autocomplete_shows_how(night, anna, morning):
    host = moderator(anna)
    assert "read that time as UTC" in private(await night.slash(host, "gamenight", when="8pm"))
    assert "UTC" not in private(await night.slash(host, "gamenight", when="in 30m"))
    await night.settings(anna, timezone="Asia/Tokyo")
    (shown,) = (await night.slash(host, "gamenight", focus="when", when="11pm")).choices
    assert "23:00" in shown["name"] and shown["value"] == "11pm"
    examples = (await night.slash(host, "gamenight", focus="when", when="")).choices
    assert [one["value"] for one in examples] == ["20:00", "fri 8pm", "in 30m", "tomorrow 20:00"]
    # Discord writes a picked suggestion's name into the box, and may send that.
    saved = private(await night.slash(host, "gamenight", when=shown["name"]))
    assert f"<t:{morning + 14 * HOUR}:F>" in saved and "UTC" not in saved


async def test_a_server_has_five_and_lists_them(live, night, anna, boris):
    host = moderator(anna)
    assert "None is planned" in private(await night.slash(host, "gamenight"))
    elsewhere = live.seat(2, channel=2, name="Boris")
    await announce(night, elsewhere, 9 * DAY)
    replies = await asyncio.gather(*(ask(night, anna, n * DAY) for n in range(1, 7)))
    assert sum("can have 5 game nights" in reply.text for reply in replies) == 2
    await settled(night, anna)
    listed = await night.slash(host, "gamenight")
    assert private(listed).count("Coming: 0") == 5 and f"<#{elsewhere.channel_id}>" in listed.text
    assert labels(listed.original) == ["1", "2", "3", "4"]  # the fifth is another channel's
    managed = await night.slash(replace(anna, permissions=MODERATOR), "gamenight")
    assert len(labels(managed.original)) == 5

    card = (await night.click(host, listed.original, "1")).original
    question = (await night.click(host, card, "Call off")).original
    assert "called off" in private(await night.click(host, question, "Yes"))
    assert "Saved" in private(await ask(night, anna))


@one_database
async def test_only_its_host_or_a_moderator_starts_or_cancels_it(night, anna, boris, clara):
    post = await announce(night, anna)
    await join(night, post, boris)
    for label in "Start now", "Call off":
        assert "Only its host" in private(await night.click(boris, post, label))
    # The host, though no longer a moderator. A slip of the thumb does nothing.
    question = await night.click(anna, post, "Call off")
    assert "Nothing was changed" in private(await night.click(anna, question.original, "No"))
    late = (await night.click(anna, post, "Call off")).original
    question = await night.click(moderator(clara), post, "Start now")
    await night.click(moderator(clara), question.original, "Yes")
    assert (await night.posted(anna, BEGUN)).notified == {boris.user_id}
    assert "has begun" in private(await night.click(anna, late, "Yes"))
    await settled(night, anna)
    assert not labels(post) and ":R>" not in post.text


@one_database
async def test_a_night_that_is_called_off_says_so_and_never_starts(night, anna, boris):
    post = await announce(night, anna)
    own = (await night.click(boris, post, "Join")).original
    await night.click(anna, (await night.click(anna, post, "Call off")).original, "Yes")
    await settled(night, anna)
    assert len(night.showing(anna, "It was called off")) == 2 and not labels(post)
    night.advance(2 * HOUR)
    await settled(night, anna)
    assert "called off" in private(await night.click(boris, own, "Back out"))
    assert not night.rows("games", anna.guild_id) and not night.rows("nights", anna.guild_id)
    (notice,) = night.discord.mentions(boris)
    assert "It was called off" in notice.text


@one_database
async def test_one_week_can_be_skipped_or_all_called_off(night, anna):
    post = await announce(night, anna, weekly=True)
    await night.click(anna, (await night.click(anna, post, "Call off")).original, "This one only")
    await settled(night, anna)
    (following,) = night.showing(anna, is_announcement)
    assert starts_at(following) == starts_at(post) + 7 * DAY
    assert following is night.discord.visible(anna)[-1]
    question = (await night.click(anna, following, "Call off")).original
    await night.click(anna, question, "Every week")
    await settled(night, anna)
    assert "all later weeks" in following.text and not night.showing(anna, is_announcement)


@one_database
async def test_a_crowd_is_told_the_limits(live, night, anna, boris, clara):
    post = await announce(night, anna)
    (row,) = night.rows("nights", anna.guild_id)
    crowd = ", ".join(
        f"({row.id}, {10**18 + n}, {row.scope}, 'Fan {n}', {n})"
        for n in range(hosting.MOST_COMING - 1)
    )
    query(night.database_url, f"INSERT INTO sign_ups VALUES {crowd} RETURNING night")
    assert "only the first 80" in private(await night.click(boris, post, "Join"))
    assert "400 people have joined" in private(await night.click(clara, post, "Join"))
    call = await go_to(night, anna, row.starts_at - 10 * MINUTE, is_announcement)
    assert call.notified == {10**18 + n for n in range(80)} and "first 80" in call.text
    assert (await go_to(night, anna, row.starts_at, BEGUN)).notified == call.notified
    for seat in boris, clara:
        assert "Solved" in (await night.solve(seat)).text


async def test_sign_ups_are_exported_and_erased_and_a_bar_hides_them(night, anna, boris, clara):
    post = await announce(night, anna)
    await join(night, post, anna, boris, clara)
    data = await night.export(anna)
    (joined,), (hosted,) = data["game_nights_joined"], data["game_nights_hosted"]
    assert joined["night"] == hosted["id"] and hosted["starts_at"] == starts_at(post)
    assert (await night.export(boris))["game_nights_hosted"] == []

    await night.erase(anna)
    await night.moderate(boris, "bar", member=clara)
    assert "barred you" in private(await night.click(clara, post, "Join"))
    await settled(night, boris)
    assert "Coming: 1" in post.text and "Anna" not in post.text and "Clara" not in post.text
    assert night.tables_holding(anna.user_id) == []

    board = await go_to(night, boris, starts_at(post), BEGUN)  # it goes on without its host
    assert board.notified == {boris.user_id} and "Former player" not in board.text
    assert "🥇 Boris" in (await night.finish(boris)).text


@one_database
async def test_a_deleted_announcement_is_replaced_by_the_call(night, anna, boris):
    post = await announce(night, anna)
    await join(night, post, boris)
    post.deleted = True
    await settled(night, anna)
    assert "deleted" in private(await night.slash(moderator(anna), "gamenight"))
    call = await go_to(night, anna, starts_at(post) - 10 * MINUTE, is_announcement)
    assert call.notified == {boris.user_id}


@one_database
async def test_a_barred_host_loses_the_night_and_it_goes_on(night, anna, boris):
    post = await announce(night, anna)
    question = (await night.click(anna, post, "Start now")).original
    await night.moderate(boris, "bar", member=anna)
    assert "barred you" in private(await night.click(anna, question, "Yes"))
    assert "barred you" in private(await night.click(anna, post, "Call off"))
    await settled(night, anna)
    board = await go_to(night, boris, starts_at(post), BEGUN)
    assert "Anna" not in post.text + board.text
