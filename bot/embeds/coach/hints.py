"""A hint, and the questions that come before one."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.core.board import Board
from bot.service.coach.hints import Hint
from bot.solver.answers import Advice
from bot.solver.reasoning.told import Told, told_in

from ..boards import controls
from ..codes import LOOKS, Look
from ..kit import phone, phrases
from ..kit.language import _
from ..kit.phone import LINES, LINES_FOR_A_ROW_OF_BUTTONS
from ..kit.screen import (
    Accent,
    Button,
    CustomId,
    Screen,
    heading,
    lines,
    page_buttons,
    page_number,
)
from ..reasons.nudges import BULB, nudge_text, summed_up

_ROOM = LINES - LINES_FOR_A_ROW_OF_BUTTONS


def hint_screen(hint: Hint, asker: str, is_next: bool = False) -> Screen:
    """Show a nudge or a best guess, with buttons to play on or to ask for more.

    The next nudge keeps this turn's others in sight. With nothing new, those are given again.
    """
    board, answer = hint.view.board, hint.answer
    look, guess = LOOKS[board.rules.space.kind], controls.guess_button(board)
    nudges, id = told_in(board.nudges), CustomId("hint", board.game, board.round)
    if (me := board.player(board.viewer)) and me.assisted:
        source = _("You are marked as assisted.")
    else:
        source = _("{name} asked.").format(name=phrases.plain(asker, 16))
    title = _title(len(board.rows_of(board.viewer)))
    state = lines(summed_up(board), look.still_fit(answer.fitting), source)
    if isinstance(answer, Advice):
        buttons = [_play_it(board, answer.guess), guess]
        screen, hidden = Screen(_advice(answer, look), lines(title, state), Accent.LIVE), nudges
    else:
        step, buttons = answer.deduction, [guess]
        if code := nudges[-1].deduction.code:
            buttons.insert(0, _play_it(board, code))
        elif step and step.found:
            buttons.append(Button(_("Next hint"), id._replace(detail="next")))
        buttons.append(Button(_("Best move"), id._replace(detail="best")))
        if step is None:
            state = lines(_("I have nothing to add for now. Make a guess, then ask again."), state)
        turn = [told for told in nudges if told.guesses == nudges[-1].guesses]
        screen, shown = _latest(board, turn if is_next or not step else turn[-1:], title, state)
        hidden = nudges[:-shown]
    earlier = Button(_("Earlier hints"), id._replace(action="nudges", detail=str(len(hidden) - 1)))
    return screen._replace(buttons=[buttons, [earlier] if hidden else []])


def earlier_screen(board: Board, nudges: Sequence[Told], page: int) -> Screen:
    """One of a board's nudges again, over the clues that it was read from."""
    page, id = min(page, len(nudges) - 1), CustomId("nudges", board.game, board.round)
    headline = lines(_title(nudges[page].guesses), nudge_text(board, nudges[page]))
    screen = _over_clues(board, headline, [nudges[page]])
    footer = lines(screen.footer, page_number(page, len(nudges)))
    return screen._replace(buttons=[page_buttons(id, page, len(nudges))], footer=footer)


def _title(guesses: int) -> str:
    return heading(_("Hint for guess {number}").format(number=guesses + 1))


def _play_it(board: Board, code: str) -> Button:
    play = CustomId("play", board.game, board.round, code)
    return Button(_("Play it"), play, ButtonStyle.success)


def _advice(advice: Advice, look: Look) -> str:
    if advice.exact:
        text = _("A best next guess: {code}")
    else:
        text = _("The best next guess I found: {code}")
    return BULB + text.format(code=look.code_in_text(advice.guess))


def _latest(board: Board, nudges: Sequence[Told], title: str, state: str) -> tuple[Screen, int]:
    """The last of the nudges, as many as fit, and how many. Their headline outlives the rest."""

    def last(count: int) -> Screen:
        headline = lines(*(nudge_text(board, told) for told in nudges[-count:]))
        return _over_clues(board, headline, nudges[-count:], title, state)

    count = 1
    while count < len(nudges) and _height(last(count + 1)) <= _ROOM:
        count += 1
    return last(count), count


def _over_clues(
    board: Board, headline: str, nudges: Sequence[Told], title: str = "", state: str = ""
) -> Screen:
    """Nudges over the clues that they had, or over just those that they name if space is short."""
    space, moves = board.rules.space, board.rows_of(board.viewer)[: nudges[-1].guesses]
    look = LOOKS[space.kind]
    named = sorted({clue for told in nudges for clue in told.deduction.named_clues})
    key = _("Right: {bull} and {cow}. In place: {bull}.").format(**look.wording(space)._asdict())

    def showing(clues: Sequence[int], footer: str | None) -> Screen:
        table = look.rows(space, [(clue + 1, moves[clue]) for clue in clues])
        return Screen(headline, lines(title, table, state), Accent.LIVE, footer=footer)

    footer = key if named else None
    for screen in showing(range(len(moves)), footer), showing(named, footer):
        if _height(screen) <= _ROOM:
            return screen
    return showing(named, None)


def _height(screen: Screen) -> int:
    return phone.height(lines(screen.headline, screen.text, screen.footer))


def consent_screen(board: Board, best: bool) -> Screen:
    """Ask whether to take a hint that marks the player as assisted."""
    text = _(
        "A hint marks you as **assisted** on the public board. You will rank after everyone "
        "who solves without one, and be rated as if you had not solved it."
    )
    if board.setter:
        text = _(
            "A hint marks you as **assisted** on the public board. You will rank after everyone "
            "who solves without one."
        )
    return _question(text, CustomId("agree", board.game, board.round, "best" if best else ""))


def spoiler_screen(game: int, round: int, best: bool) -> Screen:
    """Ask whether to take a hint that would show the secret to the whole channel."""
    text = _("From here, a hint could show the secret to the whole channel.")
    return _question(text, CustomId("agree", game, round, "best" if best else ""))


def _question(text: str, agree: CustomId) -> Screen:
    yes = Button(_("Yes, take the hint"), agree, ButtonStyle.primary)
    buttons = [yes, controls.back_to_board(agree.game)]
    return Screen(lines(heading(BULB + _("Take a hint?")), text), buttons=[buttons])
