"""What is left of a message that the game has moved on from, or that only one person can see."""

from bot.core.board import Board
from bot.core.game import Phase
from bot.service.games.messages import Kind, Posted

from ..boards import rows
from ..kit import phrases
from ..kit.language import _
from ..kit.screen import Screen, lines
from ..modes import EMBEDS


def shrunk(board: Board, old: Posted) -> Screen:
    """The edit that leaves of an outdated public message only what stays true."""
    if old.kind is Kind.HINT:
        return Screen(None)
    if old.kind is Kind.REMINDER:
        return Screen("-# ⏰ " + _("This reminder has passed."))
    if old.stage.phase is Phase.OVER:  # an ending that was voided, or posted twice
        return Screen(phrases.continued())
    return EMBEDS[board.rules.mode].shrunk(board, old)


def handed_over(board: Board) -> Screen:
    """The private answer to a move whose news the channel gets right below."""
    move = rows.last_by_a_person(board.rows)
    clue = move and move.player == board.viewer and EMBEDS[board.rules.mode].clue(board, move)
    return Screen(lines(clue or None, phrases.continued()))


def made_private(screen: Screen, advice: str | None = None) -> Screen:
    """Tell a player that nobody else can see a reply that was meant for the channel."""
    only_you = _("🙈 **Others cannot see this:** Discord made it private.")
    return screen._replace(headline=lines(only_you, advice, screen.headline))


def tell_the_others() -> str:
    """The advice for a player whose move the bot has no other way to show."""
    return _(
        "You may lack Use External Apps or Send Messages here. "
        "If anyone is waiting for you, ask them to use /board."
    )


def not_shown_to_others() -> Screen:
    """What replaces a post for the channel that Discord has shown to one player alone."""
    return made_private(Screen(_("/board shows the game.")), tell_the_others())
