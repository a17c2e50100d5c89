"""Everything that a mode has to say. It is given a board, so it cannot show what is not there."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.core.board import Board
from bot.core.game import COMPUTER, Move
from bot.core.refusal import Refusal
from bot.service import View

from ..codes import LOOKS, Rows
from ..language import _
from ..screen import CustomId, Screen, page_buttons, paragraphs

ROWS_A_PAGE = 15
MOST_MENTIONS = 80
"""Each takes up to 23 of a message's 2,000 characters, which leaves room for a sentence."""


class Embeds(ABC):
    choice: ClassVar[str | None]  # its line in /newgame, if it is started there
    how_to_end: ClassVar[str]  # for someone who wants the channel for another game
    onlooker: ClassVar[str]  # for someone who may not do that, because they are not playing
    sentences: ClassVar[Mapping[type[Refusal], str]] = {}
    # The actions whose button opens a form for a code, with that form's own action and title.
    forms: ClassVar[Mapping[str, tuple[str, str]]] = {}
    rows_a_page: ClassVar[int] = ROWS_A_PAGE
    private_boards: ClassVar[bool] = False  # so each keeps its title under the clue

    @abstractmethod
    def draw(self, board: Board, shown: Rows, earlier: str | None) -> Screen:
        """One page of the board. `earlier` says where to find the rest."""

    def reply(self, view: View, action: str) -> Screen:
        """The answer to any action but a guess or a hint."""
        return self.screen(view.board)

    def news(self, board: Board) -> Screen:
        """The public board of a stage that has just begun, which may mention who must act."""
        return self.screen(board)

    def reminder(self, board: Board, players: Sequence[int], at: float) -> Screen:
        """Needed by a mode whose rules have `reminders`."""
        raise NotImplementedError

    def replaced(self, board: Board) -> str | None:
        """What an old tracker still says once a newer message has taken over."""
        return LOOKS[board.rules.space.kind].secret_was(board.secrets[0]) if board.secrets else None

    def refusal(self, refusal: Refusal) -> Screen | None:
        """Those of this mode's refusals that take more than a fixed sentence."""
        return None

    def screen(self, board: Board, note: str | None = None, page: int | None = None) -> Screen:
        """The latest rows, or with `page` (counted from 0) buttons to reach them all."""
        numbered, per_page = list(enumerate(board.rows, 1)), self.rows_a_page
        pages = max(1, -(-len(numbered) // per_page))
        if page is None:
            shown, paging = numbered[-per_page:], []
        else:
            page = min(page, pages - 1)
            # Cut from the end, so that the last page is a full one.
            shown = numbered[: len(numbered) - (pages - 1 - page) * per_page][-per_page:]
            paging = page_buttons(CustomId("page", board.game), page, pages)
        earlier = _("Earlier guesses: /board") if page is None and pages > 1 else None
        screen = self.draw(board, shown, earlier)
        text = paragraphs(note, screen.text)
        return screen._replace(text=text, buttons=[*screen.buttons, paging])

    def clue_screen(self, board: Board, note: str | None = "", move: Move | None = None) -> Screen:
        """The board under the clue of `move`, which by default is a person's latest."""
        move = move or next(row for row in reversed(board.rows) if row.player != COMPUTER)
        screen = self.screen(board, note)
        text = f"**{screen.title}**\n{screen.text}" if self.private_boards else screen.text
        headline = LOOKS[board.rules.space.kind].headline(move.bulls, move.cows)
        return screen._replace(title=headline, text=text)


def mentioning(screen: Screen, players: Sequence[int], sentence: str) -> Screen:
    """The only way to notify anyone. Discord does so for a new message, but not for an edit."""
    if not (called := tuple(players[:MOST_MENTIONS])):
        return screen
    mentions = " ".join(f"<@{player}>" for player in called)
    return screen._replace(content=f"{mentions} {sentence}", mentions=called)
