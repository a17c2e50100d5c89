"""The base of a mode's screens. It is given a board, so it cannot show what is not there."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.core.board import Board
from bot.core.game import Move, Player
from bot.core.refusal import Refusal
from bot.service.games.messages import Posted

from ..boards import controls, rows
from ..codes import Rows
from ..kit import phone, phrases
from ..kit.screen import Accent, Button, CustomId, Screen, heading, lines, page_buttons, page_number
from ..reasons import nudges

B = TypeVar("B", bound=Board)

MOST_MENTIONS = 80
"""The most people that a message mentions. Each takes up to 23 of its 2,000 characters."""


class Guide(NamedTuple):
    """A mode's page in /help."""

    topic: str  # its value in the menu
    title: str
    text: str
    numbers: Mapping[str, int] = {}  # for the placeholders in `text`


class Embeds(ABC, Generic[B]):
    """The screens and sentences of one mode, whose boards are of the type `B`."""

    button: ClassVar[tuple[str, str]]  # the emoji and label of the one that starts it in /help
    guide: ClassVar[Guide | None] = None
    choice: ClassVar[str | None]  # its line in /newgame, if it is started there
    this_game: ClassVar[str]  # on a button, beside one for the daily code
    onlooker: ClassVar[str]  # for someone who may not do that, because they are not playing
    sentences: ClassVar[Mapping[type[Refusal], str]] = {}
    # The actions whose button opens a form for a code, with that form's own action and title.
    forms: ClassVar[Mapping[str, tuple[str, str]]] = {}
    private_boards: ClassVar[bool] = False  # so each keeps its title under the clue

    @abstractmethod
    def draw(self, board: B, shown: Rows, earlier: str | None) -> Screen:
        """One page of the board. `earlier` says where to find the rest.

        Its headline is how the game or round has ended, and empty until then.
        """

    @abstractmethod
    def title(self, board: B) -> str: ...

    @abstractmethod
    def how_to_end(self, board: B) -> str:
        """How this game can be ended, for someone who wants the channel for another."""

    def name(self, board: B) -> str:
        """What the game is called once it is past, which is its title unless that says more."""
        return self.title(board)

    def rows_a_page(self, board: B) -> int:
        return rows.ROWS_A_PAGE - bool(board.setter)  # whose name takes a line

    def clue(self, board: B, move: Move) -> str:
        """The headline that a guess earns."""
        return rows.clue(board, move)

    def known(self, board: B, moves: Sequence[Move], most: int) -> str:
        """What a form or keypad shows of the board that it covers, in about `most` lines."""
        # The nudges' summary has all that is ruled out.
        summary = nudges.summed_up(board)
        nudge = nudges.repeated(board, most - phone.height(summary))
        under = lines(summary or rows.ruled_out(board, moves), nudge)
        return lines(rows.latest(board, moves, most - phone.height(under)), under)

    def whose(self, board: B, player: Player, width: int) -> str:
        """The name over a review of this player's board."""
        return phrases.name(player, width)

    def try_again(self, board: B, typed: str) -> Button:
        """The button under the refusal of a code."""
        return controls.guess_button(board, typed)

    def reply(self, board: B, person: int, action: str) -> Screen:
        """The answer to any action of this person's but a guess or a hint."""
        return self.screen(board)

    def news(self, board: B) -> Screen:
        """The public board of a stage that has just begun, which may mention who must act."""
        return self.screen(board)

    def reminder(self, board: B, players: Sequence[int], at: float) -> Screen:
        """The message that mentions these players, in a mode whose rules have `reminders`."""
        raise NotImplementedError

    def shrunk(self, board: B, old: Posted) -> Screen:
        """What stays of an earlier public board: its clue, unless the next board has the same."""
        if (move := rows.last_by_a_person(board.rows[: old.guesses])) is None:
            return Screen(lines(heading(self.title(board)), phrases.continued()))
        is_repeated = old.guesses == len(board.rows)
        return Screen(phrases.continued() if is_repeated else self.clue(board, move))

    def refusal(self, refusal: Refusal, board: B) -> Screen | None:
        """The screen for a refusal of this mode's rules, if it takes more than a fixed sentence."""
        return None

    def screen(
        self,
        board: B,
        note: str | None = None,
        page: int | None = None,
        move: Move | None = None,
        most: int | None = None,
    ) -> Screen:
        """The whole message for a board, with its latest rows up to `most`, or with one `page`.

        Pages count from 0. The headline has the news: the clue of `move`, the `note`, and the
        ending. With none of those it is the latest clue, or else the title.
        """
        per_page = self.rows_a_page(board)
        if page is None:
            numbered = list(enumerate(board.rows, 1))
            most = most or per_page - (rows.FOR_A_NOTE if note else 0)
            earlier = rows.earlier() if len(numbered) > most else None
            screen = self.draw(board, numbered[-most:], earlier)
        else:
            paged = rows.pages(board, per_page)
            page, pages = min(page, len(paged) - 1), len(paged)
            screen = self.draw(board, paged[page], None)
            buttons = [*screen.buttons, page_buttons(CustomId("page", board.game), page, pages)]
            footer = lines(screen.footer, page_number(page, pages))
            screen = screen._replace(buttons=buttons, footer=footer)
        if board.voided_by:
            more = [part for part in screen.more if part != screen.headline]  # a long podium's echo
            voided = phrases.voided(board.voided_by)
            screen = screen._replace(headline=voided, more=more, accent=Accent.PLAIN)
        if not (move or note or screen.headline):
            move = rows.last_by_a_person(board.rows)
        title, text = heading(self.title(board)), screen.text
        news = lines(move and self.clue(board, move), note, screen.headline)
        text = lines(title, text) if news and self.private_boards else text
        return screen._replace(headline=news or title, text=text)

    def clue_screen(self, board: B, note: str | None = None) -> Screen:
        """The answer to a guess."""
        return self.screen(board, note, move=rows.last_by_a_person(board.rows))


def mentioning(screen: Screen, players: Sequence[int], sentence: str) -> Screen:
    """Head a screen with mentions and a sentence, which is a game's only way to notify anyone.

    Discord notifies them of a new message, and not of an edit.
    """
    if not (called := tuple(players[:MOST_MENTIONS])):
        return screen
    mentions = " ".join(f"<@{player}>" for player in called)
    return screen._replace(
        headline=lines(f"{mentions} {sentence}", screen.headline), mentions=called
    )


def calling(screen: Screen, players: Sequence[int], role: int | None) -> Screen:
    """End a screen's headline with a small line that mentions a role and people, if any."""
    called = tuple(players[:MOST_MENTIONS])
    mentions = " ".join([*([f"<@&{role}>"] if role else []), *(f"<@{one}>" for one in called)])
    headline = lines(screen.headline, mentions and f"-# 🔔 {mentions}")
    return screen._replace(headline=headline, mentions=called, role=role)
