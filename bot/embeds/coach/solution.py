"""The review of a riddle: the steps from its clues to its answer."""

from bot.service.coach.review import Solution

from ..boards import rows
from ..codes import LOOKS
from ..kit import phone
from ..kit.language import _
from ..kit.phone import LINES, LINES_FOR_A_ROW_OF_BUTTONS
from ..kit.screen import (
    Accent,
    CustomId,
    Screen,
    heading,
    lines,
    page_buttons,
    page_number,
    paragraphs,
)
from ..reasons.deductions import deduction_text
from .review import round_buttons, which_game


def solution_screen(solution: Solution, page: int) -> Screen:
    """One page of the steps that solve a puzzle, under the clues to check them against."""
    space = solution.board.rules.space
    look, id = LOOKS[space.kind], CustomId("solution", solution.board.game, solution.round)
    title = "🔍 " + heading(_("How to open the lock"))
    if solution.board.rules.rounds > 1:
        title += " · " + _("Round {number}").format(number=solution.round)
    clues, rounds = lines(*rows.given(space, solution.riddle)), round_buttons(id, solution.rounds)
    steps = [f"▸ {deduction_text(step, look)}" for step in solution.steps]
    if all(step.code != solution.answer for step in solution.steps):  # the dictionary changed
        steps.append(look.secret_was(solution.answer))
    old = which_game(solution.board, solution.outdated)
    # The 2 is for a blank line and the page's number.
    room = LINES - phone.height(lines(title, clues, old)) - 2
    pages = _pages(steps, room - LINES_FOR_A_ROW_OF_BUTTONS * bool(rounds))
    page = min(page, len(pages) - 1)
    buttons = [page_buttons(id, page, len(pages)), rounds]
    text = paragraphs(lines(old, clues), pages[page])
    return Screen(title, text, Accent.WON, buttons, page_number(page, len(pages)))


def _pages(steps: list[str], room: int) -> list[str]:
    """Join the steps into pages of `room` phone lines."""
    pages = steps[:1]
    for step in steps[1:]:
        if phone.height(lines(pages[-1], step)) <= room:
            pages[-1] = lines(pages[-1], step)
        else:
            pages.append(step)
    return pages
