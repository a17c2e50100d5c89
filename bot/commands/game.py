"""/newgame, /guess, /giveup and /board, and the buttons of a game.

Each handler asks the service, which stores the change, and then shows the board that comes back.
"""

from functools import partial
from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.context import Draw
from bot.chat.dispatcher import Context, Interaction, answer
from bot.core import rules
from bot.core.board import Board
from bot.core.codes.digits import DIGITS
from bot.core.codes.space import LENGTHS
from bot.core.modes import MODES, Audience
from bot.core.modes.base import BadOpponent
from bot.core.rules import Level, Options
from bot.embeds.boards import controls
from bot.embeds.codes import LOOKS
from bot.embeds.games.guesses import SHOW_RESULT, guess_form
from bot.embeds.games.keypad import keypad_screen, sent_screen
from bot.embeds.games.side_games import for_options, for_playing_again, options_in
from bot.embeds.kit.language import N_
from bot.embeds.kit.phrases import LEVELS
from bot.embeds.kit.screen import CustomId, Screen
from bot.embeds.modes import EMBEDS
from bot.embeds.refusals import UnknownControl
from bot.service.games import guessing, play, starting
from bot.service.games.guessing import Meant
from bot.service.games.play import Order, Target

from . import daily, side_games
from .options import PRESETS, Text, choices, person, suggest_guess, suggested, typed_guess

_MODES = {name: embeds.choice for name, embeds in EMBEDS.items() if embeds.choice}


@app_commands.command(description=N_("Start a game in this channel"))
@app_commands.describe(
    mode=N_("How to play (default: open, where everyone shares one board)"),
    preset=N_("The kind of code"),
    length=N_("Slots in the code"),
    symbols=N_("How many digits (2-10) or colours (2-8) there are to choose from"),
    repeats=N_("Whether a symbol may appear more than once"),
    tries=N_("Guesses allowed (default: 100 if open, 3 for a puzzle, or else 12 each)"),
    minutes=N_("Time limit for an open game, a round or a turn"),
    rounds=N_("Make a race or puzzle a match of several rounds"),
    rival=N_("Race or duel the computer"),
    opponent=N_("The member you challenge to a duel (default: anyone may accept)"),
)
@choices(mode=_MODES, preset=PRESETS, rival=LEVELS)
async def newgame(
    interaction: Interaction,
    mode: str | None = None,
    preset: str | None = None,
    length: Range[int, LENGTHS[0], LENGTHS[-1]] | None = None,
    symbols: Range[int, 2, len(DIGITS)] | None = None,
    repeats: bool | None = None,
    tries: Range[int, 1, rules.TRIES[-1]] | None = None,
    minutes: Range[int, 1, rules.MINUTES[-1]] | None = None,
    rounds: Range[int, 1, rules.ROUNDS[-1]] | None = None,
    rival: str | None = None,
    opponent: discord.User | None = None,
) -> None:
    code, limits = (preset, length, symbols, repeats), (tries, minutes, rounds)
    options = Options(mode, *code, *limits, cast(Level | None, rival), bool(opponent))
    await answer(interaction, start, options, opponent)


@app_commands.command(description=N_("Guess the secret code"))
@app_commands.describe(code=N_("Your guess, such as 0123, RGGB or HOUSE"))
@suggested("code", suggest_guess)
async def guess(interaction: Interaction, code: Text) -> None:
    await answer(interaction, make_guess, typed_guess(interaction, code))


@app_commands.command(description=N_("Leave this game, or vote to give it up"))
async def giveup(interaction: Interaction) -> None:
    await answer(interaction, take_action, Order("give_up"))


@app_commands.command(description=N_("Show the game so far, or the last result"))
async def board(interaction: Interaction) -> None:
    await answer(interaction, show_board)


async def start(context: Context, options: Options, opponent: discord.User | None) -> None:
    if opponent and opponent.bot:
        raise BadOpponent
    with side_games.offering(context, for_options(options, opponent.id if opponent else 0)):
        view = await starting.new_game(context.service, context.request, options, person(opponent))
    await context.show(view, EMBEDS[view.board.rules.mode].news)


async def make_guess(context: Context, order: Order) -> None:
    try:
        view = await guessing.submit(context.service, context.request, order)
    except (play.CodeRefused, play.FalseFriend) as refusal:
        context.announcer.refresh(refusal.view)  # a race's tracker shows that they are there
        raise
    draw: Draw = sent_screen if order.keypad else EMBEDS[view.board.rules.mode].clue_screen
    if view.board.day is not None and (view.board.ending or not order.keypad):
        await daily.show(context, view.board, guessed=True)
    elif view.audience is Audience.PLAYER or not context.request.from_private_message:
        await context.show(view, draw)
    elif view.is_news:
        # The channel is about to get the whole ending, right below.
        await context.show_aside(view, lambda board: Screen(draw(board).headline))
    else:
        await context.show_aside(view, draw)


async def take_action(context: Context, order: Order) -> None:
    """Giving up, and any button that a mode has for itself."""
    view = await play.act(context.service, context.request, order)
    embeds = EMBEDS[view.board.rules.mode]
    if view.is_news and view.audience is not Audience.PLAYER:
        await context.show(view, embeds.news)
    else:
        await context.show(view, lambda _board: embeds.reply(view, order.action))


async def show_board(context: Context) -> None:
    view = await play.look(context.service, context.request)
    # This redraws the tracker too, which brings it back if it was deleted.
    await context.show(view, partial(EMBEDS[view.board.rules.mode].screen, page=controls.LAST_PAGE))


async def guess_button(context: Context, id: CustomId) -> None:
    board = await _act_if_needed(context, Order("enter", target=id.target))
    if LOOKS[board.rules.space.kind].emoji:
        await context.update(keypad_screen(board))
    else:
        await context.open_form(guess_form(board, context.request.person.id, id.detail))


async def send_guess(context: Context, id: CustomId) -> None:
    keypad, typed_in = id.action == "send", _typed_in(context)
    order = Order("guess", id.detail, id.target, keypad=keypad, typed_in=typed_in)
    await make_guess(context, order)


async def as_typed(context: Context, id: CustomId) -> None:
    """The answer to "G is green here. Is this what you meant?"."""
    action, _, code = id.detail.partition(".")
    order = Order(action, code, id.target, knows_initials=True)
    await (make_guess if action == "guess" else take_action)(context, order)


async def which_game(context: Context, id: CustomId) -> None:
    """The answer to "is it for your daily code, or for the game here?"."""
    try:
        _daily, answer, code = id.detail.split(".")
        meant, daily_id = Meant(answer), id.number(0)
    except ValueError:
        raise UnknownControl from None
    await guessing.remember(context.service, context.request, daily_id, id.game, meant)
    if code == SHOW_RESULT:
        await turn_page(context, CustomId("page", id.game, detail=str(controls.LAST_PAGE)))
    else:
        target = id.target if meant is Meant.CHANNEL else Target(daily_id, 0)
        await make_guess(context, typed_guess(context.interaction, code)._replace(target=target))


async def tap(context: Context, id: CustomId) -> None:
    board = await _act_if_needed(context, Order("tap", target=id.target))
    space = board.rules.space
    await context.update(keypad_screen(board, space.read_symbols(id.detail)[: space.length]))


async def start_button(context: Context, id: CustomId) -> None:
    if (options := options_in(id)) is None:
        raise UnknownControl
    await start(context, options, None)


async def play_again(context: Context, id: CustomId) -> None:
    with side_games.offering(context, for_playing_again(id.game)):
        view = await starting.play_again(context.service, context.request, id.game)
    await context.show(view, EMBEDS[view.board.rules.mode].news)


async def turn_page(context: Context, id: CustomId) -> None:
    board = (await play.look(context.service, context.request, id.game)).board
    await context.update(EMBEDS[board.rules.mode].screen(board, page=id.page))


async def mode_button(context: Context, id: CustomId) -> None:
    await take_action(context, Order(id.action, id.detail, id.target, typed_in=_typed_in(context)))


async def form_button(context: Context, id: CustomId) -> None:
    board = await _act_if_needed(context, Order(id.action, target=id.target))
    await context.open_form(controls.code_form(board, *EMBEDS[board.rules.mode].forms[id.action]))


def _typed_in(context: Context) -> str:
    from_form = context.interaction.type is discord.InteractionType.modal_submit
    return context.interaction.locale.value if from_form else ""


async def _act_if_needed(context: Context, order: Order) -> Board:
    """Refuse now what would be refused later, before anyone fills in a form."""
    board, changes_game = await play.rehearse(context.service, context.request, order)
    if changes_game:
        view = await play.act(context.service, context.request, order)
        context.announcer.refresh(view)
        return view.board
    return board


_ACTIONS = {name for mode in MODES.values() for name in mode.actions} - {"give_up", "enter"}
ROUTES = {
    **dict.fromkeys(_ACTIONS, mode_button),
    **{name: form_button for embeds in EMBEDS.values() for name in embeds.forms},
    "guess": guess_button,
    "guess_form": send_guess,
    "send": send_guess,
    "play": send_guess,
    "meant": which_game,
    "as_typed": as_typed,
    "tap": tap,
    "undo": tap,
    "start": start_button,
    "again": play_again,
    "page": turn_page,
}
