"""A daily board, its summary, and the pattern that a player may share."""

from collections.abc import Sequence
from datetime import date

from bot.core.board import Board
from bot.core.modes.daily import DailyBoard
from bot.service.daily.boards import Age, Summary
from bot.service.daily.recap import ON_THE_PODIUM
from bot.service.records.leaderboards import Ranked, solvers

from ..boards import controls
from ..codes import LOOKS, Rows
from ..kit import phrases
from ..kit.language import N_, _, ngettext
from ..kit.screen import Button, CustomId, Screen, heading, lines, paragraphs
from .open import OpenEmbeds

IN_PLACE = "in_place"
"""The detail of a reminder's button on a message that its press makes untrue, and so replaces."""


class DailyEmbeds(OpenEmbeds[DailyBoard]):
    choice, private_boards = None, True
    invitation = N_("One code a day, one attempt. Press **Guess** to begin.")

    def title(self, board: DailyBoard) -> str:
        return day_title(board.day or 0, board.date)

    def draw(self, board: DailyBoard, shown: Rows, earlier: str | None) -> Screen:
        share, *review = controls.ended_buttons(board, _("Share"), "share")
        sharing = [share._replace(disabled=board.posted), *review]
        buttons = sharing if board.ending else [controls.guess_button(board)]
        return super().draw(board, shown, earlier)._replace(buttons=[buttons])


EMBEDS = DailyEmbeds()


def day_title(number: int, date: date | None) -> str:
    return _("Daily code") + " " + phrases.day(number, date)


def podium(ranked: Sequence[Ranked]) -> str:
    return lines(
        *(
            f"{phrases.medal(place)} {phrases.plain(one.name)} · {phrases.guesses(one.guesses)}"
            for place, one in ranked[:ON_THE_PODIUM]
        )
    )


def age_note(board: Board, age: Age) -> str | None:
    if age is Age.REPLACES_UNFINISHED:
        return _("Your last board ran out of time. This is a new code.")
    if age is Age.YESTERDAYS and not board.ending:
        return _("This is yesterday's board. Today's opens once it is finished.")
    return None


def with_summary(screen: Screen, summary: Summary) -> Screen:
    ranked = solvers(summary.scores)
    so_far = _("**Solved so far: {solved} of {finished}**")
    if summary.next_code_at:
        next_code = phrases.next_code(summary.next_code_at)
    else:
        next_code = _("A new code is ready: /daily")
    table = lines(so_far.format(solved=len(ranked), finished=len(summary.scores)), podium(ranked))
    screen = screen._replace(text=paragraphs(screen.text, streak(summary.streak), table, next_code))
    if summary.is_reminded is None:
        return screen
    *above, last = screen.buttons
    return screen._replace(buttons=[*above, [*last, reminder_button(summary.is_reminded)]])


def reminder_button(is_on: bool, detail: str = "") -> Button:
    """**Remind me**, or what stops a person's reminder in their DM if that is on."""
    if is_on:
        return Button(_("Stop reminders"), CustomId("no_remind", detail=detail), emoji="🔕")
    return Button(_("Remind me"), CustomId("remind", detail=detail), emoji="🔔")


def share_screen(board: DailyBoard, summary: Summary) -> Screen:
    """The pattern that a player shares: their clues, which say nothing of any slot or digit."""
    space = board.rules.space
    *_others, bull, cow = LOOKS[space.kind].wording(space)
    clues = (row.clue for row in board.rows)
    pattern = (bull * b + cow * c + "➖" * (space.length - b - c) for b, c in clues)
    score = f"{len(board.rows) if board.winners else 'X'}/{board.rules.tries}"
    headline = lines(
        heading(EMBEDS.title(board)), f"**{phrases.name(board.players[0])}** · {score}"
    )
    text = paragraphs(
        lines(*pattern),
        lines(streak(summary.streak) if summary.streak else None, _("Your turn: /daily")),
    )
    return Screen(headline, text, phrases.ending_accent(board))


def streak(days: int) -> str:
    return ngettext("🔥 Streak: {n} day", "🔥 Streak: {n} days", days).format(n=days)
