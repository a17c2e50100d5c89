"""What a channel sees of a game night: its announcement, and what that shrinks to."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.core.codes import PRESETS
from bot.core.game import Person
from bot.core.night import (
    CALL_AHEAD,
    EMPTY_NIGHTS_ALLOWED,
    LONGEST_HOLD,
    Night,
    NightState,
)
from bot.service.nights.announcing import Announcement

from ..codes import LOOKS
from ..kit import phone, phrases
from ..kit.language import N_, _
from ..kit.screen import Accent, Button, CustomId, Screen, heading, lines, paragraphs
from ..modes import EMBEDS
from ..modes.base import MOST_MENTIONS, calling

_LINES_OF_NAMES = 3
_CALLED_OFF = {
    NightState.CANCELLED: N_("It was called off."),
    NightState.DISCONTINUED: N_("It was called off, and so were all later weeks."),
    NightState.MISSED: N_("It is off, because I was offline when it should have begun."),
    NightState.CROWDED_OUT: N_(
        "It is off, because another game held the channel for {hours} hours."
    ),
    NightState.TOO_LONG: N_("It is off, because it no longer fits this server's `max_minutes`."),
}


def announcement_screen(shown: Announcement) -> Screen:
    """A night's public message. It mentions its people if it is about to begin, or is cancelled."""
    night, coming = shown.night, [person.id for person in shown.coming]
    if not night.is_waiting:
        stops = _("Nobody has played on {n} nights in a row, so I stop. /gamenight starts anew.")
        lapsed = stops.format(n=EMPTY_NIGHTS_ALLOWED) if night.has_lapsed else None
        screen = Screen(lines(title(night), why_off(night), lapsed))
        by_a_person = night.state in (NightState.CANCELLED, NightState.DISCONTINUED)
        return calling(screen, coming if by_a_person else (), None)
    screen = card(shown, _start(night))
    if night.state is not NightState.CALLED:
        return screen
    return calling(screen, coming, night.role)


def card(shown: Announcement, start: str | None) -> Screen:
    """All about a waiting night, with its buttons. `start` is the line on when it begins."""
    night = shown.night
    about = lines(start, _game(night), _host(night), _champions(shown.champions))
    is_crowd = len(shown.coming) > MOST_MENTIONS
    limit = _("I mention the first {n} who joined.").format(n=MOST_MENTIONS) if is_crowd else None
    count = heading(_("Coming: {n}").format(n=len(shown.coming)))
    names = _names(shown.coming, _LINES_OF_NAMES - is_crowd)  # the limit takes one
    text = paragraphs(about, lines(count, names), _mentions(night))
    join = Button(_("Join"), CustomId("night_join", night.id), ButtonStyle.primary)
    start_now = [Button(_("Start now"), CustomId("night_ask_start", night.id))]
    cancel = Button(_("Call off"), CustomId("night_ask_cancel", night.id))
    buttons = [join, *([] if night.state is NightState.HELD else start_now), cancel]
    return Screen(title(night), text, Accent.LIVE, [buttons], limit)


def shrunk_screen(night: Night) -> Screen:
    """What stays of an announcement that a later message has replaced."""
    if night.thread:
        return Screen(lines(title(night), _("It began in {channel}.").format(channel=where(night))))
    return Screen(lines(title(night), why_off(night) or phrases.continued()))


def title(night: Night) -> str:
    """The night's name and its time, which Discord shows by each reader's clock."""
    name = _("Weekly game night") if night.weekly else _("Game night")
    return lines(heading(f"🎉 {name}"), f"<t:{round(night.starts_at)}:F>")


def where(night: Night) -> str:
    """A link to the channel or thread of its game."""
    return f"<#{night.thread or night.place.channel}>"


def thread_name() -> str:
    return _("Game night")


def why_off(night: Night) -> str | None:
    """The sentence on why a night is off, or None if it is not."""
    reason = _CALLED_OFF.get(night.state)
    return reason and _(reason).format(hours=LONGEST_HOLD // 3600)


def _start(night: Night) -> str:
    if night.state is NightState.HELD:
        text = _(
            "⏳ Another game has this channel. We begin as soon as it ends, if that is by {time}."
        )
        return text.format(time=phrases.hour_and_minute(night.starts_at + LONGEST_HOLD))
    return _("⏰ Starts {when}").format(when=phrases.when(night.starts_at))


def _game(night: Night) -> str:
    options = night.options
    assert options.mode and options.preset and options.rounds
    emoji, mode = EMBEDS[options.mode].button
    rounds = _("Match of {rounds} rounds").format(rounds=options.rounds)
    space = PRESETS[options.preset]
    kind = f"{emoji} {_(mode)}" + (f" · {rounds}" if options.rounds > 1 else "")
    return lines(kind, LOOKS[space.kind].wording(space).brief)


def _host(night: Night) -> str | None:
    return night.host and _("👋 Host: {name}").format(name=phrases.name(night.host, 20))


def _champions(champions: Sequence[Person]) -> str | None:
    if not champions:
        return None
    return _("👑 Champion to beat: {names}").format(names=_names(champions, most_lines=1))


def _names(people: Sequence[Person], most_lines: int) -> str:
    """As many names as fit into so many lines of a phone, and a count of the rest."""
    names: list[str] = []
    text = ""
    for person in people:
        names.append(phrases.name(person, 20))
        rest = len(people) - len(names)
        longer = ", ".join(names) + (f" +{rest}" if rest else "")
        if text and phone.height(longer) > most_lines:
            break
        text = longer
    return text


def _mentions(night: Night) -> str:
    """Whom the bot will still mention, and when."""
    if night.state is NightState.ANNOUNCED:
        text = _("**Join**, and I mention you {n} minutes before and at the start.")
    else:
        # Those who have just been mentioned must not press it, which would take them off.
        text = _("Not on the list? **Join**, and I mention you at the start.")
    role = _("I mention {role} too.").format(role=f"<@&{night.role}>") if night.role else None
    return " ".join(filter(None, (text.format(n=CALL_AHEAD // 60), role)))
