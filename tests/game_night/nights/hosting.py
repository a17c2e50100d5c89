"""Announce and follow a game night in a line."""

from dataclasses import replace

from bot.service.nights.announcing import EDIT_GAP
from tests.playing import query
from tests.wire import MEMBER, Message, Reply, Seat

from ..night import HOUR, Night, labels

MANAGE_MESSAGES = 1 << 13
BEGUN = "Game night has begun"


def moderator(seat: Seat, more: int = 0) -> Seat:
    """With Manage Messages, and not Manage Server."""
    return replace(seat, permissions=MEMBER | MANAGE_MESSAGES | more)


def is_announcement(message: Message) -> bool:
    return "Call off" in labels(message)


async def ask(night: Night, host: Seat, ahead: float = HOUR, **options: object) -> Reply:
    when = {"when": f"<t:{round(night.discord.now + ahead)}:F>"}
    return await night.slash(moderator(host), "gamenight", **when | options)


async def announce(night: Night, host: Seat, ahead: float = HOUR, **options: object) -> Message:
    earlier = night.discord.visible(host)
    assert "Saved" in (await ask(night, host, ahead, **options)).text
    return await night._first_after(earlier, host, is_announcement)


async def join(night: Night, announcement: Message, *seats: Seat) -> None:
    for seat in seats:
        assert "You are in" in (await night.click(seat, announcement, "Join")).text


async def settled(night: Night, seat: Seat) -> None:
    """Wait until this server's nights have done all that is due, and their messages are true."""
    sql = (
        "SELECT due_at, post_at, edit_at FROM nights WHERE scope = :scope "
        "AND (due_at <= :now OR post_at IS NOT NULL OR edit_at IS NOT NULL)"
    )

    def is_settled() -> bool:
        rows = query(night.database_url, sql, scope=seat.guild_id, now=night.discord.now)
        # Messages keep their distance, and the clock stands still.
        waits = [at - night.discord.now for row in rows for at in row[1:] if at is not None]
        if soon := [wait for wait in waits if -1 < wait < EDIT_GAP + 1]:
            night.advance(max(0, *soon) + 0.1)
        return not rows

    await night.discord.until(is_settled)


async def go_to(night: Night, seat: Seat, moment: float, phrase) -> Message:
    """Move the clock to a moment, and wait for a new message."""
    return await night.news(seat, moment - night.discord.now, phrase)


def starts_at(announcement: Message) -> int:
    return int(announcement.body["content"].partition("<t:")[2].partition(":")[0])
