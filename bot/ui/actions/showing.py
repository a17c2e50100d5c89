"""Show a game after a move: to the channel, or to the mover alone."""

from collections.abc import Callable

from bot.core.board import Board
from bot.service import preferences
from bot.service.news import NEXT_INTERACTION
from bot.service.stored import BoardView

from ..call import Call, Undelivered
from ..language import speaking
from ..screens.mentions import news_screen
from ..screens.screen import Screen


async def show_all(
    call: Call,
    view: BoardView,
    draw: Callable[[Board], Screen] = news_screen,
    in_place: bool = False,
) -> None:
    """Reply in public, in the server's language."""
    announcer = call.client.announcer
    with speaking(view.language or call.request.place.locale):
        screen = draw(view.board)
    try:
        message, edit = await call.publish(screen, in_place)
    except Undelivered as failure:
        if not failure.maybe_shown:
            announcer.moved_unseen(view)
        raise
    _keep_way_in(call, view)
    if view.is_news:
        await announcer.shown(view, message, edit)


async def show_mover(call: Call, view: BoardView, screen: Screen) -> None:
    """Reply in private. The channel then learns what it may from the announcer."""
    try:
        await call.update(screen)
        _keep_way_in(call, view)
    finally:
        call.client.announcer.moved_unseen(view)


async def publish(call: Call, draw: Callable[[], Screen]) -> None:
    """Reply in public, in the server's language, with something that is not a board."""
    chosen = await preferences.language(call.service, call.request)
    with speaking(chosen or call.request.place.locale):
        screen = draw()
    await call.publish(screen)


def _keep_way_in(call: Call, view: BoardView) -> None:
    # A game on a clock may end when the bot has lost access to the channel.
    if view.board.rules.minutes or view.news_at == NEXT_INTERACTION:
        call.client.outbox.keep_follow_up(view.place.channel, call.interaction.followup)
