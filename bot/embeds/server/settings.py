"""The screen of /settings."""

from bot.core.codes import DEFAULT_PRESET
from bot.service.daily.schedule import IDLE_DAYS_ALLOWED, hour_of
from bot.service.server.preferences import Chosen

from ..daily_post import dm_refused, next_reminder
from ..kit import phrases
from ..kit.language import LANGUAGES, N_, _
from ..kit.screen import Button, CustomId, Screen, heading, lines, paragraphs
from ..modes.daily import IN_PLACE, reminder_button

SAME_AS_DISCORD = N_("Same as Discord's setting")


def settings_screen(chosen: Chosen, changed: bool) -> Screen:
    settings = chosen.settings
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
    text = paragraphs(values, _reminder(chosen) if chosen.in_dm else _post(chosen), status)
    buttons = [reminder_button(chosen.next_post is not None, IN_PLACE)] if chosen.in_dm else []
    if chosen.post.role:
        buttons.append(Button(_("Stop mentioning the role"), CustomId("no_role")))
    return Screen(lines(heading("⚙️ " + _("Settings")), text), buttons=[buttons])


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


def _post(chosen: Chosen) -> str:
    """The lines for the daily post: its channel, hour and role, and when it next comes."""
    post, next_post = chosen.post, chosen.next_post
    role = _("Role that it mentions: {role}").format(role=f"<@&{post.role}>") if post.role else None
    if post.channel is None:
        return lines(
            _("Daily post: off. Switch it on with `daily_post:here`."), _hour(chosen), role
        )
    if next_post is None:
        state = _("It is resting after {n} days without a player, until someone plays /daily.")
    elif post.refused:
        state = _("⚠️ I could not post there. Use `daily_post:here` to check, or to move it.")
    elif next_post.needs_play:
        state = _("Next post: {time}, if someone plays /daily before then.")
    else:
        state = _("Next post: {time}")
    state = state.format(
        n=IDLE_DAYS_ALLOWED, time=next_post and phrases.date_and_time(next_post.at)
    )
    where = _("Daily post: {channel}").format(channel=f"<#{post.channel}>")
    return lines(where, _hour(chosen), role, state, _next_code(chosen))


def _reminder(chosen: Chosen) -> str:
    """The lines for a person's reminder in their DM."""
    if chosen.next_post:
        state = next_reminder(chosen.next_post)
        return lines(_("Daily reminder: on"), _hour(chosen), state, _next_code(chosen))
    # Without a chosen hour, it will have that at which it is asked for.
    hour = None if chosen.settings.daily_hour is None else _hour(chosen)
    return lines(_("Daily reminder: off"), hour, dm_refused() if chosen.post.refused else None)


def _hour(chosen: Chosen) -> str:
    hour, zone = hour_of(chosen.settings, chosen.post), chosen.settings.timezone or "UTC"
    return _("Its hour: {hour} in {zone}").format(hour=f"{hour:02}:00", zone=f"`{zone}`")


def _next_code(chosen: Chosen) -> str | None:
    return phrases.next_code(chosen.next_day_at) if chosen.next_day_at else None
