"""The keys of the colour keypad."""

from functools import partial

from bot.chat.dispatcher import Context
from bot.chat.keypads import UNDO, Keypad
from bot.core.codes.space import BadCode
from bot.core.game import GameOver, Repeated
from bot.embeds.games.guesses import RefusedOnKeypad
from bot.embeds.games.keypad import draft_in, keypad_screen, sent_screen, why_not
from bot.embeds.kit.screen import CustomId
from bot.embeds.refusals import refusal_screen
from bot.service import SeenBefore
from bot.service.games import notes, play
from bot.service.games.orders import Order

from .game import act_if_needed, show_clue


async def press(context: Context, id: CustomId) -> None:
    """Take any key. A refusal replaces the keypad, so that quick taps do not each add a message."""
    keypad = context.keypads.of(id.target, context.request.person.id)
    try:
        await (_send if id.action == "send" else _tap)(context, id, keypad)
    except (play.Refused, GameOver, play.RoundOver, play.DailyOver) as refusal:
        has_keys = isinstance(refusal, play.Refused) and isinstance(
            refusal.cause, BadCode | Repeated
        )
        if keypad.has_just_sent(context.request.event) and not has_keys:
            await context.responder.acknowledge()  # the answer to Send says all there is to say
        elif isinstance(refusal, play.Refused):
            async with keypad.lock:
                written = await _notes(context, id, keypad)
            raise RefusedOnKeypad(**vars(refusal), notes=written) from None
        else:
            await context.update(refusal_screen(refusal))


async def _tap(context: Context, id: CustomId, keypad: Keypad) -> None:
    """Add the colour that ends the key's id to the draft, or take the last one off."""
    async with keypad.lock:
        keypad.resume(*pressed(context))
        board = await act_if_needed(context, Order("tap", target=id.target))
        space = board.rules.space
        key = UNDO if id.action == "undo" else space.read_symbols(id.detail[-1:])
        note = None if key == UNDO else why_not(space, keypad.draft, key)
        keypad.tap(context.request.event, key, space)
        written = await _notes(context, id, keypad)
    await context.update(keypad_screen(board, keypad.draft, note, written))


async def _send(context: Context, id: CustomId, keypad: Keypad) -> None:
    """Play the draft, and leave the keypad ready for the next."""
    event, (message, drawn) = context.request.event, pressed(context)
    async with keypad.lock:
        keypad.resume(message, drawn)
        # A keypad that still shows the last guess was not redrawn, so its clue may have been lost.
        code = keypad.draft or (drawn if drawn == keypad.sent else "")
        order = Order("guess", code, id.target, by_button=True)
        written = await _notes(context, id, keypad)  # first, so that no clue waits for a read
        try:
            view = await play.act(context.service, context.request, order)
        except play.Refused as refused:
            if keypad.draft and not isinstance(refused.cause, BadCode):
                keypad.mark_sent(event, code)
            raise
        except SeenBefore:  # perhaps by another process, which gets the same taps
            keypad.mark_sent(event, code)
            raise
        keypad.mark_sent(event, code)
    await show_clue(context, view, partial(sent_screen, notes=written))


async def _notes(context: Context, id: CustomId, keypad: Keypad) -> str:
    """The notes to show over the keys. Call it with the keypad's lock held."""
    if not keypad.may_have_notes:
        return ""
    written = await notes.read(context.service, context.request, id.target)
    keypad.may_have_notes = bool(written)
    return written


def pressed(context: Context) -> tuple[int, str]:
    """The message whose key was pressed, and the draft that it shows."""
    message = context.interaction.message
    assert message
    return message.id, draft_in("".join(embed.description or "" for embed in message.embeds))


ROUTES = dict.fromkeys(("tap", "undo", "send"), press)
