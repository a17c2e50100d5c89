"""/daily."""

from contextlib import suppress

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.board import Board
from bot.embeds.language import N_
from bot.embeds.modes.daily import EMBEDS, age_note, share_screen, with_summary
from bot.embeds.screen import CustomId
from bot.service import Unavailable, play
from bot.service import daily as dailies

from .options import suggest_daily, suggested, without_remark


@app_commands.command(description=N_("Play today's code on your own private board"))
@app_commands.describe(code=N_("Your guess: 4 different digits"))
@suggested("code", suggest_daily)
async def daily(interaction: Interaction, code: str | None = None) -> None:
    await answer(interaction, play_daily, code and without_remark(code))


async def play_daily(context: Context, typed: str | None) -> None:
    view, age = await dailies.board(context.service, context.request, typed)
    await show(context, view.board, typed is not None, age_note(view.board, age))


async def show(context: Context, board: Board, guessed: bool, note: str | None = None) -> None:
    screen = EMBEDS.clue_screen(board, note) if guessed else EMBEDS.screen(board, note)
    if board.ending:
        # The guess is stored, so its clue is shown even if the summary cannot be.
        with suppress(Unavailable):
            summary = await dailies.summary(context.service, context.request, board.game)
            screen = with_summary(screen, summary)
    await context.update(screen)


async def share(context: Context, id: CustomId) -> None:
    board = (await play.look(context.service, context.request, id.game)).board
    summary = await dailies.summary(context.service, context.request, id.game)
    await context.publish(lambda: share_screen(board, summary))
