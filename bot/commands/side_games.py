"""Play in a thread: the offer when the channel is taken, and its button."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.chat import threads
from bot.chat.dispatcher import Context
from bot.embeds.games.side_games import AGAIN, Taken, opened_screen, options_in
from bot.embeds.kit.screen import CustomId
from bot.embeds.refusals import UnknownControl
from bot.service.games import side_games, starting
from bot.service.games.side_games import OneThreadEach
from bot.service.games.starting import ChannelTaken, Wish


@contextmanager
def offering(context: Context, same_game: CustomId) -> Iterator[None]:
    """If the channel turns out to be taken, add the offer of a thread to that refusal."""
    try:
        yield
    except ChannelTaken as taken:
        raise Taken(taken.board, threads.obstacle(context.interaction) or same_game) from None


async def play_in_thread(context: Context, id: CustomId) -> None:
    if obstacle := threads.obstacle(context.interaction):
        raise obstacle
    service, request = context.service, context.request
    request.begin()  # with a question to Discord, which may be slow
    wish, open_thread = await _wish(context, id), partial(threads.open_thread, context)
    try:
        view = await side_games.start(service, request, wish, open_thread)
    except OneThreadEach as first:
        if not (first.thread and await threads.is_gone(context, first.thread)):
            raise
        await side_games.release(service, request, first.game)
        view = await side_games.start(service, request, wish, open_thread)
    context.announcer.refresh(view)
    await context.update(opened_screen(view.place.channel))


async def _wish(context: Context, id: CustomId) -> Wish:
    if id.detail == AGAIN:
        return await starting.same_again(context.service, context.request, id.game)
    if (options := options_in(id)) is None:
        raise UnknownControl
    return Wish(options, await threads.member(context, id.game) if id.game else None)
