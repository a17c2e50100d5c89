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
from bot.core.codes.colours import COLOURS
from bot.core.codes.digits import DIGITS
from bot.core.codes.space import FEWEST_SYMBOLS, LENGTHS
from bot.core.game import Phase, Presence
from bot.core.modes import MODES, Audience
from bot.core.modes.base import BadOpponent
from bot.core.rules import Level, Options
from bot.embeds.boards import controls
from bot.embeds.codes import LOOKS
from bot.embeds.games.guesses import guess_form
from bot.embeds.games.keypad import keypad_screen
from bot.embeds.games.side_games import (
    Taken,
    for_options,
    for_playing_again,
    options_in,
    rematch_screen,
)
from bot.embeds.games.which_game import FOR_CHANNEL, SHOW_RESULT, board_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.phrases import LEVELS
from bot.embeds.kit.screen import CustomId
from bot.embeds.modes import EMBEDS
from bot.embeds.refusals import UnknownControl
from bot.service import View
from bot.service.games import computer, finding, notes, play, starting
from bot.service.games.orders import Order, Target
from bot.service.games.starting import Wish

from . import daily, side_games
from .options import (
    PRESET_CHOICES,
    Text,
    choices,
    numbered,
    person,
    suggest_guess,
    suggested,
    typed_guess,
)

_MODE_CHOICES = {name: embeds.choice for name, embeds in EMBEDS.items() if embeds.choice}


@app_commands.command(description=N_("Start a game in this channel"))
@app_commands.describe(
    mode=N_("How to play (default: open, where everyone shares one board)"),
    preset=N_("The kind of code"),
    opponent=N_("The member you challenge to a duel (default: anyone may accept)"),
    rival=N_("Race or duel the computer"),
    rounds=N_("Make a race or puzzle a match of several rounds"),
    my_code=N_("Set the code yourself, in private, for the others to crack (open game or race)"),
    minutes=N_("Time limit for an open game, a round or a turn"),
    tries=numbered(
        N_("Guesses allowed (default: {open} if open, {puzzle} for a puzzle, or else {race} each)"),
        **{name: mode.tries for name, mode in MODES.items()},
    ),
    length=N_("Slots in the code. Makes the game unrated, unless that gives a preset"),
    symbols=numbered(
        N_(
            "How many digits ({fewest}-{digits}) or colours ({fewest}-{colours}). "
            "Makes the game unrated, unless that gives a preset"
        ),
        fewest=FEWEST_SYMBOLS,
        digits=len(DIGITS),
        colours=len(COLOURS),
    ),
    repeats=N_("Whether a symbol may repeat. Makes the game unrated, unless that gives a preset"),
)
@choices(mode=_MODE_CHOICES, preset=PRESET_CHOICES, rival=LEVELS)
async def newgame(
    interaction: Interaction,
    mode: str | None = None,
    preset: str | None = None,
    opponent: discord.User | None = None,
    rival: str | None = None,
    rounds: Range[int, 1, rules.ROUNDS[-1]] | None = None,
    my_code: bool = False,
    minutes: Range[int, 1, rules.MINUTES[-1]] | None = None,
    tries: Range[int, 1, rules.TRIES[-1]] | None = None,
    length: Range[int, LENGTHS[0], LENGTHS[-1]] | None = None,
    symbols: Range[int, FEWEST_SYMBOLS, len(DIGITS)] | None = None,
    repeats: bool | None = None,
) -> None:
    code, limits = (preset, length, symbols, repeats), (tries, minutes, rounds)
    options = Options(mode, *code, *limits, cast(Level | None, rival), bool(opponent), my_code)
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
    same_game = for_options(options, opponent.id if opponent else 0)
    await side_games.start_or_offer(context, Wish(options, person(opponent)), same_game)


async def make_guess(context: Context, order: Order) -> None:
    await show_clue(context, await play.act(context.service, context.request, order))


async def show_clue(context: Context, view: View, draw: Draw | None = None) -> None:
    """Answer a guess with its clue: on the board, unless `draw` says otherwise."""
    if view.board.day and view.board.ending:
        await daily.show(context, view.board, guessed=True)  # with the day's summary
    else:
        await context.show(view, draw or EMBEDS[view.board.rules.mode].clue_screen)


async def take_action(context: Context, order: Order) -> None:
    """Give up, or do what a mode's own button says."""
    await _show_action(context, order, await play.act(context.service, context.request, order))


async def set_secret(context: Context, order: Order) -> None:
    """Take the code from a mode's own form, which the computer may then have to crack."""
    view = await computer.set_secret(context.service, context.request, order)
    await _show_action(context, order, view)


async def _show_action(context: Context, order: Order, view: View) -> None:
    embeds, me = EMBEDS[view.board.rules.mode], context.request.person.id
    if view.is_news and view.audience is not Audience.PLAYER:
        await context.show(view, embeds.news)
    else:
        await context.show(view, lambda board: embeds.reply(board, me, order.action))


async def show_board(context: Context) -> None:
    view, passed_over = await finding.look(context.service, context.request)
    # This redraws the tracker too, which brings it back if it was deleted.
    await context.show(view, partial(board_screen, passed_over=passed_over))


async def guess_button(context: Context, id: CustomId) -> None:
    """Open the keypad for colours, or else the form."""
    board = await act_if_needed(context, Order("enter", target=id.target))
    me, target = context.request.person.id, Target(board.game, board.round)
    written = await notes.read(context.service, context.request, target)
    if LOOKS[board.rules.space.kind].emoji:
        keypad = context.keypads.of(target, me)
        keypad.may_have_notes = bool(written)
        await context.update(keypad_screen(board, keypad.draft, notes=written))
    else:
        await context.open_form(guess_form(board, me, id.detail, written))


async def guess_by_button(context: Context, id: CustomId) -> None:
    """Play the code that a form has sent, or that a button carries."""
    order = Order("guess", id.detail, id.target, by_button=True, language=_typing_language(context))
    await make_guess(context, order)


async def as_typed(context: Context, id: CustomId) -> None:
    """Take a yes to "G is green here. Is this what you meant?"."""
    action, _, code = id.detail.partition(".")
    order = Order(action, code, id.target, by_button=True, knows_initials=True)
    await (make_guess if action == "guess" else set_secret)(context, order)


async def game_chosen(context: Context, id: CustomId) -> None:
    """Take the answer to "is it for your daily code, or for the game here?"."""
    try:
        _daily, meant, code = id.detail.split(".")
    except ValueError:
        raise UnknownControl from None
    daily_id, for_channel = id.number(0), meant == FOR_CHANNEL
    await play.note_answer(context.service, context.request, daily_id, id.game, for_channel)
    if code == SHOW_RESULT:
        await turn_page(context, CustomId("page", id.game, detail=str(controls.LAST_PAGE)))
    else:
        target = id.target if for_channel else Target(daily_id, 0)
        await make_guess(context, typed_guess(context.interaction, code)._replace(target=target))


async def start_button(context: Context, id: CustomId) -> None:
    if (options := options_in(id)) is None:
        raise UnknownControl
    await start(context, options, None)


async def play_again(context: Context, id: CustomId) -> None:
    wish = await starting.same_again(context.service, context.request, id.game)
    try:
        await side_games.start_or_offer(context, wish, for_playing_again(id.game))
    except Taken as taken:
        # Friends press it together, and all but the first find the game that they asked for.
        board, me = taken.board, taken.board.player(taken.board.viewer)
        is_challenged = board.phase is Phase.CHALLENGE and me in board.awaited
        if not (is_challenged or (me and me.presence is Presence.EXPECTED)):
            raise
        await context.reply(rematch_screen(board))


async def turn_page(context: Context, id: CustomId) -> None:
    board = (await finding.look(context.service, context.request, id.target)).view.board
    if board.player(context.request.person.id) and not board.ending:
        await play.note_use(context.service, context.request, board)
    await context.update(EMBEDS[board.rules.mode].screen(board, page=id.page))


async def mode_button(context: Context, id: CustomId) -> None:
    await take_action(context, Order(id.action, id.detail, id.target))


async def form_button(context: Context, id: CustomId) -> None:
    """Open a mode's own form for a code."""
    board = await act_if_needed(context, Order(id.action, target=id.target))
    await context.open_form(controls.code_form(board, *EMBEDS[board.rules.mode].forms[id.action]))


async def form_sent(context: Context, id: CustomId) -> None:
    await set_secret(
        context, Order(id.action, id.detail, id.target, language=_typing_language(context))
    )


def _typing_language(context: Context) -> str:
    """The player's language if they typed the code into a form, or "" if a button carries it."""
    from_form = context.interaction.type is discord.InteractionType.modal_submit
    return context.interaction.locale.value if from_form else ""


async def act_if_needed(context: Context, order: Order) -> Board:
    """Check an order that opens a form or a keypad, and carry it out if it changes the game."""
    board, changes_game = await play.rehearse(context.service, context.request, order)
    if changes_game:
        view = await play.act(context.service, context.request, order)
        context.announcer.refresh(view)
        return view.board
    await play.note_use(context.service, context.request, board)
    return board


_ACTIONS = {name for mode in MODES.values() for name in mode.actions} - {"enter", "notes"}
_FORMS = {button: form for one in EMBEDS.values() for button, (form, _title) in one.forms.items()}
ROUTES = {
    **dict.fromkeys(_ACTIONS, mode_button),
    **dict.fromkeys(_FORMS, form_button),
    **dict.fromkeys(_FORMS.values(), form_sent),
    "guess": guess_button,
    "play": guess_by_button,
    "meant": game_chosen,
    "as_typed": as_typed,
    "start": start_button,
    "again": play_again,
    "page": turn_page,
}
