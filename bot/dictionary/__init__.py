"""English words of 4 to 6 different letters, in capitals.

The lists beside this file are model-labelled:

- `secrets-N.txt`: common, inoffensive base words, each of which was read. Secrets, hints and
  clues come only from these, whatever the spelling package gains. Only a duel's rival may have to
  end on another word. Removing one would break the hints of a live game, and any change needs new
  strategy books.
- `extra.txt`: words that the package lacks, each of which was read: British spellings, loanwords,
  newer words and inflections. Most were found by comparing with SCOWL, Copyright 2000-2011 by
  Kevin Atkinson. docs/dictionary.md has its notice.
- `blocked.txt`: slurs and obscenities, in ROT13 so that nobody meets them by accident.
"""

import codecs
from functools import cache
from pathlib import Path

WORD_LENGTHS = range(4, 7)


def _listed(name: str) -> list[str]:
    return Path(__file__).with_name(f"{name}.txt").read_text(encoding="ascii").upper().split()


@cache
def secrets(length: int) -> tuple[str, ...]:
    """The words of this length that the bot may draw, in alphabetical order."""
    return tuple(_listed(f"secrets-{length}"))


@cache
def blocked() -> frozenset[str]:
    """The words that are refused, of any length and with repeated letters or not."""
    return frozenset(codecs.decode(word, "rot13") for word in _listed("blocked"))


def words(length: int) -> frozenset[str]:
    """All the words of this length that a player may guess."""
    return load()[length]


@cache
def load() -> dict[int, frozenset[str]]:
    """Read the words, by length. That is too slow for a guess, so the bot does it at its start."""
    from spellchecker import SpellChecker

    # As one string, so that no word that is kept pins the memory of the many that are not.
    spelt = " ".join(word for word in SpellChecker("en") if len(word) in WORD_LENGTHS)
    known = [
        word.upper()
        for word in (*spelt.split(), *_listed("extra"))
        if len(set(word)) == len(word) and word.isascii() and word.isalpha()
    ]
    return {
        length: frozenset(word for word in known if len(word) == length).union(secrets(length))
        - blocked()
        for length in WORD_LENGTHS
    }
