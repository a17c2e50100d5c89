"""What follows from the clues: true things about the secret, or that no secret fits."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bot.core.codes import CodeSpace

from . import answers
from .answers import Absent, Deduction, History, Nudge, Present, SlotIsNot, SlotIsOneOf
from .bulk import Codes, Indices, codes_of


def nudge(space: CodeSpace, history: History) -> Nudge:
    """Count the codes left, and pick the deduction that adds most to what is plain to see."""
    codes = codes_of(space)
    secrets = codes.possible(history)
    plain = _plainly_possible(codes, history)

    def worth(deduction: Deduction) -> tuple[bool, bool, int]:
        excluded = len(plain) - int(_holds(codes, plain, deduction).sum())
        # A certainty is easier to use than a choice of symbols.
        certain = not isinstance(deduction, SlotIsOneOf) or len(deduction.symbols) == 1
        return excluded > 0, certain, excluded

    found = list(_deductions(codes, secrets)) or list(_exclusions(codes, secrets))
    return Nudge(len(secrets), max(found, key=worth, default=None))


def clashing_clues(space: CodeSpace, history: History) -> History:
    """Cut a contradictory history down to clues that are all needed for the contradiction."""
    codes = codes_of(space)
    for turn in reversed(range(len(history))):
        without = history[:turn] + history[turn + 1 :]
        try:
            codes.possible(without)
        except answers.Contradiction:
            history = without
    return history


def _deductions(codes: Codes, secrets: Indices) -> Iterator[Deduction]:
    space = codes.space
    options = codes.options(secrets)
    for slot, symbols in enumerate(options):
        if len(symbols) <= 3 and symbols != space.symbols:
            yield SlotIsOneOf(slot, symbols)
    # Where every code holds every symbol, saying so tells nothing.
    if space.repeats or len(space.symbols) > space.length:
        in_all = int(np.bitwise_and.reduce(codes.tallies[secrets]))
        for symbol in space.symbols:
            if in_all & _tally_bit(space, symbol):
                yield Present(symbol)
            elif symbol not in "".join(options):
                yield Absent(symbol)


def _exclusions(codes: Codes, secrets: Indices) -> Iterator[Deduction]:
    """The weakest kind of deduction, for when there is no other."""
    for slot, possible in enumerate(codes.options(secrets)):
        yield from (SlotIsNot(slot, s) for s in codes.space.symbols if s not in possible)


def _plainly_possible(codes: Codes, history: History) -> Indices:
    """The codes left to a player who reads only the clues that speak for themselves."""
    space = codes.space
    banned = needed = 0
    for guess, clue in history:
        matches = clue.bulls + clue.cows
        if clue.bulls == 0:
            banned |= int(codes.slots[codes.index(guess)])
        for symbol in space.symbols:
            if matches == (0 if symbol in guess else space.length):
                banned |= sum(_slot_bit(space, slot, symbol) for slot in range(space.length))
            elif symbol in guess and matches > space.length - guess.count(symbol):
                needed |= _tally_bit(space, symbol)
    return np.flatnonzero((codes.slots & banned == 0) & (codes.tallies & needed == needed))


def _holds(codes: Codes, secrets: Indices, deduction: Deduction) -> NDArray[np.bool]:
    space = codes.space
    if isinstance(deduction, SlotIsOneOf):
        bits = sum(_slot_bit(space, deduction.slot, symbol) for symbol in deduction.symbols)
        holds: NDArray[np.bool] = codes.slots[secrets] & bits != 0
    elif isinstance(deduction, SlotIsNot):
        holds = codes.slots[secrets] & _slot_bit(space, deduction.slot, deduction.symbol) == 0
    else:
        present = codes.tallies[secrets] & _tally_bit(space, deduction.symbol) != 0
        holds = present if isinstance(deduction, Present) else ~present
    return holds


def _slot_bit(space: CodeSpace, slot: int, symbol: str) -> int:
    return 1 << (space.length - 1 - slot) * len(space.symbols) + space.symbols.index(symbol)


def _tally_bit(space: CodeSpace, symbol: str) -> int:
    return 1 << space.symbols.index(symbol) * space.length
