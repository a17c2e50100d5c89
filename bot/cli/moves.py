"""The GUESS=CLUE arguments of `solve`, quoted or not."""

from collections.abc import Sequence
from contextlib import suppress

from bot.cli.clues import ParsedClue, UnclearClue, read_clue
from bot.cli.failure import Mistake
from bot.core.codes import CodeSpace
from bot.core.codes.space import (
    BadCode,
    RepeatedSymbol,
    SymbolNotInGame,
    UnknownSymbol,
    WrongLength,
)
from bot.core.codes.words import NotAWord, Offensive, may_repeat
from bot.core.scoring import Clue


def read_moves(words: Sequence[str], space: CodeSpace) -> tuple[tuple[str, Clue], ...]:
    """Parse the GUESS=CLUE arguments into guesses with their clues, or raise Mistake."""
    moves = [(typed, *_read_move(typed, space)) for typed in _regroup(words, space)]
    if any(reading.b_is_bull for *_, reading in moves):
        for typed, _guess, reading in moves:
            if reading.b_is_alone:
                n = reading.clue.cows
                advice = f"write {n}A0B for bulls or 0A{n}B for cows"
                raise _unreadable(typed, f"B is a bull in another clue, so {advice}")
    return tuple((guess, reading.clue) for _typed, guess, reading in moves)


def _regroup(words: Sequence[str], space: CodeSpace) -> list[str]:
    """Join the words that a shell has split back into one text for each move.

    A word between two moves ends a clue or begins a guess.
    """
    moves: list[list[str]] = []
    loose: list[str] = []
    for word in (word.replace("＝", "=") for word in words):
        if "=" not in word:
            loose.append(word)
            continue
        start = _start_of_guess([*loose, word.rpartition("=")[0]], space) if moves else 0
        if moves:
            moves[-1] += loose[:start]
        moves.append([*loose[start:], word])
        loose = []
    if moves:
        moves[-1] += loose
    return [" ".join(move) for move in moves] or loose


def _start_of_guess(words: list[str], space: CodeSpace) -> int:
    """The index of the word where the guess begins: the shortest ending that is a code.

    Failing that, the guess is the last word.
    """
    for start in reversed(range(len(words))):
        with suppress(BadCode):
            space.read(" ".join(words[start:]))
            return start
    return max((n for n, word in enumerate(words) if word), default=0)


def _read_move(typed: str, space: CodeSpace) -> tuple[str, ParsedClue]:
    guess, equals, clue_text = typed.rpartition("=")
    form = f"a guess and its clue as {space.example}=1A1B"
    if not equals:
        raise _unreadable(typed, f"write {form}")
    try:
        reading = read_clue(clue_text)
        if sum(reading.clue) > space.length:
            cause = f"{reading.clue} needs more than {space.length} slots"
            raise _unreadable(typed, cause)
        return space.read(guess), reading
    except UnclearClue as unclear:
        cause = str(unclear) if may_repeat(clue_text) else "that is not a clue"
        raise _unreadable(typed, f"{cause}. Write {form}") from None
    except BadCode as bad:
        raise _unreadable(typed, _cause(bad)) from None


def _unreadable(typed: str, cause: str) -> Mistake:
    """The error for a move that cannot be read. It quotes the move unless that is offensive."""
    move = repr(typed) if may_repeat(typed) else "one of the guesses"
    return Mistake(f"Cannot read {move}: {cause}.")


def _cause(bad: BadCode) -> str:
    match bad:
        case UnknownSymbol(typed=symbol) | SymbolNotInGame(symbol=symbol):
            return f"{symbol!r} is not one of {' '.join(bad.space.symbols)}"
        case WrongLength(found=found):
            return f"a code has {bad.space.length} symbols, not {found}"
        case RepeatedSymbol(symbol=symbol):
            return f"{symbol} repeats, and this board has no repeats"
        case NotAWord():
            return "that word is not in the dictionary"
        case Offensive():
            return "that word is offensive, so it cannot be played"
    return "that is not a code of this board"
