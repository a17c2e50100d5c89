"""Sets of codes as integers with a bit for each code, so that `&` applies a clue."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from bot.core.codes import CodeSpace
from bot.core.codes.words import Words
from bot.core.scoring import Clue

from ..answers import History


class CodeSets:
    """Sets of a board's codes, each an integer with a bit per code.

    `at[slot][symbol]` is the codes with the symbol in that slot, and `times[symbol][n]` those with
    it n times or more.
    """

    def __init__(self, space: CodeSpace) -> None:
        self.space = space
        # A player cannot know which words are common, so all of them count.
        self._words = space.chosen_freely().secrets if isinstance(space, Words) else ()
        self.all = (1 << (len(self._words) or len(space.symbols) ** space.length)) - 1
        in_slot = self._words_by_letter if self._words else self._codes_by_symbol
        self.at = [in_slot(slot) for slot in range(space.length)]
        most = space.length if space.repeats else 2
        self.times = {s: self._at_least((at[s] for at in self.at), most) for s in space.symbols}
        if not space.repeats:
            for times in self.times.values():
                self.all &= ~times[2]

    def fitting(self, guess: str, clue: Clue) -> int:
        """The set of codes that would give this clue to this guess."""
        in_place = (at[symbol] for at, symbol in zip(self.at, guess, strict=True))
        right = (self.times[s][guess.count(s, 0, slot + 1)] for slot, s in enumerate(guess))
        return self._exactly(in_place, clue.bulls) & self._exactly(right, sum(clue))

    def possible(self, clues: History) -> int:
        """The set of codes that fit every clue."""
        codes = self.all
        for guess, clue in clues:
            codes &= self.fitting(guess, clue)
        return codes

    def spell(self, codes: int) -> Iterator[str]:
        """Each code of a set, as text."""
        symbols, slots = self.space.symbols, range(self.space.length)
        while codes:
            index = codes.bit_length() - 1
            codes ^= 1 << index
            if self._words:
                yield self._words[index]
            else:
                yield "".join(symbols[index // len(symbols) ** s % len(symbols)] for s in slots)

    def _exactly(self, sets: Iterable[int], count: int) -> int:
        """The codes that are in exactly `count` of the sets."""
        *_fewer, enough, more = self._at_least(sets, count + 1)
        return enough ^ more

    def _at_least(self, sets: Iterable[int], most: int) -> Sequence[int]:
        """The codes that are in 0 or more of the sets, in 1 or more, and so on up to `most`."""
        found = [self.all] + [0] * most
        for seen, codes in enumerate(sets, 1):
            for count in range(min(seen, most), 0, -1):
                found[count] |= found[count - 1] & codes
        return found

    def _codes_by_symbol(self, slot: int) -> dict[str, int]:
        """For each symbol, the set of codes that have it in this slot.

        A code is a number with a slot for each digit, so a symbol comes in regular runs.
        """
        symbols = self.space.symbols
        run = len(symbols) ** slot
        first, period = (1 << run) - 1, run * len(symbols)
        while period < self.all.bit_length():
            first, period = first | first << period, 2 * period
        return {symbol: first << place * run & self.all for place, symbol in enumerate(symbols)}

    def _words_by_letter(self, slot: int) -> dict[str, int]:
        found = dict.fromkeys(self.space.symbols, 0)
        for index, word in enumerate(self._words):
            found[word[slot]] |= 1 << index
        return found


@lru_cache(maxsize=2)  # the largest board takes 16 MiB
def sets_of(space: CodeSpace) -> CodeSets:
    return CodeSets(space)
