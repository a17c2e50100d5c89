"""A nudge in words. A nudge is the mild kind of hint, such as one fact that the clues imply."""

from bot.solver.answers import (
    Absent,
    Count,
    EitherOf,
    Example,
    Likely,
    NotBoth,
    Nudge,
    Opening,
    Present,
    SlotIsNot,
    SlotIsOneOf,
)

from ..codes import Look
from ..kit.language import _, ngettext


def nudge_text(nudge: Nudge, look: Look) -> str:
    def named(symbols: str) -> dict[str, str]:
        return dict(zip("abc", map(look.symbol, symbols), strict=False))

    match nudge.deduction:
        case None:
            return _("I have nothing to add for now. Make a guess, then ask again.")
        case Absent(symbol):
            return _("{symbol} is not in the code.").format(symbol=look.symbol(symbol))
        case Present(symbol):
            return _("{symbol} is in the code.").format(symbol=look.symbol(symbol))
        case SlotIsNot(slot, symbol):
            text = _("Slot {slot} is not {symbol}.")
            return text.format(slot=slot + 1, symbol=look.symbol(symbol))
        case SlotIsOneOf(slot, symbols):
            text = (
                _("Slot {slot} is {a}."),
                _("Slot {slot} is {a} or {b}."),
                _("Slot {slot} is {a}, {b} or {c}."),
            )[len(symbols) - 1]
            return text.format(slot=slot + 1, **named(symbols))
        case EitherOf(symbols):
            return _("The code has {a} or {b}, or both.").format(**named(symbols))
        case NotBoth(symbols):
            return _("{a} and {b} are not both in the code.").format(**named(symbols))
        case Count() as count:
            return _times(count, look) if len(count.symbols) == 1 else _untried(count, look)
        case Likely() as likely:
            return _likely(likely, look)
        case Example(code):
            text = _("One of the codes that fit every clue so far: {code}")
            return text.format(code=look.code_in_text(code))
        case Opening(code):
            if code is None:
                return _("Every first guess is equally good here, so start with any code you like.")
            text = _("There are no clues yet. A strong way to start: {code}")
            return text.format(code=look.code_in_text(code))


def _likely(likely: Likely, look: Look) -> str:
    """Say that a symbol is probably in the code, or in one slot, and how probably."""
    symbol = look.symbol(likely.symbol)
    if likely.slot is None:
        text = _("Not certain, but {symbol} is probably in the code: about {n} chances in 10.")
        return text.format(symbol=symbol, n=likely.tenths)
    text = _("Not certain, but slot {slot} is probably {symbol}: about {n} chances in 10.")
    return text.format(slot=likely.slot + 1, symbol=symbol, n=likely.tenths)


def _times(count: Count, look: Look) -> str:
    """Say how many times one symbol is in the code."""
    if count.exact:
        text = ngettext(
            "{symbol} is in the code exactly {n} time.",
            "{symbol} is in the code exactly {n} times.",
            count.slots,
        )
    else:
        text = ngettext(
            "{symbol} is in the code at least {n} time.",
            "{symbol} is in the code at least {n} times.",
            count.slots,
        )
    return text.format(symbol=look.symbol(count.symbols), n=count.slots)


def _untried(count: Count, look: Look) -> str:
    """Say how many slots hold symbols that no guess has tried."""
    if count.exact:
        text = ngettext(
            "Exactly {n} slot holds something not tried yet: {symbols}",
            "Exactly {n} slots hold something not tried yet: {symbols}",
            count.slots,
        )
    else:
        text = ngettext(
            "At least {n} slot holds something not tried yet: {symbols}",
            "At least {n} slots hold something not tried yet: {symbols}",
            count.slots,
        )
    symbols = " ".join(look.pictures(symbol) + symbol for symbol in count.symbols)
    return text.format(n=count.slots, symbols=symbols)
