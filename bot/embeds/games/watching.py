"""The private view of one racer's guesses, with a menu of the other racers."""

from discord import ButtonStyle

from bot.core.game import Phase, Player
from bot.core.modes.racing.boards import WatchedBoard
from bot.service.games.watching import Watched

from ..boards import racers, rows, setter
from ..codes import LOOKS
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Accent, Button, CustomId, Menu, Screen, heading, lines, paragraphs

_ROWS_A_PAGE = 10
_NAME_WIDTH = 16
_FARTHEST_PAGE = 999


def place_in(id: CustomId) -> tuple[int | None, int, int]:
    """What a control leads to: a racer if it names one, a page of racers, and of guesses back."""
    racer = id.number(0) if id.detail.partition(".")[0] else None
    if id.detail.count(".") != 2:
        return racer, 0, 0
    return racer, min(max(id.number(1), 0), _FARTHEST_PAGE), id.page


def watch_screen(watched: Watched, pages_back: int) -> Screen:
    """The watched racer's latest guesses, or those so many pages before them."""
    board, racer = watched.board, watched.board.racer
    here = f"{racer.id if racer else ''}.{watched.page}"
    refresh = CustomId("watch_refresh", board.game, detail=f"{here}.0")
    buttons = [] if board.ending else [Button(_("Refresh"), refresh, ButtonStyle.primary, "🔄")]
    if racer is None:
        text = _("Nobody has joined yet.") if not board.ending else _("This game is over.")
        return Screen("👀 " + text, buttons=[buttons])

    pages = rows.pages(board, _ROWS_A_PAGE)
    pages_back = min(pages_back, len(pages) - 1)
    shown = pages[-1 - pages_back]
    for emoji, label, to in ("◀️", _("Previous"), pages_back + 1), ("▶️", _("Next"), pages_back - 1):
        if 0 <= to < len(pages):
            id = CustomId("watch_rows", board.game, detail=f"{here}.{to}")
            buttons.append(Button(label, id, emoji=emoji))

    headline = "👀 " + heading(phrases.name(racer, _NAME_WIDTH))
    if board.rules.rounds > 1:
        headline += " · " + _("Round {number}").format(number=board.round)
    shared = _("Everyone has the same code here, so you see only how many guesses they have made.")
    guesses = rows.table(board, shown) if board.shows_guesses else shared
    if setter.is_viewer(board):
        guesses = lines(guesses, "-# " + _("Only you see these guesses, as you set the code."))
    text = paragraphs(guesses, lines(_status(board, racer), _as_of(board, watched.at)))
    legend = rows.codes_and_legend(board)[1] if shown else None
    accent = Accent.PLAIN if board.ending else Accent.LIVE
    return Screen(headline, text, accent, [buttons], legend, menu=_menu(watched))


def _status(board: WatchedBoard, racer: Player) -> str:
    played = racer.in_round(board.round)
    if board.phase is Phase.PLAYING and not racers.how_done(board, racer):
        left = phrases.tries_left(board.rules.tries - played.guesses)
        return f"{phrases.guesses(played.guesses)} · {left}"
    missed = board.secrets and played.missed
    secret = LOOKS[board.rules.space.kind].secret_was(board.secrets[0]) if missed else None
    return lines(racers.result(board, racer), secret)


def _as_of(board: WatchedBoard, at: float) -> str:
    """The line that says how old the view is, since it changes only when it is asked to."""
    if board.ending:
        return _("This game is over.")
    return "-# " + _("As of {time}").format(time=phrases.time_of_day(at))


def _menu(watched: Watched) -> Menu | None:
    board = watched.board
    options = [(f"{one.id}.{watched.page}.0", _label(board, one)) for one in board.players]
    if watched.next_page is not None:
        more = _("More racers…") if watched.next_page else _("Back to the leaders…")
        options.append((f".{watched.next_page}.0", more))
    id = CustomId("watch_racer", board.game)
    return Menu(id, _("Watch another racer"), tuple(options)) if len(options) > 1 else None


def _label(board: WatchedBoard, racer: Player) -> str:
    """A racer's line in the menu, where Discord shows no markdown and so needs none escaped."""
    name = phrases.visible(racer.name, _NAME_WIDTH) if racer.id > 0 else phrases.name(racer)
    so_far = phrases.guesses(racer.in_round(board.round).guesses)
    return f"{name} · {racers.how_done(board, racer) or so_far}"
