"""A board's guesses and its latest clue, as every screen that has them shows them."""

from collections.abc import Sequence

from bot.core.board import Board
from bot.core.codes import CodeSpace
from bot.core.game import COMPUTER, Move, Phase, Riddle
from bot.core.modes.open import Open
from bot.core.scoring import Clue
from bot.solver.reasoning import chain

from ..codes import LOOKS, Rows
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import lines
from . import times

ROWS_A_PAGE = 12
"""The rows that fill a phone's screen, with a headline and buttons."""
FOR_A_NOTE = 2
"""Rows that make way for a longer headline, so that it stays in sight."""
LEARNING = 3
"""For how many guesses a board shows the legend and the whole description."""
_FEW_TRIES = 20


def table(board: Board, shown: Rows) -> str:
    """The rows as text. Those of several people say who guessed, as far as there is room."""
    space = board.rules.space
    look, names = LOOKS[space.kind], None
    if board.shared and board.has_company and (width := look.name_width(space)):
        names = {player.id: phrases.name(player, width) for player in board.players}
    return look.rows(space, shown, names)


def limits(board: Board, used: int, timed: bool) -> str | None:
    """The tries left and the time. Once play is on, a far limit that nobody chose is left out."""
    left = board.rules.tries - used
    is_far_off = board.shared and board.rules.tries == Open.tries and used and left > _FEW_TRIES
    tries = None if is_far_off else phrases.tries_left(left)
    return times.tries_and_end(board, tries) if timed else tries


def pages(board: Board, per_page: int) -> list[Rows]:
    """The board's numbered rows in pages, cut from the end so that the last page is a full one."""
    numbered = list(enumerate(board.rows, 1))
    ends = range(len(numbered), 0, -per_page)
    return [numbered[max(0, end - per_page) : end] for end in reversed(ends)] or [[]]


def ruled_out(board: Board, moves: Sequence[Move]) -> str | None:
    """The line of symbols that these guesses at one secret exclude, while it is being played."""
    if board.phase is not Phase.PLAYING or not moves or moves[-1].cracked:
        return None
    space, clues = board.rules.space, [(move.code, move.clue) for move in moves]
    if not (out := chain.ruled_out(space, clues)):
        return None
    look, left = LOOKS[space.kind], "".join(s for s in space.symbols if s not in out)
    if len(left) <= space.length < len(out):
        line = _("Ruled out: all but {symbols}").format(symbols=look.symbols(left))
    else:
        line = _("Ruled out: {symbols}").format(symbols=look.symbols(out))
    if not any(moves[-1].clue) and chain.ruled_out(space, clues[:-1]) == out:
        return lines(line, _("All of that guess was ruled out already."))
    return line


def latest(board: Board, moves: Sequence[Move], most: int) -> str:
    """The latest of these moves as a table of at most `most` lines."""
    numbered = list(enumerate(moves, 1))
    if len(moves) <= most:
        return table(board, numbered)
    return lines(earlier(), table(board, numbered[1 - most :]))


def given(space: CodeSpace, riddle: Riddle) -> list[str]:
    """A row for each of a riddle's clues."""
    return [row(space, number, *scored) for number, scored in enumerate(riddle, 1)]


def row(space: CodeSpace, number: int, code: str, clue: Clue) -> str:
    """One row for a code that is on nobody's board."""
    return LOOKS[space.kind].rows(space, [(number, Move(COMPUTER, code, *clue, 1, 0))])


def earlier() -> str:
    """The line that says where to find the guesses that did not fit."""
    return _("Earlier guesses: /board")


def last_by_a_person(moves: Sequence[Move]) -> Move | None:
    return next((move for move in reversed(moves) if move.player != COMPUTER), None)


def clue(board: Board, move: Move) -> str:
    """A move's clue as one line, which is all that stays of a public board that is replaced."""
    text = LOOKS[board.rules.space.kind].clue(move)
    in_public = board.shared or board.played_in_public or board.viewer is None
    if in_public and not board.place.is_own_dm:
        return f"{text} · {phrases.name(board.player(move.player), 16)}"
    return text


def codes_and_legend(board: Board) -> tuple[str, str | None]:
    """What the code is made of, and what a clue means while the game is young."""
    wording = LOOKS[board.rules.space.kind].wording(board.rules.space)
    if len(board.rows) <= LEARNING:
        return wording.description, wording.legend
    return wording.brief, None
