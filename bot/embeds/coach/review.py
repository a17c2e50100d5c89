"""A review of a finished board: a summary, details guess by guess, and the computer's guesses."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.modes.daily import DailyBoard
from bot.service.coach import grading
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
from .grade_rows import grade_rows
from .grades import explanation, label

_NAME_WIDTH = 16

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
    start = _("Codes left, from {n} at the start:").format(n=reviewed.codes)
    top = lines(which_game(reviewed.board, reviewed.outdated), _whose(reviewed), start)
    chosen = grading.lesson(guesses)
    heading = _("💡 **Guess {number}**").format(number=chosen.number)
    lesson = lines(f"{heading} {look.code(chosen.step.guess)}", explanation(chosen, look))
    footer = _estimates(guesses)
    others = round_buttons(_id(reviewed, "review_page"), reviewed.rounds) + _past_daily(reviewed)
    room = LINES - phone.height(paragraphs(lines(verdict, top), lines(lesson, footer)))
    room -= LINES_FOR_A_ROW_OF_BUTTONS * bool(others)
    text = paragraphs(lines(top, grade_rows(guesses, look, room)), lesson)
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
    n = reviewed.taken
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


def _pages(reviewed: Reviewed) -> list[list[Graded]]:
    """Split the guesses into pages of details that each fit a phone's screen."""
    # Leave room for the headline, two lines of footer and the second row of buttons.
    room = LINES - 3 - LINES_FOR_A_ROW_OF_BUTTONS - phone.height(_whose(reviewed))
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


def _entry(reviewed: Reviewed, guess: Graded) -> str:
    """One guess on a page of details: its row, its grade and the reason."""
    step, grade = guess.step, f"**{label(guess.grade)}**"
    if guess.grade not in (Grade.CRACKED, Grade.WASTED):
        left = _("Codes left: {before} → {after}").format(before=step.before, after=step.after)
        grade += " · " + left
    shown = row(reviewed.board.rules.space, guess.number, step.guess, step.clue)
    return lines(shown, grade, explanation(guess, _look(reviewed)))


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
