"""A board of any mode, as its viewer may see it."""

from bot.core.board import Board
from bot.core.game import COMPUTER, Ending, Move, Phase
from bot.core.rules import Mode

from ..custom_id import CustomId
from ..language import _, ngettext
from . import controls, duel, race, words
from .codes import LOOKS
from .screen import Accent, Screen, lines, page_buttons, paragraphs

ROWS_A_PAGE = 15


def board_screen(board: Board, note: str | None = None, page: int | None = None) -> Screen:
    """The latest rows, or with `page` (counted from 0) buttons to reach them all."""
    per_page = 2 * duel.TURNS_A_PAGE if board.rules.mode is Mode.DUEL else ROWS_A_PAGE
    numbered = list(enumerate(board.rows, 1))
    pages = max(1, -(-len(numbered) // per_page))
    if page is None:
        shown, paging = numbered[-per_page:], []
    else:
        page = min(page, pages - 1)
        # Cut from the end, so that the last page is a full one.
        shown = numbered[: len(numbered) - (pages - 1 - page) * per_page][-per_page:]
        paging = page_buttons(CustomId("page", board.game), page, pages)
    earlier = _("Earlier guesses: /board") if page is None and pages > 1 else None

    if board.rules.mode is Mode.DUEL:
        screen = duel.duel_screen(board, shown, earlier)
    elif board.rules.mode is Mode.RACE:
        screen = race.race_screen(board, lines(earlier, *row_lines(board, shown)))
    else:
        screen = _shared_screen(board, lines(earlier, *row_lines(board, shown)))
    return screen._replace(text=paragraphs(note, screen.text), buttons=[*screen.buttons, paging])


def guess_screen(board: Board, note: str | None = None, move: Move | None = None) -> Screen:
    """The board under the clue of `move`, which by default is a person's latest."""
    move = move or next(row for row in reversed(board.rows) if row.player != COMPUTER)
    screen = board_screen(board, note)
    if board.rules.mode in (Mode.DAILY, Mode.RACE):
        # The clue takes the title's place, and two private boards would look alike without it.
        screen = screen._replace(text=lines(f"**{screen.title}**", screen.text))
    return screen._replace(title=LOOKS[board.rules.space.kind].headline(move.clue))


def repeat_screen(board: Board, number: int) -> Screen:
    own = board.rules.mode is Mode.DUEL
    move = [row for row in board.rows if not own or row.player == board.viewer][number - 1]
    note = _("{code} was already guess {number}. Repeating it cost nothing.")
    return guess_screen(
        board, note.format(code=LOOKS[board.rules.space.kind].code(move.code), number=number), move
    )


def vote_screen(board: Board) -> Screen:
    voters = [player.gave_up for player in board.players if player.taking_part]
    note = _("🏳️ **{name}** votes to give up: {votes} of the {needed} needed. Vote with /giveup.")
    name = words.name(board.player(board.viewer))
    return board_screen(
        board, note.format(name=name, votes=sum(voters), needed=len(voters) // 2 + 1)
    )


def taken_screen(board: Board) -> Screen:
    how = {
        Mode.OPEN: _(
            "/giveup ends it if most of its players ask, if a moderator asks, "
            "or after 10 minutes without a guess."
        ),
        Mode.RACE: _(
            "You can join it until it ends. Racers leave with /giveup, "
            "and a moderator who is not racing can stop it that way."
        ),
        Mode.DUEL: _("Either duellist, or a moderator, can end it with /giveup."),
    }[board.rules.mode]
    return board_screen(board, how)._replace(title=_("A game is already running here"))


def moved_screen(board: Board) -> Screen:
    """What is left of a public board once a newer message has taken over."""
    if board.rules.mode is Mode.DUEL:
        kept: str | None = duel.who_challenged(board)
    else:
        kept = LOOKS[board.rules.space.kind].secret_was(board.secrets[0]) if board.secrets else None
    return Screen(None, lines(kept, _("Continued below ↓")))


def row_lines(board: Board, shown: list[tuple[int, Move]]) -> list[str]:
    space = board.rules.space
    rows = LOOKS[space.kind].rows(space, [(n, m.code, m.bulls, m.cows) for n, m in shown])
    if board.rules.mode is not Mode.OPEN:
        return rows
    names = {player.id: words.name(player, 16) for player in board.players}
    by = [move.player for _number, move in shown]
    if not LOOKS[space.kind].emoji:
        return [f"{row} {names[player]}" for row, player in zip(rows, by, strict=True)]
    # A row of balls fills a phone's width, so a name stands above each player's run of rows.
    return [
        row if n and by[n] == by[n - 1] else f"**{names[by[n]]}**\n{row}"
        for n, row in enumerate(rows)
    ]


def _shared_screen(board: Board, rows: str) -> Screen:
    rules = board.rules
    wording = LOOKS[rules.space.kind].wording(rules.space)
    daily = rules.mode is Mode.DAILY
    title = _("Daily code") if daily else wording.title
    if board.phase is Phase.OVER:
        text = paragraphs(
            lines(_ending(board), LOOKS[board.rules.space.kind].secret_was(board.secrets[0])), rows
        )
        accent = words.ending_accent(board)
    else:
        left = words.tries_left(rules.tries - len(board.rows))
        if rules.minutes or daily:
            left += " · " + words.ends(board.deadline)
        if daily:
            invitation = _("One code a day, one attempt. Press **Guess** to begin.")
        else:
            invitation = _("Crack the secret code! Anyone can press **Guess** or use /guess.")
        text = paragraphs(wording.description, rows or invitation, left)
        accent = Accent.LIVE
    return Screen(title, text, accent, [controls.buttons(board)], wording.legend)


def _ending(board: Board) -> str:
    if board.ending is Ending.CRACKED:
        n = len(board.rows)
        text = ngettext(
            "🎉 **{name}** cracked it in {n} guess!", "🎉 **{name}** cracked it in {n} guesses!", n
        )
        return text.format(name=words.name(board.winners[0]), n=n)
    if board.ending is Ending.OUT_OF_TRIES:
        return _("Out of tries.")
    return _("Time is up.") if board.ending is Ending.TIME_UP else _("The game was given up.")
