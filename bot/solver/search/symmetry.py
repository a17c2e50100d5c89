"""Guesses that differ only in ways that no clue so far can tell apart.

Words have no symmetry: renaming their letters or reordering their slots makes no words.
"""

from functools import lru_cache
from itertools import pairwise, permutations

import numpy as np

from bot.core.codes import CodeSpace

from ..bulk import Codes, Indices, Played, merged

# An order of the slots, and the renaming of symbols that undoes it in every guess so far.
Mirror = tuple[tuple[int, ...], dict[str, str]]

# Using fewer mirrors is safe: it only leaves some equivalent guesses in.
_MOST_MIRRORS = 120


@lru_cache(maxsize=256)
def _mirrors(length: int, played: Played) -> list[Mirror]:
    """The reorderings of slots that, with symbols renamed, leave every guess so far as it was."""
    if not played:
        return [(order, {}) for order in permutations(range(length))]
    guess, kept = played[-1], []
    for order, earlier in _mirrors(length, played[:-1]):
        names = dict(earlier)
        pairs = zip(order, guess, strict=True)
        fits = all(names.setdefault(guess[slot], symbol) == symbol for slot, symbol in pairs)
        if fits and len(set(names.values())) == len(names):
            kept.append((order, names))
    return kept


@lru_cache(maxsize=1024)
def _moved(order: tuple[int, ...]) -> Indices:
    """Where a reordering takes each set of slots, written as bits."""
    sets = np.arange(1 << len(order))
    moved: Indices = sum(((sets >> old & 1) << new for new, old in enumerate(order)), 0 * sets)
    return moved


def unplayed(space: CodeSpace, played: Played) -> str:
    """The symbols that no guess has used."""
    used = "".join(played)
    return "".join(symbol for symbol in space.symbols if symbol not in used)


def absent(codes: Codes, secrets: Indices) -> str:
    """The symbols that none of the secrets holds."""
    return unplayed(codes.space, tuple(codes.options(secrets)))


def in_order(codes: Codes, guesses: Indices, alike: str) -> Indices:
    """Keep the guesses that bring in the interchangeable symbols `alike` lowest first."""
    if not codes.space.any_arrangement:
        return guesses
    symbols = codes.space.symbols
    every_slot = sum(1 << slot * len(symbols) for slot in range(codes.space.length))
    for low, high in pairwise(map(symbols.index, alike)):
        slots = codes.slots[guesses]
        guesses = guesses.compress((slots >> low & every_slot) >= (slots >> high & every_slot))
    return guesses


def openings(codes: Codes) -> Indices:
    """One first guess for each pattern of repeats."""
    if not codes.space.any_arrangement:
        return codes.guesses
    symbols = codes.space.symbols
    guesses = in_order(codes, np.arange(codes.size // len(symbols)), symbols)
    repeats = [sorted(map(codes.spell(guess).count, symbols)) for guess in guesses]
    return guesses[[place for place, kind in enumerate(repeats) if repeats.index(kind) == place]]


def without_spare_blanks(codes: Codes, secrets: Indices) -> Indices:
    """All guesses, except those that only swap one absent symbol for another."""
    if not codes.space.any_arrangement:
        return merged(codes.guesses, secrets)
    space, blanks = codes.space, absent(codes, secrets)
    if not space.repeats:
        return in_order(codes, codes.all, blanks)
    spare = sum(1 << space.symbols.index(symbol) * space.length for symbol in blanks[1:])
    return np.flatnonzero(codes.tallies & spare == 0)


def distinct(codes: Codes, guesses: Indices, played: Played) -> Indices:
    """The places in `guesses` of one guess, the first, from each set that symmetry makes alike."""
    space = codes.space
    if not space.any_arrangement:
        return np.sort(np.unique(guesses, return_index=True)[1])
    mirrors = _mirrors(space.length, played)[:_MOST_MIRRORS]
    free = [space.symbols.index(symbol) for symbol in unplayed(space, played)]
    if len(mirrors) == 1 and len(free) < 2:
        return np.arange(len(guesses))
    count = len(space.symbols)
    masks = codes.slots[guesses].astype(np.intp)[:, None] >> np.arange(count)
    # For each guess and symbol, the set of slots that hold the symbol.
    where = np.zeros_like(masks)
    for slot in range(space.length):
        where |= (masks >> (space.length - 1 - slot) * count & 1) << slot
    kinds = np.zeros(len(guesses), np.intp)
    for order, names in mirrors:
        image = _moved(order)[where]
        image[:, free] = np.sort(image[:, free])
        weights = [1 << space.length * space.symbols.index(names.get(s, s)) for s in space.symbols]
        np.maximum(kinds, image @ weights, out=kinds)
    return np.sort(np.unique(kinds, return_index=True)[1])
