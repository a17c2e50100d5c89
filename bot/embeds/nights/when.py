"""How a typed time was read, or why it was not."""

from datetime import datetime, tzinfo

from bot.service.nights.when import MOST_DAYS_AHEAD, BadWhen, Flaw

from ..kit import phrases
from ..kit.language import N_, _
from ..kit.screen import lines

# For each flaw, a remark that fits autocomplete, and any advice besides the examples.
_FLAWS = {
    Flaw.UNREADABLE: (N_("I cannot read that as a time."), None),
    Flaw.NO_TIME_OF_DAY: (N_("Add a time of day, such as 20:00."), None),
    Flaw.PAST: (N_("That time has passed."), None),
    Flaw.TOO_FAR: (N_("That is more than {n} days ahead."), None),
    Flaw.WAIT_OR_TIME: (
        N_("That could be a wait or a time of day."),
        N_("Type a wait as `in 2h`, and a time as `14:00`."),
    ),
    Flaw.WHICH_HALF: (
        N_("That could be before or after noon."),
        N_("Add `am` or `pm`, or type it as `08:00` or `20:00`."),
    ),
    Flaw.WHICH_DAY: (
        N_("That could be more than one day."),
        N_("Type the date in full, as in `2027-01-15 20:00`."),
    ),
    Flaw.WHICH_ZONE: (
        N_("That zone could mean different clocks."),
        N_("Leave the zone out, or give an offset such as `UTC-4`."),
    ),
    Flaw.CLOCKS_CHANGE: (
        N_("The clocks change then, and skip or repeat that time."),
        N_("Pick another time, or give an offset such as `UTC-4`."),
    ),
}


def reading(at: float, now: float, zone: tzinfo) -> str:
    """A time for autocomplete, such as "Fri 15 Jan 20:00 Berlin · in 2 d 5 h"."""
    local = datetime.fromtimestamp(at, zone)
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[local.weekday()]
    day = _("{weekday} {date}").format(weekday=weekday, date=phrases.day_and_month(local))
    city = str(zone).rpartition("/")[2].replace("_", " ")
    return f"{day} {local:%H:%M} {city} · {_ahead(at - now)}"


def refusal_remark(refusal: BadWhen) -> str:
    """The cause of a refusal in a short line of plain text, for autocomplete."""
    return _(_FLAWS[refusal.flaw][0]).format(n=MOST_DAYS_AHEAD)


def refusal_text(refusal: BadWhen) -> str:
    """The cause of a refusal, and what to type instead."""
    shown = ", ".join(f"`{example}`" for example in examples())
    own = _FLAWS[refusal.flaw][1]
    advice = _(own) if own else _("Type a time, such as {examples}").format(examples=shown)
    return lines(f"`when`: {refusal_remark(refusal)}", advice)


def examples() -> list[str]:
    """Times that can be typed in the current language."""
    return _("20:00, fri 8pm, in 30m, tomorrow 20:00").split(", ")


def _ahead(seconds: float) -> str:
    hours, minutes = divmod(max(0, round(seconds / 60)), 60)
    days, hours = divmod(hours, 24)
    if days:
        return _("in {days} d {hours} h").format(days=days, hours=hours)
    if hours:
        return _("in {hours} h {minutes} min").format(hours=hours, minutes=minutes)
    return _("in {minutes} min").format(minutes=minutes) if minutes else _("right now")
