"""The nudges that a board has had, for a hint to show and for a form or keypad to repeat."""

from bot.core.board import Board
from bot.solver.reasoning.chain import plain_facts
from bot.solver.reasoning.told import Told, told_in

from ..codes import LOOKS
from ..kit import phone
from .deductions import deduction_text, result
from .facts import so_far

BULB = "💡 "
"""Begins a hint's message and no other, which is how a press on one is recognised."""
_CLUES_KEPT = 6


def nudge_text(board: Board, told: Told) -> str:
    return BULB + deduction_text(told.deduction, LOOKS[board.rules.space.kind])


def summed_up(board: Board) -> str:
    """One line of all that the nudges have settled and the clues have ruled out, or ""."""
    if not (found := [fact for told in told_in(board.nudges) for fact in told.deduction.found]):
        return ""
    space, clues = board.rules.space, board.clues_of(board.viewer)
    return (line := so_far(space, [*found, *plain_facts(space, clues)])) and "✏️ " + line


def repeated(board: Board, room: int) -> str:
    """The latest nudge, to share `room` lines with the clues, or "".

    One that would cost a clue is cut to its result, and that takes only from a long board.
    """
    if not (nudges := told_in(board.nudges)):
        return ""
    last, clues = nudges[-1], len(board.rows_of(board.viewer))
    whole, is_new = nudge_text(board, last), last.guesses == clues
    # A code to try is of use only for the next guess.
    if (last.deduction.found or is_new) and phone.height(whole) + clues <= room:
        return whole
    cut = result(last.deduction, LOOKS[board.rules.space.kind])
    short = BULB + cut if cut else whole
    return short if is_new and phone.height(short) + min(clues, _CLUES_KEPT) <= room else ""
