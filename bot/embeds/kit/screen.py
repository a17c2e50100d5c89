"""A message as plain values, and its translation into discord.py's objects."""

import io
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from bot.service.games.orders import Target

from .language import _

DESCRIPTION_LIMIT = 4096
LONGEST_TEXT = 200
"""The most characters in any option or form field: enough for a code spelt in emoji names."""
CODE_BOX = "code"
"""The id of a form's box for a code."""

command_ids: dict[str, int] = {}  # filled when the commands are registered
_COMMAND = re.compile(r"/(?<![`<A-Za-z0-9/]/)([a-z]+)")
_CUSTOM_ID = re.compile(r"([a-z_]{1,20}):(0|[1-9]\d{0,18}):(\d):([-\w.]{0,50})", re.ASCII)


class Accent(IntEnum):
    """The colour of the stripe beside an embed."""

    LIVE = 0x5865F2
    WON = 0x2ECC71
    LOST = 0xE74C3C
    PLAIN = 0x99AAB5


class CustomId(NamedTuple):
    """A button's, menu's or form's id: `action:game:round:detail`, all it needs after a restart."""

    action: str
    game: int = 0
    round: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.action}:{self.game}:{self.round}:{self.detail}"

    @property
    def target(self) -> Target:
        """The game and round that the control was made for."""
        return Target(self.game, self.round)

    @property
    def page(self) -> int:
        """The page number that ends the detail, counted from 0."""
        return max(0, self.number(-1))

    def number(self, position: int) -> int:
        """One of the detail's dotted parts as a number, or 0."""
        part = self.detail.split(".")[position]
        return int(part) if re.fullmatch(r"-?[0-9]{1,19}", part) and abs(int(part)) < 2**63 else 0


def parse_id(text: str) -> CustomId | None:
    """Read a custom id that Discord sent back, or return None if it is malformed."""
    found = _CUSTOM_ID.fullmatch(text)
    if found is None or int(found[2]) >= 2**63:
        return None
    return CustomId(found[1], int(found[2]), int(found[3]), found[4])


class Button(NamedTuple):
    label: str
    id: CustomId
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


class Menu(NamedTuple):
    id: CustomId
    prompt: str
    options: tuple[tuple[str, str], ...]  # value, label


class Screen(NamedTuple):
    """A message as plain values.

    The headline is plain content, seen even with link previews off. The text is an embed.
    """

    headline: str | None  # None is for an edit that leaves it as it was posted
    text: str = ""
    accent: Accent = Accent.PLAIN
    buttons: Sequence[Sequence[Button]] = ()
    footer: str | None = None
    more: Sequence[str] = ()  # text that did not fit, as fields
    menu: Menu | None = None
    file: tuple[str, bytes] | None = None
    mentions: Sequence[int] = ()  # the only people whom the headline may notify
    role: int | None = None  # the only role that it may notify
    replaces: bool = False  # a refusal that takes the place of the private board it came from
    keeps_embed: bool = False  # an edit that leaves the embed as it is

    def message(self, editing: bool = False) -> dict[str, Any]:
        """Keyword arguments for discord.py's sends and edits."""
        arguments: dict[str, Any] = {"embed": None} if editing and not self.keeps_embed else {}
        if self.headline is not None:
            arguments["content"] = _COMMAND.sub(_mention, self.headline)
        if self.mentions or self.role:
            users = [discord.Object(user) for user in self.mentions]
            roles = [discord.Object(self.role)] if self.role else False
            only = discord.AllowedMentions(everyone=False, users=users, roles=roles)
            arguments["allowed_mentions"] = only
        if self.text:
            text = _COMMAND.sub(_mention, self.text)
            embed = arguments["embed"] = discord.Embed(description=text, colour=self.accent.value)
            for part in self.more:
                embed.add_field(name="\u200b", value=part, inline=False)
            if self.footer:
                embed.set_footer(text=self.footer)
        if any(self.buttons) or self.menu:
            arguments["view"] = _view([row for row in self.buttons if row], self.menu)
        elif editing:
            arguments["view"] = None
        files = [discord.File(io.BytesIO(self.file[1]), self.file[0])] if self.file else []
        if files or editing:
            arguments["attachments" if editing else "files"] = files
        return arguments


def _view(rows: list[Sequence[Button]], menu: Menu | None) -> ui.View:
    view = ui.View(timeout=None)
    for row, buttons in enumerate(rows):
        for label, id, style, emoji, disabled in buttons:
            look: dict[str, Any] = {"style": style, "emoji": emoji, "disabled": disabled}
            view.add_item(ui.Button(label=label, custom_id=str(id), row=row, **look))
    if menu:
        options = [discord.SelectOption(label=label, value=value) for value, label in menu.options]
        view.add_item(ui.Select(custom_id=str(menu.id), placeholder=menu.prompt, options=options))
    # discord.py keeps nothing of a stopped view. Presses are routed by custom_id instead.
    view.stop()
    return view


class Box(NamedTuple):
    """A text box in a form."""

    id: str
    label: str
    placeholder: str
    text: str = ""  # what it opens with
    required: bool = True
    tall: bool = False  # it takes several lines


class Form(NamedTuple):
    """A pop-up for typing. Its first box has the focus."""

    id: CustomId
    title: str
    boxes: tuple[Box, ...]
    text: str = ""  # above the boxes

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=str(self.id))
        if self.text:
            modal.add_item(ui.TextDisplay(_COMMAND.sub(_mention, self.text)))
        for box in self.boxes:
            field: ui.TextInput[Any] = ui.TextInput(
                custom_id=box.id,
                style=discord.TextStyle.paragraph if box.tall else discord.TextStyle.short,
                placeholder=box.placeholder,
                default=box.text or None,
                required=box.required,
                max_length=LONGEST_TEXT,
            )
            modal.add_item(ui.Label(text=box.label, component=field))
        modal.stop()  # or discord.py would keep a dismissed form in memory for good
        return modal


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def heading(text: str) -> str:
    return f"**{text}**"


def size(text: str) -> int:
    """The text's length in UTF-16 units, the larger of the two ways that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def page_buttons(id: CustomId, page: int, pages: int) -> list[Button]:
    """Previous and Next, if there are several pages. Each adds its page, from 0, to the detail."""
    if pages < 2:
        return []
    turns = (_("Previous"), "◀️", max(page - 1, 0)), (_("Next"), "▶️", min(page + 1, pages - 1))
    return [
        Button(label, id._replace(detail=f"{id.detail}{to}"), emoji=emoji, disabled=to == page)
        for label, emoji, to in turns
    ]


def page_number(page: int, pages: int) -> str | None:
    return _("Page {page} of {pages}").format(page=page + 1, pages=pages) if pages > 1 else None


def _mention(command: re.Match[str]) -> str:
    """Turn a matched `/command` into a clickable mention, if its id is known."""
    known = command_ids.get(command[1])
    return f"</{command[1]}:{known}>" if known else command[0]
