"""/daily, and the buttons of the daily post."""

from contextlib import suppress

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.core.board import Board
from bot.embeds.daily_post import dm_reminder_screen, mention_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.embeds.modes import EMBEDS
from bot.embeds.modes.daily import IN_PLACE, age_note, share_screen, with_summary
from bot.service import Unavailable
from bot.service.daily import boards, reminders
from bot.service.games.orders import Order

from .options import Text, suggest_daily, suggested, typed_guess


@app_commands.command(description=N_("Play today's code on your own private board"))
@app_commands.describe(code=N_("Your guess at today's code"))
@suggested("code", suggest_daily)
async def daily(interaction: Interaction, code: Text | None = None) -> None:
    await answer(interaction, play_daily, None if code is None else typed_guess(interaction, code))


async def play_daily(context: Context, guess: Order | None) -> None:
    view, age = await boards.play(context.service, context.request, guess)
    await show(context, view.board, guess is not None, age_note(view.board, age))


async def show(context: Context, board: Board, guessed: bool, note: str | None = None) -> None:
    """Show a daily board and, once it is finished, how the day stands."""
    embeds = EMBEDS[board.rules.mode]
    screen = embeds.clue_screen(board, note) if guessed else embeds.screen(board, note)
    if board.ending:
        # The guess is stored, so its clue is shown even if the summary cannot be.
        with suppress(Unavailable):
            summary = await boards.summary(context.service, context.request, board.game)
            screen = with_summary(screen, summary)
    await context.update(screen)


async def share(context: Context, id: CustomId) -> None:
    service, request = context.service, context.request
    summary = await boards.summary(service, request, id.game)
    board = await boards.mark_shared(service, request, id.game, True)
    seen = False
    try:
        seen = await context.publish(lambda: share_screen(board, summary))
    finally:
        if not seen:
            with suppress(Unavailable):
                await boards.mark_shared(service, request, id.game, False)


async def play_button(context: Context, _id: CustomId) -> None:
    await play_daily(context, None)


async def remind_me(context: Context, id: CustomId) -> None:
    service, request = context.service, context.request
    if request.place.guild:
        await context.reply(mention_screen(await reminders.toggle_mention(service, request)))
        return
    reminder = await reminders.start_dm(service, request)
    context.announcer.outbox.try_again(request.place.channel)
    await _show_reminder(context, id, reminder)


async def stop_reminders(context: Context, id: CustomId) -> None:
    await _show_reminder(context, id, await reminders.stop_dm(context.service, context.request))


async def _show_reminder(context: Context, id: CustomId, reminder: reminders.DmReminder) -> None:
    await (context.update if id.detail == IN_PLACE else context.reply)(dm_reminder_screen(reminder))


ROUTES = {"share": share, "daily": play_button, "remind": remind_me, "no_remind": stop_reminders}
