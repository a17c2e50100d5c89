"""/gamenight, and the buttons of a game night."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat import threads
from bot.chat.dispatcher import Context, Interaction, answer
from bot.chat.permissions import missing_to_post
from bot.core.modes import MODES
from bot.core.modes.race import Race
from bot.core.night import USUAL_ROUNDS
from bot.core.rules import MINUTES, ROUNDS, Options
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.embeds.modes import EMBEDS
from bot.embeds.nights import replies
from bot.embeds.nights.when import examples, reading, refusal_remark
from bot.service.nights import hosting
from bot.service.nights.announcing import Announcement
from bot.service.nights.when import MOST_DAYS_AHEAD, BadWhen, read_when
from bot.service.server.preferences import Powers, Role

from .options import PRESET_CHOICES, Text, choices, numbered, remarked, suggested, without_remark

_RACES = {
    name: EMBEDS[name].choice or name for name, mode in MODES.items() if isinstance(mode, Race)
}


async def suggest_when(context: Context, typed: str) -> None:
    """Show how a time is being read or, until something is typed, some examples."""
    zone, now = await hosting.zone(context.service, context.request), context.service.clock()
    typed, found = without_remark(typed), list[Choice[str]]()
    for text in [typed] if typed else examples():
        try:
            when = await read_when(text, now, zone, context.interaction.locale.value)
            found += remarked(reading(when.at, now, zone), text)
        except BadWhen as refusal:
            found += remarked(refusal_remark(refusal), text)
    await context.suggest(found)


@app_commands.command(
    description=N_("Announce a race that starts by itself, or list those to come")
)
@app_commands.default_permissions(manage_messages=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.describe(
    when=numbered(
        N_("Such as 20:00, fri 8pm or in 30m: in the server's time zone, up to {days} days ahead"),
        days=MOST_DAYS_AHEAD,
    ),
    weekly=N_("Repeat it every week"),
    role=N_("A role to mention, besides those who join"),
    mode=N_("How to play (default: race)"),
    preset=N_("The kind of code"),
    rounds=numbered(N_("Rounds in the match (default: {n})"), n=USUAL_ROUNDS),
    minutes=numbered(N_("Time limit for each round (default: {n})"), n=Race.minutes),
)
@choices(mode=_RACES, preset=PRESET_CHOICES)
@suggested("when", suggest_when)
async def gamenight(
    interaction: Interaction,
    when: Text | None = None,
    weekly: bool | None = None,
    role: discord.Role | None = None,
    mode: str | None = None,
    preset: str | None = None,
    rounds: Range[int, 1, ROUNDS[-1]] | None = None,
    minutes: Range[int, 1, MINUTES[-1]] | None = None,
) -> None:
    if all(option is None for option in (when, weekly, role, mode, preset, rounds, minutes)):
        await answer(interaction, show_list)
        return
    mine = interaction.permissions
    # Or Manage Messages would be a way to ping, through the bot, a role that is kept quiet.
    trusted = mine.mention_everyone or mine.manage_guild
    any_role = trusted and interaction.app_permissions.mention_everyone
    plan = hosting.Plan(
        when and without_remark(when),
        Options(mode or Race.name, preset, minutes=minutes, rounds=rounds or USUAL_ROUNDS),
        bool(weekly),
        Role(role.id, role.mentionable) if role else None,
        Powers(mine.manage_guild, missing_to_post(interaction), any_role),
        may_open_thread=threads.obstacle(interaction) is None,
    )
    await answer(interaction, announce, plan)


async def announce(context: Context, plan: hosting.Plan) -> None:
    language = context.interaction.locale.value
    planned = await hosting.announce(context.service, context.request, plan, language)
    await context.reply(replies.planned_screen(planned))


async def show_list(context: Context) -> None:
    request, manager = context.request, _is_manager(context)
    listed = await hosting.listed(context.service, request)
    may_run = [one.night.id for one in listed if hosting.may_run(one.night, request, manager)]
    await context.reply(replies.list_screen(listed, may_run))


async def show_card(context: Context, id: CustomId) -> None:
    await context.update(replies.card_screen(await _look(context, id)))


async def join(context: Context, id: CustomId) -> None:
    wish = {"in": True, "out": False}.get(id.detail)
    shown = await hosting.sign_up(context.service, context.request, id.game, wish)
    if context.request.place.reachable:
        context.announcer.outbox.try_again(context.request.place.channel)
    await context.update(replies.sign_up_screen(shown, context.request.person.id))


async def ask_to_start(context: Context, id: CustomId) -> None:
    await context.update(replies.start_question((await _look(context, id)).night))


async def start(context: Context, id: CustomId) -> None:
    night = await hosting.start_now(context.service, context.request, id.game, _is_manager(context))
    await context.update(replies.started_screen(night))


async def ask_to_cancel(context: Context, id: CustomId) -> None:
    await context.update(replies.cancel_question((await _look(context, id)).night))


async def cancel(context: Context, id: CustomId) -> None:
    manager, skip = _is_manager(context), id.detail == replies.SKIP
    night = await hosting.cancel(context.service, context.request, id.game, manager, skip)
    await context.update(replies.cancelled_screen(night))


async def _look(context: Context, id: CustomId) -> Announcement:
    return await hosting.look(context.service, context.request, id.game, _is_manager(context))


def _is_manager(context: Context) -> bool:
    return context.interaction.permissions.manage_guild


ROUTES = {
    "night": show_card,
    "night_join": join,
    "night_ask_start": ask_to_start,
    "night_start": start,
    "night_ask_cancel": ask_to_cancel,
    "night_cancel": cancel,
}
