"""English words of 4 to 6 different letters, in capitals. Nothing is read until it is needed.

The lists beside this file are model-labelled:

- `secrets-N.txt`: common, inoffensive base words, each of which was read. Secrets, hints and
  clues come only from these, whatever the spelling package gains. Only a duel's rival may have to
  end on another word. Removing one would break the hints of a live game, and any change needs new
  strategy books.
- `extra.txt`: words that the package lacks, such as British spellings.
- `blocked.txt`: slurs and obscenities, in ROT13 so that nobody meets them by accident.
"""

import codecs
import threading
from functools import cache
from pathlib import Path

LENGTHS = range(4, 7)

_loading = threading.Lock()


def _listed(name: str) -> list[str]:
    return Path(__file__).with_name(f"{name}.txt").read_text(encoding="ascii").upper().split()


@cache
def secrets(length: int) -> tuple[str, ...]:
    """In alphabetical order."""
    return tuple(_listed(f"secrets-{length}"))


@cache
def blocked() -> frozenset[str]:
    """Of any length, with repeated letters or not."""
    return frozenset(codecs.decode(word, "rot13") for word in _listed("blocked"))


def words(length: int) -> frozenset[str]:
    """All that a player may guess. The first call is too slow for an event loop."""
    with _loading:
        return _words()[length]


def is_loaded() -> bool:
    return bool(_words.cache_info().currsize)


@cache
def _words() -> dict[int, frozenset[str]]:
    from spellchecker import SpellChecker

    spelt = (word.upper() for word in SpellChecker("en") if word.isascii() and word.isalpha())
    known = [word for word in (*spelt, *_listed("extra")) if len(set(word)) == len(word)]
    return {
        length: frozenset(word for word in known if len(word) == length).union(secrets(length))
        - blocked()
        for length in LENGTHS
    }
