"""Play, and write down all that the players see."""

import asyncio
import re
import time
from pathlib import Path
from typing import Any

from tests.game_night.night import Night
from tests.playing import deal
from tests.wire import PATIENCE, Live, Message, Reply, Seat

from . import files
from .drawing import form_lines, message_lines

# A public board is edited at most once a second, so a longer silence means that no edit is owed.
QUIET = 1.2


class Transcript(Night):
    """A night in one channel, whose actions and replies are recorded."""

    def __init__(self, live: Live, path: Path) -> None:
        super().__init__(live.discord, live.database_url)
        self.slash, self.click = self._slash, self._click
        self._live, self._path, self._here = live, path, live.seat()
        self._expected = "" if files.REWRITING else files.committed(path)
        self._text = ""
        self.codes: dict[Seat, list[str]] = {}  # that each racer is dealt
        self._names: dict[int, str] = {}  # of people and games, by id
        self._seen: dict[int, list[str]] = {}  # by message, in order of appearance

    def seat(self, n: int, name: str, **overrides: Any) -> Seat:
        seat = self._live.seat(n, name=name, **overrides)
        self._names[seat.user_id] = name
        return seat

    async def _slash(self, seat: Seat, command: str, **options: Any) -> Reply:
        typed = (f" {key}:{getattr(value, 'name', value)}" for key, value in options.items())
        if command == "guess":
            self._deal(seat)
        reply = await self.discord.slash(seat, command, **options)
        if command in ("newgame", "daily"):
            self._name_games(reply)
        return await self._record(f"/{command}{''.join(typed)}", reply)

    async def _click(self, seat: Seat, message: Message, label: str) -> Reply:
        action = f"[{label}] on #{self._number(message)}"
        reply = await self.discord.click(seat, message, label)
        self._name_games(reply)
        return await self._record(action, reply)

    async def fill_in(self, seat: Seat, message: Message, label: str, text: str) -> Reply:
        form = await self.click(seat, message, label)
        self._deal(seat)
        return await self._record(f"submits {text}", await self.discord.submit(form, text))

    def _deal(self, seat: Seat) -> None:
        if seat in self.codes:
            deal(self.database_url, seat, *self.codes[seat])

    async def wait(self, seconds: int) -> None:
        self.advance(seconds)
        self.note(f"{seconds} seconds pass")
        await self.settle()

    def note(self, heading: str, *lines: str) -> None:
        self._text += f"~ {heading}\n" + "".join(f"    {line}\n" for line in lines) + "\n"

    def latest(self, label: str) -> Message:
        """The newest public message with this button."""
        messages = reversed(self.discord.visible(self._here))
        return next(m for m in messages if any(c.get("label") == label for c in m.controls))

    async def settle(self) -> None:
        """Record what the bot has done besides replying.

        The wait ends as soon as the channel is as the snapshot has it, so a slow machine gets
        time and a fast one loses none. Anything that comes later shows up at the next call.
        """
        await self.caught_up(self._here)
        on_track = bool(self._expected) and self._expected.startswith(self._text)
        give_up = time.monotonic() + (PATIENCE if on_track else 2 * QUIET)
        while True:
            seen = dict(self._seen)
            text = self._text + "~ settled\n" + self._changes(seen) + "\n"
            if self._expected.startswith(text) or time.monotonic() > give_up:
                self._text, self._seen = text, seen
                return
            await asyncio.sleep(0.02)

    async def check(self) -> None:
        edits = [at for message in self.discord.visible(self._here) for at in message.edits]
        await asyncio.sleep(max(0.2, max(edits, default=0) + QUIET - time.monotonic()))
        await self.settle()
        self.note("end")
        files.check(self._path, self._text.rstrip() + "\n")

    async def _record(self, action: str, reply: Reply) -> Reply:
        self._text += f"> {reply.seat.name}: {action}\n"
        if reply.modal:
            self._text += self._block("form", form_lines(reply.modal))
        elif reply.original:
            self._text += self._describe(reply.original, self._seen)
        self._text += "\n"
        # News is told before the next action, so that messages come in one order.
        await self.caught_up(self._here)
        return reply

    def _changes(self, seen: dict[int, list[str]]) -> str:
        # A deferral that gave way to a public answer tells only how slow the machine was.
        replies = self.discord.replies.values()
        gone = {r.deferral.id for r in replies if r.deferral and r.deferral is not r.original}
        here = (m for m in self.discord.messages.values() if m.channel_id == self._here.channel_id)
        here = (m for m in here if m.id not in gone)
        return "".join(self._describe(m, seen) for m in here if _look(m) != seen.get(m.id))

    def _describe(self, message: Message, seen: dict[int, list[str]]) -> str:
        how = "edit" if message.id in seen else "new"
        if how == "new" and any(message in r.followups for r in self.discord.replies.values()):
            how = "follow-up"
        seen[message.id] = _look(message)
        number = list(seen).index(message.id) + 1
        heading = f"{'private' if message.ephemeral else 'public'}, {how} #{number}"
        if message.notified and how != "edit":
            notified = sorted(self._names.get(who, str(who)) for who in message.notified)
            heading += f", notifies {', '.join(notified)}"
        return self._block(heading, seen[message.id])

    def _number(self, message: Message) -> int:
        return list(self._seen).index(message.id) + 1

    def _name_games(self, reply: Reply) -> None:
        for control in reply.original.controls if reply.original else []:
            if (game := int(control["custom_id"].split(":")[1])) and game not in self._names:
                count = sum(name.startswith("game") for name in self._names.values())
                self._names[game] = f"game{count + 1}"

    def _block(self, heading: str, lines: list[str]) -> str:
        text = f"  {heading}\n" + "".join(f"    {line}\n" for line in lines)
        text = re.sub(r"<t:\d+", "<t:time", text)
        text = re.sub(r"(#\d+ · )\d\d? [A-Z][a-z]{2}", r"\1date", text)
        text = re.sub(r"⏱\d+:\d\d", "⏱m:ss", text)
        return re.sub(r"\d{17,}", lambda found: self._names.get(int(found[0]), "id"), text)


def _look(message: Message) -> list[str]:
    return ["deleted"] if message.deleted else message_lines(message)
