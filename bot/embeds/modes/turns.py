"""The base of the screens of a mode in which two sides take turns."""

from collections.abc import Sequence
from typing import ClassVar

from bot.core.game import Ending, Phase
from bot.core.modes.turns import are_long

from ..boards import times, turns
from ..kit.language import _
from ..kit.screen import Screen
from .base import B, Embeds, mentioning

Call = tuple[Sequence[int], str]
"""Whom a new public board mentions, and what it tells them."""


class TurnEmbeds(Embeds[B]):
    your_turn: ClassVar[str]
    half_time: ClassVar[str]

    def rows_a_page(self, board: B) -> int:
        return turns.rows_a_page(board)

    def news(self, board: B) -> Screen:
        if board.stage.turn > 1:
            return self.clue_screen(board)
        return self._calling(board, self.screen(board))

    def clue_screen(self, board: B, note: str | None = None) -> Screen:
        return self._calling(board, super().clue_screen(board, note))

    def reminder(self, board: B, players: Sequence[int], at: float) -> Screen:
        """The board again, because the clues have scrolled away by now."""
        return mentioning(self.screen(board), players, _(self.half_time))

    def call(self, board: B) -> Call | None:
        """Where turns are long: the side on turn, or at the end those who did not bring it."""
        if board.rules.rival or not are_long(board.rules):
            return None
        if board.phase is Phase.PLAYING:
            # A board that cannot be edited keeps this line for good.
            numbered = _("Turn {number} is for you.").format(number=turns.number(board))
            text = _(self.your_turn) if times.is_followed(board) else numbered
            return [player.id for player in board.awaited], text
        if not board.ending:
            return None
        by_a_guess = board.ending in (Ending.CRACKED, Ending.OUT_OF_TRIES)
        knows = board.rows[-1].player if by_a_guess else board.ended_by and board.ended_by.id
        # Not one who was only challenged, or withdrawing would be a way to mention anybody.
        others = [p.id for p in board.players if p.taking_part and p.used_at and p.id != knows]
        return others, _("This game is over.")

    def _calling(self, board: B, screen: Screen) -> Screen:
        call = self.call(board) if board.viewer is None else None
        return mentioning(screen, *call) if call else screen
