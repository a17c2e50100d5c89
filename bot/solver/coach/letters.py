"""The certainties that help somebody who is looking for a word.

Nobody has the word list in mind, so what a player knows is judged letter by letter: a fact can be
news even though it holds for every listed word that they could still think of.
"""

from collections.abc import Iterator

from bot.core.codes import CodeSpace

from ..answers import Absent, Fact, History, Present, SlotIsNot, SlotIsOneOf
from .facts import Pool

# An untried letter is worth crossing off only if this share of all words has it.
_FREQUENT = 0.25


class _Notes:
    """What a player would have on paper: letters found, slots filled, and letters crossed off."""

    def __init__(self, space: CodeSpace) -> None:
        self.present: set[str] = set()
        self.filled: set[int] = set()
        self.banned: list[set[str]] = [set() for _ in range(space.length)]
        self._alphabet = set(space.symbols)

    def add(self, fact: Fact) -> None:
        match fact:
            case Present(letter):
                self.present.add(letter)
            case Absent(letter):
                self._ban({letter})
            case SlotIsNot(slot, letter):
                self.banned[slot].add(letter)
            case SlotIsOneOf(slot, letters):
                if len(letters) == 1:
                    self.filled.add(slot)
                    self.present.add(letters)
                    self._ban({letters})
                    self.banned[slot].remove(letters)
                self.banned[slot] |= self._alphabet - set(letters)
        if len(self.present) == len(self.banned):
            self._ban(self._alphabet - self.present)

    def lack(self, fact: Fact) -> bool:
        """Whether the fact would be news to a player with these notes."""
        match fact:
            case Present(letter):
                return letter not in self.present
            case Absent(letter):
                return any(letter not in banned for banned in self.banned)
            case SlotIsNot(slot, letter):
                return letter not in self.banned[slot]
            case SlotIsOneOf(slot, letters) if len(letters) == 1:
                # Crossing off all but one letter takes work, even if each crossing is plain.
                return slot not in self.filled
            case SlotIsOneOf(slot, letters):
                return bool(self._alphabet - self.banned[slot] - set(letters))
        return True

    def _ban(self, letters: set[str]) -> None:
        for banned in self.banned:
            banned |= letters


def letter_facts(secrets: Pool, history: History, told: list[Fact]) -> list[Fact]:
    """The certainties about a word that are neither plain nor `told`, the most useful first."""
    codes, notes = secrets.codes, _Notes(secrets.space)
    for fact in (*_plain_readings(secrets.space, history), *told):
        notes.add(fact)
    thinkable = Pool(codes, codes.avoiding(["".join(banned) for banned in notes.banned]))
    for letter in notes.present:
        thinkable = thinkable.where(Present(letter))
    tried = "".join(guess for guess, _ in history)
    new = [(rank, fact) for rank, fact in _ranked_facts(secrets, tried) if notes.lack(fact)]
    new.sort(key=lambda one: (one[0], thinkable.count(one[1])))
    return [fact for _, fact in new]


def _ranked_facts(secrets: Pool, tried: str) -> Iterator[tuple[int, Fact]]:
    """The certainties worth telling, each with a rank that is lower if it is easier to use."""
    codes = secrets.codes
    everything, options = Pool(codes, codes.all), codes.options(secrets.members)
    for slot, letters in enumerate(options):
        if len(letters) <= 3:
            yield 0 if len(letters) == 1 else 2, SlotIsOneOf(slot, letters)
    for letter in secrets.space.symbols:
        slots = [slot for slot, letters in enumerate(options) if letter not in letters]
        if secrets.implies(Present(letter)):
            yield 0, Present(letter)
            yield from ((4, SlotIsNot(slot, letter)) for slot in slots if len(options[slot]) > 3)
        elif len(slots) == len(options):
            if letter in tried:
                yield 1, Absent(letter)
            elif everything.count(Present(letter)) >= _FREQUENT * len(everything):
                yield 3, Absent(letter)


def _plain_readings(space: CodeSpace, history: History) -> Iterator[Fact]:
    """What each clue says about single letters, without a thought for the others."""
    for guess, clue in history:
        for slot, letter in enumerate(guess):
            if clue.bulls == 0:
                yield SlotIsNot(slot, letter)
            if clue.cows == 0:
                yield from (SlotIsNot(s, letter) for s in range(space.length) if s != slot)
            if sum(clue) == space.length:
                yield Present(letter) if clue.cows else SlotIsOneOf(slot, letter)
