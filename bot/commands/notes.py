"""The **Notes** button, and the forms that bring notes, with a guess or without."""

from bot.chat.dispatcher import Context
from bot.chat.events import boxes
from bot.embeds.codes import LOOKS
from bot.embeds.games.keypad import can_use_keys, keypad_screen
from bot.embeds.games.notes import edited_notes, notes_form, saved
from bot.embeds.kit.screen import CODE_BOX, CustomId
from bot.embeds.modes import EMBEDS
from bot.service.games import notes
from bot.service.games.orders import Order

from .game import act_if_needed, guess_by_button
from .keypad import pressed


async def notes_button(context: Context, id: CustomId) -> None:
    board = await act_if_needed(context, Order("notes", target=id.target))
    written = await notes.read(context.service, context.request, id.target)
    await context.open_form(notes_form(board, written))


async def form_sent(context: Context, id: CustomId) -> None:
    """Keep a form's notes, and then play its code, so that no refusal of the code loses them."""
    typed = boxes(context.interaction.data or {})
    code, edited = typed.get(CODE_BOX, ""), edited_notes(typed)
    if not code.strip():
        await _only_keep(context, id, edited)
        return
    if edited is not None:
        view = await notes.keep(context.service, context.request, id.target, edited)
        context.announcer.refresh(view)
    await guess_by_button(context, id._replace(detail=code))


async def _only_keep(context: Context, id: CustomId, edited: str | None) -> None:
    """Keep notes that came with no guess, and say so over the player's keypad or board."""
    service, request = context.service, context.request
    view = await notes.keep(service, request, id.target, edited)
    context.announcer.refresh(view)
    written = await notes.read(service, request, id.target) if edited is None else edited
    board, headline = view.board, saved(bool(written))
    screen = EMBEDS[board.rules.mode].screen(board, headline)
    if LOOKS[board.rules.space.kind].emoji:
        keypad = context.keypads.of(id.target, request.person.id)
        async with keypad.lock:
            keypad.may_have_notes = bool(written)
            message, drawn = pressed(context)
            if drawn:  # which is all that is left of the draft after a restart
                keypad.resume(message, drawn)
        if can_use_keys(board):
            screen = keypad_screen(board, keypad.draft, headline, written)
    await context.update(screen)


ROUTES = {"notes": notes_button, "notes_form": form_sent, "guess_form": form_sent}
