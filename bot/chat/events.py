"""Raw events: discord.py gets only what the bot reads, and what still fails is logged in a line.

Discord changes its payloads without notice, and discord.py insists on many fields that no game
uses. To read another part of an interaction, let it through here.
"""

import logging
import time
import traceback
from collections.abc import Iterator
from typing import Any

from .internals import Event, Parse

log = logging.getLogger(__name__)

REPORT_EVERY = 3600
_TEXT, _DM, _VOICE, _ANNOUNCEMENTS = 0, 1, 2, 5  # types of channel
_THREAD, _THREADS = 11, (10, 11, 12)
_TEXT_BOX = 4  # a type of component
_WITHOUT_THREADS = {"type": _VOICE, "bitrate": 0, "user_limit": 0}
_ANY_THREAD = {
    "type": _THREAD,
    "parent_id": 0,
    "owner_id": 0,
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
}


class Unreadable:
    """Logs events that could not be parsed: once an hour for each name, without their content."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}

    def report(self, name: str, error: Exception) -> None:
        if (now := time.monotonic()) >= self._quiet_until.get(name, now):
            self._quiet_until[name] = now + REPORT_EVERY
            *_, (frame, line) = traceback.walk_tb(error.__traceback__)
            cause = f"{type(error).__name__} in {frame.f_code.co_qualname}, line {line}"
            log.warning("Could not read %s from Discord (%s). Play goes on.", name, cause)


def trim_ready(parse: Parse, event: Event) -> None:
    """Parse READY with its user and servers cut down, so that no odd field can fail it.

    Unless READY is parsed, its shard counts as cut off and runs no clocks.
    """
    ids = [guild["id"] for guild in event.get("guilds") or () if "id" in guild]
    guilds = [{"id": id, "unavailable": True} for id in ids]
    parse({**event, "user": _user(event["user"]), "guilds": guilds})


def trim_interaction(parse: Parse, event: Event) -> None:
    """Parse an interaction cut down to what the bot reads, with fillers that discord.py needs."""
    trimmed = {key: value for key, value in event.items() if value is not None}
    trimmed.pop("guild", None)
    trimmed |= {"version": 1, "entitlements": [], "channel": _channel(event)}
    trimmed.setdefault("attachment_size_limit", 0)
    if member := event.get("member"):
        trimmed["member"] = _member(member) | {"user": _user(member["user"])}
    else:
        trimmed["user"] = _user(event["user"])
    if message := event.get("message"):
        kept = {"flags": message.get("flags") or 0, "content": message.get("content") or ""}
        embeds = [{"description": one.get("description")} for one in message.get("embeds") or ()]
        trimmed["message"] = {"id": message["id"], "type": 0, "embeds": embeds} | kept
    if "resolved" in (data := event["data"]):
        trimmed["data"] = data | {"resolved": _resolved(data["resolved"] or {})}
    parse(trimmed)


def entered(data: Event) -> Iterator[str]:
    """Everything that was typed or picked in an interaction's options, menu or form."""
    if "value" in data:
        yield str(data["value"] or "")
    yield from map(str, data.get("values") or ())
    for part in data.get("options") or data.get("components") or [data.get("component")]:
        if part:
            yield from entered(part)


def boxes(data: Event) -> dict[str, str]:
    """The text in each box of a form that was sent, by the box's id."""
    found = {data["custom_id"]: data.get("value") or ""} if data.get("type") == _TEXT_BOX else {}
    for part in data.get("components") or [data.get("component")]:
        if part:
            found |= boxes(part)
    return found


def _channel(event: Event) -> dict[str, Any]:
    """The channel as one of a type that discord.py knows, for it drops the id of any other."""
    given = event.get("channel") or {}
    channel = {"id": given.get("id") or event["channel_id"], "name": "", "position": 0}
    if not event.get("guild_id"):
        return channel | {"type": _DM}  # the interaction's context tells a group from a DM
    # Posting in a thread takes another permission.
    if given.get("type") in _THREADS or "thread_metadata" in given:
        return channel | _ANY_THREAD
    # Only these two can hold a side game, and each has its own type of thread.
    kind = given.get("type") or _TEXT
    return channel | ({"type": kind} if kind in (_TEXT, _ANNOUNCEMENTS) else _WITHOUT_THREADS)


def _resolved(resolved: Event) -> dict[str, Any]:
    """Trim the users, members and roles that a command's options refer to."""
    return {
        "users": {id: _user(user) for id, user in (resolved.get("users") or {}).items()},
        "members": {id: _member(member) for id, member in (resolved.get("members") or {}).items()},
        "roles": {
            id: {"id": id, "name": "", "mentionable": bool(role.get("mentionable"))}
            for id, role in (resolved.get("roles") or {}).items()
        },
    }


def _user(user: Event) -> dict[str, Any]:
    return {
        "id": user["id"],
        "username": user.get("username") or str(user["id"]),
        "global_name": user.get("global_name"),
        "discriminator": user.get("discriminator") or "0",
        "avatar": None,
        "bot": bool(user.get("bot")),
    }


def _member(member: Event) -> dict[str, Any]:
    permissions = member.get("permissions") or 0
    return {"nick": member.get("nick"), "permissions": permissions, "roles": [], "flags": 0}
