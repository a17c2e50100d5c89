"""Play in a thread: the offer when the channel is taken or the game is long, and its buttons."""

from functools import partial

from bot.chat import threads
from bot.chat.dispatcher import Context
from bot.chat.replies import Content
from bot.embeds.games.side_games import AGAIN, Taken, ThreadOffered, opened_screen, options_in
from bot.embeds.kit.screen import CustomId
from bot.embeds.modes import EMBEDS
from bot.embeds.refusals import UnknownControl
from bot.service import View
from bot.service.games import side_games, starting
from bot.service.games.side_games import OneThreadEach
from bot.service.games.starting import BetterInAThread, ChannelTaken, Wish


async def start_or_offer(context: Context, wish: Wish, same_game: CustomId) -> View:
    """Start a game here, or refuse with the offer of a thread, on a button with this id."""
    obstacle = threads.obstacle(context.interaction)
    try:
        wish = wish._replace(open_to_a_thread=not obstacle)
        return await starting.new_game(context.service, context.request, wish)
    except ChannelTaken as taken:
        raise Taken(taken.board, obstacle or same_game) from None
    except BetterInAThread:
        raise ThreadOffered(same_game) from None


async def play_here(context: Context, id: CustomId) -> None:
    """Start a long game in the channel after all."""
    context.request.begin()  # with a question to Discord, which may be slow
    try:
        view = await starting.new_game(context.service, context.request, await _wish(context, id))
    except ChannelTaken as taken:
        raise Taken(taken.board, id._replace(action="thread")) from None
    # Unlike the buttons of /help, the offer is spent by its answer.
    await context.show(view, EMBEDS[view.board.rules.mode].news, Content.OUTCOME)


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
