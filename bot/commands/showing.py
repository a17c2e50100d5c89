"""Send a reply to those whom it was made for."""

from collections.abc import Callable

from bot.chat.context import Context
from bot.chat.errors import Undelivered
from bot.core.board import Board
from bot.core.modes.base import Audience
from bot.embeds.language import speaking
from bot.embeds.screen import Screen
from bot.service import preferences
from bot.service.news import NEXT_INTERACTION
from bot.service.views import View


async def show(
    context: Context, view: View, draw: Callable[[Board], Screen], replacing: bool = True
) -> None:
    """A private reply takes the place of the private message that led to it, if `replacing`."""
    announcer, private = context.announcer, view.audience is Audience.PLAYER
    if private:
        screen, in_place = draw(view.board), replacing and context.request.from_private_message
    else:
        with speaking(view.language or context.request.place.locale):
            screen = draw(view.board)
        in_place = view.audience is Audience.IN_PLACE and not screen.mentions
    try:
        message, edit = await context.send(screen, private=private, in_place=in_place)
    except Undelivered as failure:
        if private or not failure.maybe_shown:
            announcer.refresh(view)
        raise
    # A game on a clock may end when the bot has lost access to the channel.
    if view.board.rules.minutes or view.news_at == NEXT_INTERACTION:
        announcer.outbox.keep_follow_up(view.place.channel, context.interaction.followup)
    if private:
        announcer.refresh(view)
    elif view.is_news or view.board.tracked:
        await announcer.mark_posted(view, message, edit)


async def publish(context: Context, draw: Callable[[], Screen]) -> None:
    """Reply in public, in the server's language, with something that is not a board."""
    chosen = await preferences.language(context.service, context.request)
    with speaking(chosen or context.request.place.locale):
        screen = draw()
    await context.send(screen, private=False)
