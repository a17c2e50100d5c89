"""The keys of the colour keypad."""

from bot.chat.dispatcher import Context
from bot.chat.keypads import UNDO
from bot.core.codes.space import BadCode
from bot.embeds.games.guesses import RefusedOnKeypad
from bot.embeds.games.keypad import keypad_screen, sent_screen, why_not
from bot.embeds.kit.screen import CustomId
from bot.service import SeenBefore
from bot.service.games import play
from bot.service.games.orders import Order

from .game import act_if_needed, show_clue


async def tap(context: Context, id: CustomId) -> None:
    """Add a colour to the draft, or take one off. A key's id has the draft that it would make."""
    keypad = context.keypads.of(id.target, context.request.person.id)
    async with keypad.lock:
        board = await act_if_needed(context, Order("tap", target=id.target))
        space = board.rules.space
        made = space.read_symbols(id.detail)
        if id.action == "undo":
            key, drawn = UNDO, made + space.symbols[0]  # whichever colour it takes off
        else:
            key, drawn = made[-1:], made[:-1]
        keypad.resume(drawn[: space.length])
        refused = None if key == UNDO else why_not(space, keypad.draft, key)
        keypad.tap(context.request.event, key, space)
    await context.update(keypad_screen(board, keypad.draft, refused))


async def send(context: Context, id: CustomId) -> None:
    """Play the draft, and leave the keypad ready for the next."""
    keypad, event = context.keypads.of(id.target, context.request.person.id), context.request.event
    async with keypad.lock:
        keypad.resume(id.detail)
        # A key that still has the last guess was not redrawn, so its clue may have been lost.
        code = keypad.draft or (id.detail if id.detail == keypad.sent else "")
        order = Order("guess", code, id.target, by_button=True)
        try:
            view = await play.act(context.service, context.request, order)
        except play.Refused as refused:
            if not isinstance(refused.cause, BadCode):
                keypad.mark_sent(event, code)
            raise RefusedOnKeypad(**vars(refused)) from None
        except SeenBefore:  # perhaps by another process, which gets the same taps
            keypad.mark_sent(event, code)
            raise
        keypad.mark_sent(event, code)
    await show_clue(context, view, sent_screen)


ROUTES = {"tap": tap, "undo": tap, "send": send}
