"""The private answers of /gamenight and of a night's buttons, refusals too."""

from collections.abc import Collection, Sequence

from discord import ButtonStyle

from bot.core.night import Night, NightState
from bot.service.nights import hosting
from bot.service.nights.announcing import Announcement
from bot.service.nights.hosting import Planned

from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Button, CustomId, Screen, heading, lines, paragraphs
from ..modes.base import MOST_MENTIONS
from .announcements import card, title, where, why_off

SKIP = "skip"  # a button's detail, to cancel one night of a series


def planned_screen(planned: Planned) -> Screen:
    in_utc = _(
        "⚠️ This server has no time zone, so I read that time as UTC. If it is wrong, call this "
        "night off, and have a manager set `timezone` in /settings."
    )
    done = lines(title(planned.night), _("Saved. I am announcing it in this channel."))
    return Screen(paragraphs(done, in_utc if planned.read_as_utc else None))


def list_screen(listed: Sequence[Announcement], may_run: Collection[int]) -> Screen:
    """A server's nights to come, with a button for each of those in `may_run`."""
    top = heading("🎉 " + _("Game nights"))
    how = _("Announce one with `when`, such as `/gamenight when:fri 20:00 weekly:True`.")
    if not listed:
        return Screen(lines(top, _("None is planned."), how))
    numbered = list(enumerate(listed, 1))
    buttons = [
        Button(str(number), CustomId("night", shown.night.id))
        for number, shown in numbered
        if shown.night.id in may_run and shown.night.is_waiting
    ]
    press = _("Press a number to start that night or call it off.") if buttons else None
    rows = lines(*(_line(number, shown) for number, shown in numbered))
    return Screen(paragraphs(lines(top, rows), press), buttons=[buttons])


def _line(number: int, shown: Announcement) -> str:
    night, messages = shown.night, shown.messages
    state = _("Coming: {n}").format(n=len(shown.coming)) if night.is_waiting else _("Under way")
    is_unseen = night.is_waiting and messages.message is None and messages.tried
    return lines(
        f"**{number}** · {phrases.date_and_time(night.starts_at)}",
        " · ".join([where(night), *([_("weekly")] if night.weekly else []), state]),
        _("⚠️ Its announcement was deleted, or I could not post it.") if is_unseen else None,
    )


def card_screen(shown: Announcement) -> Screen:
    """One night from the list, whose announcement may have scrolled far away."""
    return card(shown, where(shown.night))


def sign_up_screen(shown: Announcement, person: int) -> Screen:
    """Tell somebody who has pressed Join whether they are now coming."""
    night, coming = shown.night, [one.id for one in shown.coming]
    if person not in coming:
        answer, button = _("You are no longer coming."), _("Join")
    elif person in coming[:MOST_MENTIONS]:
        answer, button = _("✅ You are in, and I will mention you."), _("Back out")
    else:
        text = _("✅ You are in. I can mention only the first {n}, so set yourself an alarm.")
        answer, button = text.format(n=MOST_MENTIONS), _("Back out")
    # Unlike Join on the announcement, it says what it does, so it does only that.
    wish = CustomId("night_join", night.id, detail="out" if person in coming else "in")
    return Screen(paragraphs(title(night), answer), buttons=[[Button(button, wish)]])


def start_question(night: Night) -> Screen:
    question = _("Start it right now instead?")
    yes = Button(_("Yes, start now"), CustomId("night_start", night.id), ButtonStyle.primary)
    return Screen(paragraphs(title(night), question), buttons=[[yes, _no()]])


def cancel_question(night: Night) -> Screen:
    cancel = CustomId("night_cancel", night.id)
    if night.weekly:
        question = _("Call off this one only, or every week's?")
        skip = Button(_("This one only"), cancel._replace(detail=SKIP), ButtonStyle.danger)
        buttons = [skip, Button(_("Every week's"), cancel, ButtonStyle.danger)]
    else:
        question = _("Call it off? That cannot be undone.")
        buttons = [Button(_("Yes, call it off"), cancel, ButtonStyle.danger)]
    return Screen(paragraphs(title(night), question), buttons=[[*buttons, _no()]])


def _no() -> Button:
    return Button(_("No"), CustomId("cancel"))


def started_screen(night: Night) -> Screen:
    return Screen(_("🎉 I am starting it in {channel}.").format(channel=where(night)))


def cancelled_screen(night: Night) -> Screen:
    goes_on = night.weekly and night.state is NightState.CANCELLED
    following = _("I am announcing the next week's.") if goes_on else None
    return Screen(paragraphs(title(night), lines(why_off(night), following)))


def refusal_text(refusal: hosting.NightRefusal) -> str:
    match refusal:
        case hosting.NeedsATime():
            return _("Say `when` too, such as `when:fri 20:00` or `when:in 30m`.")
        case hosting.TooManyNights():
            text = _("A server can have {n} game nights waiting. /gamenight lists them.")
            return text.format(n=hosting.MOST_WAITING)
        case hosting.PlannedAlready():
            return _("This channel has a game night at that time already. /gamenight lists it.")
        case hosting.CannotCallRole(role):
            text = _(
                "I may not mention {role}, so nothing was changed. In that role's settings, allow "
                "anyone to mention it. Or let both of us mention all roles in this channel."
            )
            return text.format(role=f"<@&{role}>")
        case hosting.NightIsFull():
            text = _(
                "{n} people have joined, which is the most. You can still play once it begins."
            )
            return text.format(n=hosting.MOST_COMING)
        case hosting.NotWaiting(night) if night and night.state is NightState.PLAYING:
            text = _("That game night has begun. Press **Guess** on its board in {channel}.")
            return text.format(channel=where(night))
        case hosting.NotWaiting():
            return _("That game night is over, or was called off.")
        case hosting.AlreadyDue():
            return _("Its time has come already. It begins as soon as it has a channel.")
    return _("Only its host or a moderator of its channel can do that.")
