"""The screen of /settings."""

from bot.core.codes import DEFAULT_PRESET
from bot.service.calendar import IDLE_DAYS_ALLOWED
from bot.service.server.preferences import Chosen, Post

from ..kit import phrases
from ..kit.language import LANGUAGES, N_, _
from ..kit.screen import Button, CustomId, Screen, heading, lines, paragraphs

SAME_AS_DISCORD = N_("Same as Discord's setting")


def settings_screen(chosen: Chosen, changed: bool) -> Screen:
    settings, post, next_day_at, _todays_preset = chosen
    language = LANGUAGES.get(settings.language or "") or _(SAME_AS_DISCORD)
    values = lines(
        _("Time zone of the daily code: {zone}").format(zone=f"`{settings.timezone or 'UTC'}`"),
        _("Default preset: {preset}").format(preset=f"`{settings.preset or DEFAULT_PRESET}`"),
        _daily_preset(chosen),
        _("Language of public boards: {language}").format(language=phrases.plain(language, 60)),
        _("Longest game: {n} min").format(n=settings.max_minutes)
        if settings.max_minutes
        else _("Longest game: no limit"),
    )
    status = _("Saved.") if changed else _("Change them with the options of /settings.")
    text = paragraphs(values, post and _post(post, next_day_at), status)
    drop = (
        [Button(_("Stop mentioning the role"), CustomId("no_role"))] if post and post.role else []
    )
    return Screen(lines(heading("⚙️ " + _("Settings")), text), buttons=[drop])


def _daily_preset(chosen: Chosen) -> str:
    """The line for the daily code's preset, and when it begins if today's is another."""
    preset = chosen.settings.daily_preset or DEFAULT_PRESET
    text = _("Preset of the daily code: {preset}").format(preset=f"`{preset}`")
    if (today := chosen.todays_preset or DEFAULT_PRESET) == preset or not chosen.next_day_at:
        return text
    later = _("That begins with the next code ({time}). Until then it is {preset}.")
    return lines(
        text, later.format(time=phrases.date_and_time(chosen.next_day_at), preset=f"`{today}`")
    )


def _post(post: Post, next_day_at: float | None) -> str:
    """The lines for the daily post: its channel, its role, and when it next comes or why not."""
    role = _("Role that it mentions: {role}").format(role=f"<@&{post.role}>") if post.role else None
    if post.channel is None or next_day_at is None:
        return lines(_("Daily post: off. Switch it on with `daily_post:here`."), role)
    if post.due_at is None:
        state = _("It is resting after {n} days without a player, until someone plays /daily.")
    elif post.refused:
        state = _("⚠️ I could not post there. Use `daily_post:here` to check, or to move it.")
    else:
        state = _("Next post: {time}")
    where = _("Daily post: {channel}").format(channel=f"<#{post.channel}>")
    return lines(
        where, role, state.format(n=IDLE_DAYS_ALLOWED, time=phrases.date_and_time(next_day_at))
    )
