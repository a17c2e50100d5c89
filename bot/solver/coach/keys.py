"""The short text that stands for a nudge once it is given, such as `slot:0:56`.

Keys are stored with games for good, so a kind keeps its name and its parts.
"""

from bot.core.codes import CodeSpace

from ..answers import (
    Absent,
    Count,
    Deduction,
    EitherOf,
    Example,
    Fact,
    Likely,
    NotBoth,
    Opening,
    Present,
    SlotIsNot,
    SlotIsOneOf,
)


def key_of(deduction: Deduction) -> str:
    """The short text that is stored for a deduction, such as `in:6`."""
    match deduction:
        case Absent(symbol):
            return f"out:{symbol}"
        case Present(symbol):
            return f"in:{symbol}"
        case SlotIsOneOf(slot, symbols):
            return f"slot:{slot}:{symbols}"
        case SlotIsNot(slot, symbol):
            return f"not:{slot}:{symbol}"
        case Count(symbols, slots, exact):
            return f"{'exactly' if exact else 'least'}:{slots}:{symbols}"
        case EitherOf(symbols):
            return f"either:{symbols}"
        case NotBoth(symbols):
            return f"notboth:{symbols}"
        case Likely(symbol, slot):
            return f"likely:{symbol}" if slot is None else f"likely:{slot}:{symbol}"
        case Example(code):
            return f"example:{code}"
        case Opening():
            return "opening"


def fact_of(key: str, space: CodeSpace) -> Fact | None:
    """The certainty that a key stands for. None for any other nudge, and for an unknown key."""
    *head, symbols = key.split(":")
    if not symbols or not set(symbols) <= set(space.symbols):
        return None
    numbers = {str(number): number for number in range(space.length + 1)}
    match head, len(symbols):
        case ["out"], 1:
            return Absent(symbols)
        case ["in"], 1:
            return Present(symbols)
        case ["either"], 2:
            return EitherOf(symbols)
        case ["notboth"], 2:
            return NotBoth(symbols)
        case ["exactly" | "least" as kind, slots], _ if slots in numbers:
            return Count(symbols, numbers[slots], kind == "exactly")
        case ["slot", slot], _ if numbers.get(slot, space.length) < space.length:
            return SlotIsOneOf(numbers[slot], symbols)
        case ["not", slot], 1 if numbers.get(slot, space.length) < space.length:
            return SlotIsNot(numbers[slot], symbols)
    return None
