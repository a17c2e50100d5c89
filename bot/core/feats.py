"""Choose the most notable thing that an ending can say about how a player did."""

from enum import IntEnum, auto

from .board import Board
from .game import COMPUTER, Ending, Player
from .modes.turns import FOR_NOBODY


class Feat(IntEnum):
    """How a player's result compares. The most notable is the lowest."""

    BEAT_PERFECT = auto()
    PERSONAL_BEST = auto()
    LEVEL_WITH_PERFECT = auto()
    BEAT_RIVAL = auto()  # of a lower level
    FEWER_THAN_COMPUTER = auto()
    AS_FEW_AS_COMPUTER = auto()
    MORE_THAN_COMPUTER = auto()  # no feat, but something to aim for


def feat_of(board: Board, player: Player) -> Feat | None:
    """The most notable feat of a player whose guesses are on this board, if there is any."""
    if not _counts(board) or player.left:
        return None
    guesses, (best_before, computer) = len(board.rows_of(player.id)), player.yardsticks
    feats = [against_rival(board)] if player in _first(board) else []
    if best_before and guesses < best_before:
        feats.append(Feat.PERSONAL_BEST)
    if computer and guesses < computer:
        feats.append(Feat.FEWER_THAN_COMPUTER)
    elif computer:
        feats.append(Feat.AS_FEW_AS_COMPUTER if guesses == computer else Feat.MORE_THAN_COMPUTER)
    return min(filter(None, feats), default=None)


def against_rival(board: Board) -> Feat | None:
    """The feat of the people who came first without a hint, in a game against the computer."""
    first = _first(board)
    if not (board.rules.rival and _counts(board) and first) or any(p.assisted for p in first):
        return None
    is_perfect, ids = board.rules.rival == "perfect", {player.id for player in first}
    if COMPUTER not in ids:
        return Feat.BEAT_PERFECT if is_perfect else Feat.BEAT_RIVAL
    return Feat.LEVEL_WITH_PERFECT if is_perfect and len(ids) > 1 else None


def _counts(board: Board) -> bool:
    return not board.voided_by and board.ending not in FOR_NOBODY


def _first(board: Board) -> tuple[Player, ...]:
    """The winners, or both duellists if they cracked their codes on the same turn."""
    return board.winners or (board.players if board.ending is Ending.CRACKED else ())
