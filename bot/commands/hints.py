"""/hint."""

from dataclasses import replace

from discord import app_commands

from bot.chat.dispatcher import Context, Interaction, answer
from bot.chat.replies import Content
from bot.core.game import GameOver
from bot.core.modes.base import AGREED, HintNeedsConsent
from bot.embeds.coach.hints import consent_screen, earlier_screen, hint_screen, spoiler_screen
from bot.embeds.kit.language import N_
from bot.embeds.kit.screen import CustomId
from bot.service.coach import hints
from bot.service.games import finding
from bot.service.games.orders import Order
from bot.service.games.play import Refused, RoundOver
from bot.service.games.which_game import WhichGame
from bot.solver.reasoning.told import told_in

from .options import choices

_HINT_CHOICES = {
    "nudge": N_("nudge: the next step, with its reason"),
    "guess": N_("guess: a best next guess"),
}


@app_commands.command(description=N_("Get a hint for this game"))
@app_commands.describe(level=N_("How much help (default: nudge)"))
@choices(level=_HINT_CHOICES)
async def hint(interaction: Interaction, level: str = "nudge") -> None:
    await answer(interaction, give_hint, level == "guess", Order("hint"))


async def give_hint(context: Context, best: bool, order: Order, is_next: bool = False) -> None:
    """Give a nudge or the `best` guess, or first ask. The next nudge takes the last one's place."""
    try:
        given = await hints.hint(context.service, context.request, best, order)
    except WhichGame as which:
        raise replace(which, text="best" if best else "") from None  # for its button
    except Refused as refused:
        if not isinstance(refused.cause, HintNeedsConsent):
            raise
        await context.reply(consent_screen(refused.board, best))
    except hints.HintIsTheSecret as question:
        await context.reply(spoiler_screen(question.game, question.round, best))
    else:
        asker = context.request.person.name
        content = Content.NEXT_HINT if is_next or order.text else Content.NOTE
        await context.show(given.view, lambda _board: hint_screen(given, asker, is_next), content)


async def hint_button(context: Context, id: CustomId) -> None:
    order = Order("hint", AGREED if id.action == "agree" else "", id.target)
    await give_hint(context, id.detail == "best", order, id.detail == "next")


async def earlier_hints(context: Context, id: CustomId) -> None:
    board = (await finding.look(context.service, context.request, id.target)).view.own_board
    if board.round != id.round or not (nudges := told_in(board.nudges)):
        raise GameOver if board.ending else RoundOver
    await context.update(earlier_screen(board, nudges, id.page))


ROUTES = {"hint": hint_button, "agree": hint_button, "nudges": earlier_hints}
