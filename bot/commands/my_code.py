"""Ask for a code of one's own, and read the answer. `side_games.py` then starts the game."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.dispatcher import Context
from bot.chat.events import boxes
from bot.embeds.games import my_code as screens
from bot.embeds.kit.screen import CODE_BOX, CustomId
from bot.service.games.my_code import CodeNeeded, CodeRefused, Typed


@asynccontextmanager
async def asking_for_code(
    context: Context, button: CustomId, typed: Typed | None = None
) -> AsyncIterator[None]:
    """Answer with the form if the block's game needs a secret, or with why `typed` is none.

    `button` is the id of **Play here** or **Play in a thread** for the same game.
    """
    try:
        yield
    except CodeNeeded as needed:
        await context.open_form(screens.secret_form(needed.rules, button))
    except CodeRefused as refused:
        await context.reply(screens.refused_screen(refused, typed.text if typed else "", button))


def answer_in(context: Context, id: CustomId) -> tuple[CustomId, Typed]:
    """The `button` that a secret was asked for, and that secret: from the form, or confirmed."""
    button, confirmed = screens.asked_for(id)
    if confirmed:
        return button, Typed(confirmed)
    text = boxes(context.interaction.data or {}).get(CODE_BOX, "")
    return button, Typed(text, context.interaction.locale.value)
