"""The keys of the colour keypad."""

from bot.chat.dispatcher import Context
from bot.chat.keypads import UNDO, Keypad
from bot.core.codes.space import BadCode
from bot.embeds.games.guesses import RefusedOnKeypad
from bot.embeds.games.keypad import draft_in, keypad_screen, sent_screen, why_not
from bot.embeds.kit.screen import CustomId
from bot.service import SeenBefore
from bot.service.games import play
from bot.service.games.orders import Order

from .game import act_if_needed, show_clue


async def tap(context: Context, id: CustomId) -> None:
    """Add the colour that ends the key's id to the draft, or take the last one off."""
    keypad = _keypad(context, id)
    async with keypad.lock:
        board = await act_if_needed(context, Order("tap", target=id.target))
        space = board.rules.space
        key = UNDO if id.action == "undo" else space.read_symbols(id.detail[-1:])
        refused = None if key == UNDO else why_not(space, keypad.draft, key)
        keypad.tap(context.request.event, key, space)
    await context.update(keypad_screen(board, keypad.draft, refused))


async def send(context: Context, id: CustomId) -> None:
    """Play the draft, and leave the keypad ready for the next."""
    keypad, event = _keypad(context, id), context.request.event
    async with keypad.lock:
        # A keypad that still shows the last guess was not redrawn, so its clue may have been lost.
        code = keypad.draft or (keypad.sent if _drawn(context) == keypad.sent else "")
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


def _keypad(context: Context, id: CustomId) -> Keypad:
    keypad = context.keypads.of(id.target, context.request.person.id)
    keypad.resume(_drawn(context))
    return keypad


def _drawn(context: Context) -> str:
    """The draft on the keypad whose key was pressed."""
    message = context.interaction.message
    return draft_in(message.embeds[0].description or "") if message and message.embeds else ""


ROUTES = {"tap": tap, "undo": tap, "send": send}
