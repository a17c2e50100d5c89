"""The nudges that a board has had, for a hint to show and for a form or keypad to repeat."""

from bot.core.board import Board
from bot.solver.reasoning.chain import plain_facts
from bot.solver.reasoning.told import Told, told_in

from ..codes import LOOKS
from ..kit import phone
from ..kit.screen import lines
from .deductions import deduction_text, result
from .facts import so_far

BULB = "💡 "
"""Begins a hint's message and no other, which is how a press on one is recognised."""


def nudge_text(board: Board, told: Told) -> str:
    return BULB + deduction_text(told.deduction, LOOKS[board.rules.space.kind])


def summed_up(board: Board) -> str:
    """One line of all that the nudges have settled and the clues have ruled out, or ""."""
    if not (found := [fact for told in told_in(board.nudges) for fact in told.deduction.found]):
        return ""
    space, clues = board.rules.space, [(row.code, row.clue) for row in board.rows_of(board.viewer)]
    return (line := so_far(space, [*found, *plain_facts(space, clues)])) and "✏️ " + line


def repeated(board: Board, room: int) -> str:
    """The latest nudge, whole if `room` allows, under the line that sums them all up.

    With less room it is cut to its result, or left to that line.
    """
    if not (nudges := told_in(board.nudges)):
        return ""
    last, summary = nudges[-1], summed_up(board)
    step, is_new = last.deduction, last.guesses == len(board.rows_of(board.viewer))
    if not step.found:  # a code to try, which only the next guess has a use for
        return lines(summary, nudge_text(board, last) if is_new else None)
    whole = lines(summary, nudge_text(board, last))
    if phone.height(whole) <= room:
        return whole
    return lines(summary, BULB + result(step, LOOKS[board.rules.space.kind]) if is_new else None)
