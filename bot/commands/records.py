"""/stats and /leaderboard."""

from functools import partial
from typing import cast

import discord
from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.game import Person
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.embeds.records.leaderboards import (
    CHAMPIONS,
    LEADERBOARD_TITLES,
    PERIODS,
    champions_screen,
    leaderboard_screen,
)
from bot.embeds.records.stats import stats_screen
from bot.embeds.refusals import UnknownControl
from bot.service.records import leaderboards
from bot.service.records.counting import PERIOD_DAYS
from bot.service.records.leaderboards import Kind, Period
from bot.service.records.stats import stats_of

from .options import choices, numbered, person


@app_commands.command(description=N_("Show games, wins, streaks and rating"))
@app_commands.describe(player=N_("Whose statistics (default: yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, show_stats, person(player))


@app_commands.command(description=N_("Show this server's best players"))
@app_commands.describe(
    board=N_("What to rank by (default: the first board that has players)"),
    period=N_("For wins and daily codes (default: all time)"),
)
@choices(
    board=LEADERBOARD_TITLES,
    period={name: numbered(label, **PERIOD_DAYS) for name, label in PERIODS.items()},
)
async def leaderboard(
    interaction: Interaction, board: str | None = None, period: str | None = None
) -> None:
    await answer(interaction, show_leaders, board, cast(Period | None, period), None)


async def show_stats(context: Context, whose: Person | None) -> None:
    whose = whose or context.request.person
    found = await stats_of(context.service, context.request, whose.id)
    await context.publish(lambda: stats_screen(found._replace(name=whose.name)))


async def stats_chart(context: Context, id: CustomId) -> None:
    """Chart the preset picked in the menu of /stats. Its id has a player in place of a game."""
    found, me = await stats_of(context.service, context.request, id.game), context.request.person
    found = found._replace(name=me.name) if id.game == me.id else found
    await context.update(stats_screen(found, id.detail))


async def show_leaders(
    context: Context, board: str | None, period: Period | None, page: int | None
) -> None:
    """Show a leaderboard: in public if `page` is None, and otherwise in private.

    So one reader cannot turn another's pages.
    """
    service, request = context.service, context.request
    if board == CHAMPIONS:
        champions = await leaderboards.champions(service, request, page or 0)
        draw = partial(champions_screen, champions, period)
    else:
        kind = cast(Kind | None, board)
        leaders = await leaderboards.leaders(service, request, kind, period, page or 0)
        draw = partial(leaderboard_screen, leaders, request.person.name)
    await (context.publish(draw) if page is None else context.update(draw()))


async def leaderboard_page(context: Context, id: CustomId) -> None:
    board, period, *_page = [*id.detail.split("."), ""]
    if board not in LEADERBOARD_TITLES or period not in PERIODS:
        raise UnknownControl
    await show_leaders(context, board, cast(Period, period), id.page)
