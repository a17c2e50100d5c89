"""Play in a thread: the offer when the channel is taken or the game is long, and its buttons."""

from functools import partial

from discord import InteractionType

from bot.chat import threads
from bot.chat.dispatcher import Context
from bot.chat.replies import Content
from bot.embeds.games.my_code import SENT
from bot.embeds.games.side_games import AGAIN, Taken, ThreadOffered, opened_screen, options_in
from bot.embeds.kit.screen import CustomId
from bot.embeds.modes import EMBEDS
from bot.embeds.refusals import UnknownControl
from bot.service import View
from bot.service.games import side_games, starting
from bot.service.games.my_code import Typed
from bot.service.games.side_games import OneThreadEach
from bot.service.games.starting import BetterInAThread, ChannelTaken, Wish

from .my_code import answer_in, asking_for_code


async def start_or_offer(context: Context, wish: Wish, same_game: CustomId) -> None:
    """Start a game here, or refuse with the offer of a thread, on a button with this id."""
    obstacle = threads.obstacle(context.interaction)
    wish = wish._replace(open_to_a_thread=not obstacle)
    async with asking_for_code(context, same_game._replace(action="here")):
        try:
            view = await starting.new_game(context.service, context.request, wish)
        except ChannelTaken as taken:
            raise Taken(taken.board, obstacle or same_game) from None
        except BetterInAThread:
            raise ThreadOffered(same_game) from None
        await context.show(view, EMBEDS[view.board.rules.mode].news)


async def play_here(context: Context, id: CustomId, code: Typed | None = None) -> None:
    """Start a game in the channel after a question: about a thread, or for its secret."""
    context.request.begin()  # with a question to Discord, which may be slow
    wish = (await _wish(context, id))._replace(code=code)
    async with asking_for_code(context, id, code):
        try:
            view = await starting.new_game(context.service, context.request, wish)
        except ChannelTaken as taken:
            obstacle = threads.obstacle(context.interaction)
            raise Taken(taken.board, obstacle or id._replace(action="thread")) from None
        # A question is spent by its answer, and one that carries a secret must not be used again.
        # A form is no such question, and may have come from /help.
        by_form = context.interaction.type is InteractionType.modal_submit
        content = Content.START if by_form else Content.OUTCOME
        await context.show(view, EMBEDS[view.board.rules.mode].news, content)


async def play_in_thread(context: Context, id: CustomId, code: Typed | None = None) -> None:
    if obstacle := threads.obstacle(context.interaction):
        raise obstacle
    context.request.begin()  # with a question to Discord, which may be slow
    wish = (await _wish(context, id))._replace(code=code)
    async with asking_for_code(context, id, code):
        view = await _start_in_thread(context, wish)
        context.announcer.refresh(view)
        await context.update(opened_screen(view.place.channel))


async def code_sent(context: Context, id: CustomId) -> None:
    """Start the game that a secret was asked for. All is checked again, for time has passed."""
    button, code = answer_in(context, id)
    await (play_in_thread if button.action == "thread" else play_here)(context, button, code)


async def _start_in_thread(context: Context, wish: Wish) -> View:
    service, request = context.service, context.request
    open_thread = partial(threads.open_thread, context)
    try:
        return await side_games.start(service, request, wish, open_thread)
    except OneThreadEach as first:
        if not (first.thread and await threads.is_gone(context, first.thread)):
            raise
        await side_games.release(service, request, first.game)
        return await side_games.start(service, request, wish, open_thread)


async def _wish(context: Context, id: CustomId) -> Wish:
    if id.detail == AGAIN:
        return await starting.same_again(context.service, context.request, id.game)
    if (options := options_in(id)) is None:
        raise UnknownControl
    return Wish(options, await threads.member(context, id.game) if id.game else None)


ROUTES = {"thread": play_in_thread, "here": play_here, **dict.fromkeys(SENT.values(), code_sent)}
