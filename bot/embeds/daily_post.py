"""The daily post: how yesterday went, and the way into today's code."""

from discord import ButtonStyle

from bot.core.codes import PRESETS
from bot.service.daily.post import Issue
from bot.service.daily.recap import Recap
from bot.service.daily.reminders import DmReminder
from bot.service.daily.schedule import IDLE_DAYS_ALLOWED, NextPost

from .codes import LOOKS
from .kit import phrases
from .kit.chart import chart
from .kit.language import _, ngettext
from .kit.screen import Accent, Button, CustomId, Screen, heading, lines, paragraphs
from .modes.base import calling
from .modes.daily import IN_PLACE, day_title, podium, reminder_button, streak


def post_screen(issue: Issue) -> Screen:
    """The daily post. An issue with no date is an edit, which keeps the headline and mentions."""
    recap, in_dm = issue.recap, not issue.place.guild
    today = _("**Today brings code #{number}.** One attempt, on your own private board.")
    space = PRESETS[issue.preset] if issue.preset else None
    kind = LOOKS[space.kind].wording(space).brief if space else None
    own_streak = streak(issue.own_streak) if issue.own_streak else None
    today = lines(_streak(recap) if recap else own_streak, today.format(number=issue.number), kind)
    text = paragraphs(*(_yesterday(recap) if recap else ()), today)
    play = Button(_("Play"), CustomId("daily"), ButtonStyle.primary)
    buttons = [play] if issue.role else [play, reminder_button(is_on=in_dm)]
    legend = _("The bars count players by their guesses. X is unsolved.")
    screen = Screen(None, text, Accent.LIVE, [buttons], legend if recap and recap.guesses else None)
    if issue.date is None:
        return screen
    title = heading("☀️ " + day_title(issue.number, issue.date))
    return calling(screen._replace(headline=title), issue.reminded, issue.role)


def mention_screen(is_on: bool) -> Screen:
    """Tell a player whether the daily post will mention them from now on."""
    if not is_on:
        return Screen(_("🔕 I will no longer mention you in the daily post."))
    text = _(
        "🔔 I will mention you in the daily post unless you have played that day, until you miss "
        "{n} days in a row. Press **Remind me** again to stop."
    )
    return Screen(text.format(n=IDLE_DAYS_ALLOWED))


def dm_reminder_screen(reminder: DmReminder) -> Screen:
    """Tell a person whether and when they will be reminded in their DM, with the way back."""
    buttons = [[reminder_button(reminder.next is not None, IN_PLACE)]]
    if reminder.next is None:
        return Screen(_("🔕 I will no longer remind you of the daily code."), buttons=buttons)
    promise = _(
        "🔔 I will remind you here at {time} unless you have played that day, until you miss "
        "{n} days in a row."
    ).format(time=phrases.hour_and_minute(reminder.next.at), n=IDLE_DAYS_ALLOWED)
    text = paragraphs(
        lines(promise, next_reminder(reminder.next)),
        _("For another time, set `daily_hour` and `timezone` with /settings."),
        dm_refused() if reminder.was_refused else None,
    )
    return Screen(text, buttons=buttons)


def next_reminder(next_post: NextPost) -> str:
    if next_post.needs_play:
        text = _("Next reminder: {time}, if you play /daily today.")
    else:
        text = _("Next reminder: {time}")
    return text.format(time=phrases.date_and_time(next_post.at))


def dm_refused() -> str:
    return _(
        "⚠️ Discord did not deliver my last reminder. It may take a server that we share, "
        "with direct messages allowed."
    )


def _yesterday(recap: Recap) -> list[str]:
    """The paragraphs on the previous day: its code, its podium and its chart."""
    when = _("Before I was offline") if recap.before_outage else _("Yesterday")
    title = heading(f"{when} · {phrases.day(recap.number, recap.date)}")
    solved, finished = recap.guesses.total(), recap.guesses.total() + recap.unsolved
    code = computer = None
    if recap.still_open:
        code = _("⏳ Somebody is still playing it. The code and the final podium will appear here.")
    elif recap.code:
        code = LOOKS[recap.code[0].kind].secret_was(recap.code[1])
    if recap.computer:
        computer = f"🤖 {_('Computer')} · {phrases.guesses(recap.computer)}"
    if not finished:
        nobody = _("Only former players took part.") if recap.had_former else _("Nobody played.")
        return [lines(title, code or nobody, computer)]
    count = _("**Solved: {solved} of {finished}**").format(solved=solved, finished=finished)
    more = _("…and {n} more").format(n=n) if (n := solved - len(recap.podium)) else None
    spread = chart(recap.guesses, recap.unsolved) if solved else None
    former = _("Former players are not listed.") if recap.had_former else None
    return [lines(title, code), lines(count, podium(recap.podium), more, former, computer, spread)]


def _streak(recap: Recap) -> str:
    if not (n := recap.streak):
        return _("No server streak. One solve today starts it.")
    return ngettext("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", n).format(n=n)
