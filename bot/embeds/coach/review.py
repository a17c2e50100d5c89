"""A review of a finished board: a summary, details guess by guess, and the computer's guesses."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.modes.daily import DailyBoard
from bot.service.coach import grading
from bot.service.coach.evidence import BrokenClue
from bot.service.coach.grading import Grade, Graded, SkillLevel
from bot.service.coach.review import Reviewed

from ..boards.rows import row
from ..codes import LOOKS, Look
from ..kit import phone, phrases
from ..kit.language import N_, _, ngettext
from ..kit.phone import LINES, LINES_FOR_A_ROW_OF_BUTTONS
from ..kit.screen import (
    Accent,
    Button,
    CustomId,
    Screen,
    lines,
    page_buttons,
    page_number,
    paragraphs,
)
from ..modes import EMBEDS
from ..modes.daily import day_title
from ..reasons.deductions import deduction_text
from .grade_rows import Guessers, grade_rows
from .grades import explanation, label

_NAME_WIDTH = 16
_FEW_ROWS = 4  # of grades, which a deduction must leave room for

_SKILLS = {
    SkillLevel.UNKNOWN: N_("Skill: too few guesses to tell"),
    SkillLevel.FLAWLESS: N_("Skill: flawless"),
    SkillLevel.SHARP: N_("Skill: sharp"),
    SkillLevel.SOLID: N_("Skill: solid"),
    SkillLevel.LEARNING: N_("Skill: room to grow"),
}
_LUCK = {1: N_("Luck: good"), 0: N_("Luck: average"), -1: N_("Luck: bad")}


def summary_screen(reviewed: Reviewed) -> Screen:
    """A review's first screen: the verdict, all the grades, and the guess to learn most from."""
    guesses, look = reviewed.guesses, _look(reviewed)
    verdict = _verdict(reviewed)
    top = lines(which_game(reviewed.board, reviewed.outdated), _whose(reviewed))
    start = _("Codes left, from {n} at the start:").format(n=reviewed.codes)
    footer = _estimates(guesses)
    others = round_buttons(_id(reviewed, "review_page"), reviewed.rounds) + _past_daily(reviewed)
    room = LINES - LINES_FOR_A_ROW_OF_BUTTONS * bool(others)
    room -= phone.height(lines(verdict, top, start, footer)) + 1  # the gap above the lesson
    lesson = _lesson(reviewed, brief=False)
    if phone.height(lesson) + len(guesses) > room:
        lesson = _lesson(reviewed, brief=True)
    if (step := _open_step(reviewed)) and phone.height(step) + min(len(guesses), _FEW_ROWS) <= room:
        lesson = step
    rows = grade_rows(guesses, _guessers(reviewed), look, room - phone.height(lesson))
    text = paragraphs(lines(top, rows and start, rows), lesson)
    details = Button(_("Details"), _id(reviewed, "review_details"), ButtonStyle.primary)
    computer = Button(_("Computer"), _id(reviewed, "review_computer"), emoji="🤖")
    buttons = [[details, computer], others]
    return Screen(verdict, text, _accent(reviewed), buttons=buttons, footer=footer)


def details_screen(reviewed: Reviewed, page: int) -> Screen:
    """One page of a review's guesses, each with its grade and the reason for it."""
    pages = _pages(reviewed)
    page = min(page, len(pages) - 1)
    text = paragraphs(*(_entry(reviewed, guess) for guess in pages[page]))
    paging = page_buttons(_id(reviewed, "review_details"), page, len(pages))
    return Screen(
        "🔍 " + _("**Guess by guess**"),
        lines(_whose(reviewed), text),
        _accent(reviewed),
        buttons=[paging, [_summary_button(reviewed)]],
        footer=lines(page_number(page, len(pages)), _estimates(pages[page])),
    )


def page_of_guess(reviewed: Reviewed, number: int) -> int:
    """The page of details that holds this guess, or the last one."""
    pages = _pages(reviewed)
    return next((n for n, page in enumerate(pages) if page[-1].number >= number), len(pages) - 1)


def computer_screen(reviewed: Reviewed) -> Screen:
    """Show the guesses that the computer would have made against the same secret."""
    line = reviewed.computer
    headline = ngettext(
        "🤖 **The computer** would have taken {n} guess:",
        "🤖 **The computer** would have taken {n} guesses:",
        len(line),
    )
    rows = lines(*(row(reviewed.board.rules.space, n, *move) for n, move in enumerate(line, 1)))
    note = _("It sees only the clues. Some guesses may be probes, which cannot win but tell more.")
    if phone.height(rows) > len(line):
        # Where colour emoji make each row wrap, the letters alone are easier to read.
        for code, _clue in line:
            rows = rows.replace(_look(reviewed).code(code), f"`{code}`")
    return Screen(
        headline.format(n=len(line)),
        paragraphs(rows, note),
        _accent(reviewed),
        buttons=[[_summary_button(reviewed)]],
    )


def _verdict(reviewed: Reviewed) -> str:
    """The summary's headline: the result, the player's skill and their luck."""
    n = len(reviewed.moves)
    if reviewed.solved:
        result = ngettext("**Cracked in {n} guess**", "**Cracked in {n} guesses**", n)
    else:
        result = ngettext("**Not cracked after {n} guess**", "**Not cracked after {n} guesses**", n)
    marks = [_(_SKILLS[grading.skill(reviewed.guesses)])]
    # Luck is the whole board's, so it says nothing of one person's share.
    if len(reviewed.guesses) == n:
        marks.append(_(_LUCK[reviewed.luck]))
    together = " · ".join(marks)
    parts = [together] if phone.height(together) == 1 else marks
    return lines("🔍 " + result.format(n=n), *parts)


def which_game(board: Board, outdated: bool) -> str | None:
    """The line that names the reviewed game, if a newer one is live in the channel."""
    if not (outdated and board.ended_at):
        return None
    text = _("An earlier game: **{game}**, which ended {when}.")
    return text.format(game=EMBEDS[board.rules.mode].name(board), when=phrases.when(board.ended_at))


def _whose(reviewed: Reviewed) -> str:
    """The line that says whose board is reviewed, and of which round."""
    parts = []
    board, together = reviewed.board, reviewed.board.shared and reviewed.board.has_company
    if player := reviewed.player or (None if together else board.player(board.rows[0].player)):
        parts.append(f"**{EMBEDS[board.rules.mode].whose(board, player, _NAME_WIDTH)}**")
    if together:
        parts.append(_("The shared board"))
    if isinstance(board, DailyBoard) and board.player(board.viewer) is None:
        parts.append(day_title(board.day or 0, board.date))
    if reviewed.board.rules.rounds > 1:
        parts.append(_("Round {number}").format(number=reviewed.round))
    return " · ".join(parts)


def _estimates(guesses: Iterable[Graded]) -> str | None:
    """A note if any grade is an estimate. That a guess won, or ruled nothing out, never is."""
    judged = (guess for guess in guesses if guess.grade not in (Grade.CRACKED, Grade.WASTED))
    return None if all(guess.step.exact for guess in judged) else _("Some grades are estimates.")


def _lesson(reviewed: Reviewed, brief: bool) -> str:
    """The guess to learn most from, explained."""
    guess = grading.lesson(reviewed.guesses)
    heading = _("💡 **Guess {number}**").format(number=guess.number)
    heading += f" {_look(reviewed).code(guess.step.guess)}{_by(reviewed, guess)}"
    return lines(_one_line(reviewed, heading, guess.step.guess), _explained(reviewed, guess, brief))


def _open_step(reviewed: Reviewed) -> str | None:
    """The deduction that was there to be made, if no guess has a lesson that could be seen."""
    step, is_whole_board = reviewed.open_step, len(reviewed.guesses) == len(reviewed.moves)
    if not (step and is_whole_board) or grading.lesson(reviewed.guesses).evidence:
        return None
    if len(step.named_clues) < 2:
        return None  # it only reads one clue out
    number = len(reviewed.moves) + (not reviewed.solved)
    heading = _("💡 **To be seen before guess {number}**").format(number=number)
    clues = _clue_rows(reviewed, step.named_clues)
    return lines(heading, clues, deduction_text(step, _look(reviewed)))


def _pages(reviewed: Reviewed) -> list[list[Graded]]:
    """Split the guesses into pages of details that each fit a phone's screen."""
    room = _page_room(reviewed)
    pages: list[list[Graded]] = []
    used = 0
    for guess in reviewed.guesses:
        needed = phone.height(_entry(reviewed, guess))
        if pages and used + 1 + needed <= room:
            pages[-1].append(guess)
            used += 1 + needed
        else:
            pages.append([guess])
            used = needed
    return pages


def _page_room(reviewed: Reviewed) -> int:
    """The lines that the headline, two of footer and a second row of buttons leave for details."""
    return LINES - 3 - LINES_FOR_A_ROW_OF_BUTTONS - phone.height(_whose(reviewed))


def _entry(reviewed: Reviewed, guess: Graded) -> str:
    """One guess on a page of details: its row, its grade, the reason and a missed deduction."""
    step, grade = guess.step, f"**{label(guess.grade)}**"
    if guess.grade not in (Grade.CRACKED, Grade.WASTED):
        left = _("Codes left: {before} → {after}").format(before=step.before, after=step.after)
        grade += " · " + left
    top = lines(_row(reviewed, guess.number) + _by(reviewed, guess), grade)
    if missed := guess.missed:
        text = _("💡 It also missed this: {deduction}")
        text = text.format(deduction=deduction_text(missed, _look(reviewed)))
        whole = lines(top, _explained(reviewed, guess, True, missed.named_clues), text)
        if phone.height(whole) <= _page_room(reviewed):
            return whole
    return lines(top, _explained(reviewed, guess))


def _explained(
    reviewed: Reviewed, guess: Graded, brief: bool = False, clues: Iterable[int] = ()
) -> str:
    """The explanation of a guess, under the rows of the clue that it names and of these others."""
    named = {*clues, guess.evidence.clue} if isinstance(guess.evidence, BrokenClue) else clues
    return lines(_clue_rows(reviewed, sorted(named)), explanation(guess, _look(reviewed), brief))


def _clue_rows(reviewed: Reviewed, clues: Iterable[int]) -> str:
    """The rows of these clues, counted from 0, marked off from those of guesses under review."""
    rows = ((f"↳ {_row(reviewed, n + 1)}", reviewed.moves[n].code) for n in clues)
    return lines(*(_one_line(reviewed, text, code) for text, code in rows))


def _one_line(reviewed: Reviewed, text: str, code: str) -> str:
    """The text, without the code's colour emoji if it would wrap: letters are easier to read."""
    wraps = phone.height(text) > 1
    return text.replace(_look(reviewed).code(code), f"`{code}`") if wraps else text


def _row(reviewed: Reviewed, number: int) -> str:
    move = reviewed.moves[number - 1]
    return row(reviewed.board.rules.space, number, move.code, move.clue)


def _guessers(reviewed: Reviewed) -> Guessers:
    moves = reviewed.moves if reviewed.has_company else ()
    return {number: reviewed.board.player(move.player) for number, move in enumerate(moves, 1)}


def _by(reviewed: Reviewed, guess: Graded) -> str:
    """Who made the guess, to end a line with, or "" where one person made them all."""
    player = reviewed.board.player(reviewed.moves[guess.number - 1].player)
    return f" · {phrases.name(player, _NAME_WIDTH)}" if reviewed.has_company else ""


def round_buttons(id: CustomId, rounds: tuple[int, ...]) -> list[Button]:
    """Buttons for the two rounds nearest to the id's. More would not fit in a phone's row."""
    first = max(0, min(rounds.index(id.round) - 1, len(rounds) - 3))
    return [
        Button(_("Round {number}").format(number=n), id._replace(round=n))
        for n in rounds[first : first + 3]
        if n != id.round
    ]


def _past_daily(reviewed: Reviewed) -> list[Button]:
    """A moderator's way to the same player's daily board, and from each to the one before."""
    if (past := reviewed.past_daily) is None:
        return []
    id = _id(reviewed, "review_page")._replace(game=past.game, round=1)
    return [Button(day_title(past.day, past.date), id)]


def _summary_button(reviewed: Reviewed) -> Button:
    return Button(_("Summary"), _id(reviewed, "review_page"))


def _id(reviewed: Reviewed, action: str) -> CustomId:
    player = reviewed.player.id if reviewed.player else 0
    return CustomId(action, reviewed.board.game, reviewed.round, f"{player}.")


def _look(reviewed: Reviewed) -> Look:
    return LOOKS[reviewed.board.rules.space.kind]


def _accent(reviewed: Reviewed) -> Accent:
    return Accent.WON if reviewed.solved else Accent.LOST
