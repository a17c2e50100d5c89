"""The one line in which an ending says how it compares."""

from bot.core.board import Board
from bot.core.feats import Feat, against_rival, feat_of
from bot.core.game import Player, Unrated

from ..kit import phrases
from ..kit.language import _


def line(board: Board, player: Player) -> str | None:
    """The line for a player whose guesses are on this board, or None if there is nothing to say."""
    best_before, computer = player.yardsticks
    match feat_of(board, player):
        case None:
            return None
        case Feat.PERSONAL_BEST:
            return _("🏅 New personal best! It was {n}.").format(n=best_before)
        case Feat.FEWER_THAN_COMPUTER:
            return _("⚡ Beats the computer's {n} guesses!").format(n=computer)
        case Feat.AS_FEW_AS_COMPUTER:
            return _("🤖 As few guesses as the computer!")
        case Feat.MORE_THAN_COMPUTER:
            return _("🤖 The computer needs just {n} here.").format(n=computer)
    return rival_line(board)


def rival_line(board: Board) -> str | None:
    """The line for a game in which people beat the rival, or drew with the perfect one."""
    match against_rival(board):
        case Feat.BEAT_PERFECT:
            return _("🏆 **The perfect rival is beaten!**")
        case Feat.LEVEL_WITH_PERFECT:
            return _("🏅 Level with the perfect rival!")
        case Feat.BEAT_RIVAL:
            harder = "normal" if board.rules.rival == "easy" else "perfect"
            return _("💪 Rival beaten! Now try {level}.").format(level=f"`{harder}`")
    return None


def rating_note(board: Board) -> str | None:
    """The note on an ended game's ratings, unless a feat takes the place of "Not rated"."""
    is_replaced = board.unrated is Unrated.TOO_FEW and against_rival(board)
    return None if is_replaced else phrases.rating_note(board)
