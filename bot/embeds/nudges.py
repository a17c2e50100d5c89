"""A nudge in words."""

from bot.solver.answers import Absent, Nudge, Present, SlotIsNot

from .codes import Look
from .language import _


def nudge_text(nudge: Nudge, look: Look) -> str:
    deduction = nudge.deduction
    if deduction is None:
        return _("No single symbol is certain yet.")
    if isinstance(deduction, Absent):
        return _("{symbol} is not in the code.").format(symbol=look.symbol(deduction.symbol))
    if isinstance(deduction, Present):
        return _("{symbol} is in the code.").format(symbol=look.symbol(deduction.symbol))
    if isinstance(deduction, SlotIsNot):
        text = _("Slot {slot} is not {symbol}.")
        return text.format(slot=deduction.slot + 1, symbol=look.symbol(deduction.symbol))
    text = (
        _("Slot {slot} is {a}."),
        _("Slot {slot} is {a} or {b}."),
        _("Slot {slot} is {a}, {b} or {c}."),
    )[len(deduction.symbols) - 1]
    options = dict(zip("abc", map(look.symbol, deduction.symbols), strict=False))
    return text.format(slot=deduction.slot + 1, **options)
