"""/stats and /leaderboard."""

from functools import partial
from typing import cast

import discord
from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.game import Person
from bot.embeds.language import N_
from bot.embeds.records import KINDS, PERIODS, leaderboard_screen, stats_screen
from bot.embeds.refusals import UnknownControl
from bot.embeds.screen import CustomId
from bot.service import leaderboards, records
from bot.service.leaderboards import Kind, Period

from .options import choices, person


@app_commands.command(description=N_("Show games, wins, streaks and rating"))
@app_commands.describe(player=N_("Whose statistics (default: yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, show_stats, person(player))


@app_commands.command(description=N_("Show this server's best players"))
@app_commands.describe(
    board=N_("What to rank by (default: rating)"),
    period=N_("For wins and daily codes (default: all time)"),
)
@choices(board=KINDS, period=PERIODS)
async def leaderboard(
    interaction: Interaction, board: str | None = None, period: str | None = None
) -> None:
    # Ratings have no periods, so a period alone asks for wins.
    kind = cast(Kind, board or ("wins" if period else "rating"))
    await answer(interaction, show_leaders, kind, cast(Period, period or "all"), None)


async def show_stats(context: Context, whose: Person | None) -> None:
    whose = whose or context.request.person
    found = await records.stats(context.service, context.request, whose.id)
    await context.publish(lambda: stats_screen(whose.name, found))


async def show_leaders(context: Context, kind: Kind, period: Period, page: int | None) -> None:
    """Public at first. Other pages are private, so that one reader cannot turn another's."""
    leaders = await leaderboards.leaders(context.service, context.request, kind, period, page or 0)
    draw = partial(leaderboard_screen, leaders, kind, period, context.request.person.name)
    await (context.publish(draw) if page is None else context.update(draw()))


async def leaderboard_page(context: Context, id: CustomId) -> None:
    kind, period, *_page = [*id.detail.split("."), ""]
    if kind not in KINDS or period not in PERIODS:
        raise UnknownControl
    await show_leaders(context, cast(Kind, kind), cast(Period, period), id.page)
