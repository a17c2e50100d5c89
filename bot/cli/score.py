"""`score`: the clue that a guess earns."""

import argparse
import sys
from contextlib import suppress

from bot.cli.failure import Mistake
from bot.core import score
from bot.core.codes import KINDS, CodeSpace
from bot.core.codes.space import LENGTHS, BadCode

# Digits and colours. Words are scored as any other text.
_ARRANGED_KINDS = [kind for kind in KINDS if kind.any_arrangement]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "secret", help='digits or colours, such as 1807 or "red green blue", or any other text'
    )
    parser.add_argument("guess", help="as many symbols as the secret has")


def run(args: argparse.Namespace) -> int:
    typed = args.secret, args.guess
    codes = _as_codes(*typed)
    try:
        print(score(*(codes or typed)))
    except ValueError as error:
        raise Mistake(f"Cannot score that: {error}.{'' if codes else _note(*typed)}") from None
    if not codes and (note := _note(*typed)):
        print(note.strip(), file=sys.stderr)
    return 0


def _as_codes(secret: str, guess: str) -> tuple[str, str] | None:
    """The secret and the guess as /guess reads them, or None unless they are codes of one kind."""
    for kind in _ARRANGED_KINDS:
        # A code copied from a board has every peg twice, which only the board's length reveals.
        for length in LENGTHS:
            space = kind(length, kind.alphabet, True)
            with suppress(BadCode):
                return space.read(secret), space.read(guess)
        first, second = _symbols(kind, secret), _symbols(kind, guess)
        # "green" against "white" or "worry" is a word game, though each spells some colours.
        words = (secret + guess).isalpha() and len(secret) == len(guess) > 1
        if first and second and (not words or len(first) == len(second) > 1):
            return first, second
    return None


def _symbols(kind: type[CodeSpace], typed: str) -> str:
    """The text as a code of this kind, of any length. Empty if it is not one."""
    try:
        return kind(len(typed), kind.alphabet, True).read(typed, whole=False)
    except BadCode:
        return ""


def _note(*typed: str) -> str:
    """A warning that plain text was compared, if one side spells out a code. Otherwise empty.

    The other side then probably has a slip in it.
    """
    spelled = [text for text in typed if not text.isalpha()]
    if any(
        1 < len(_symbols(kind, text)) < len(text) for kind in _ARRANGED_KINDS for text in spelled
    ):
        return " These are not two codes of one kind, so every character counts."
    return ""
