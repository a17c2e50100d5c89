"""Score many codes at once.

Here a code is an index into the board's list, and a clue is one small number, called a reply.
"""

from functools import lru_cache

from bot.core.codes import CodeSpace
from bot.core.codes.words import Words

from ..answers import History
from .arrangements import Arrangements
from .codes import (
    Codes,
    Counts,
    Indices,
    Masks,
    Played,
    Replies,
    count_replies,
    merged,
    reply_of,
    split,
)
from .words import WordList, common

__all__ = [
    "Codes",
    "Counts",
    "Indices",
    "Masks",
    "Played",
    "Replies",
    "codes_of",
    "common",
    "count_replies",
    "merged",
    "reply_of",
    "split",
]


def codes_of(space: CodeSpace, history: History = ()) -> Codes:
    """The board's codes, extended so that each guess of the history has an index."""
    return _listed(space).including(history)


@lru_cache(maxsize=8)
def _listed(space: CodeSpace) -> Codes:
    return WordList(space) if isinstance(space, Words) else Arrangements(space)
