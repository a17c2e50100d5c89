"""A race's Watch button, and the controls of the private view that it opens."""

from bot.chat.dispatcher import Context
from bot.embeds.games.watching import place_in, watch_screen
from bot.embeds.kit.screen import CustomId
from bot.service.games import watching


async def watch(context: Context, id: CustomId) -> None:
    """Open the view in a new message, so that a finisher keeps their own board."""
    watched = await watching.watch(context.service, context.request, id.game, None, 0)
    await context.reply(watch_screen(watched, 0))


async def watch_on(context: Context, id: CustomId) -> None:
    """Redraw the view: as it is now, for another racer, or with earlier guesses."""
    racer, racers_page, pages_back = place_in(id)
    watched = await watching.watch(context.service, context.request, id.game, racer, racers_page)
    await context.update(watch_screen(watched, pages_back))


ROUTES = {
    "watch": watch,
    **dict.fromkeys(("watch_refresh", "watch_racer", "watch_rows"), watch_on),
}
