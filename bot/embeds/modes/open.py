"""An open game: the one board that the channel shares."""

from typing import ClassVar

from bot.core.board import Board
from bot.core.game import Ending
from bot.core.modes.open import AlreadyVoted
from bot.service.views import View

from .. import controls, phrases
from ..codes import LOOKS
from ..language import N_, _, ngettext
from ..screen import Accent, Screen, lines, paragraphs
from .base import Embeds, Rows


class OpenEmbeds(Embeds):
    choice: ClassVar[str | None] = N_("open: one shared board, anyone may guess")
    how_to_end = N_(
        "/giveup ends it if most of its players ask, if a moderator asks, "
        "or after 10 minutes without a guess."
    )
    onlooker = N_(
        "Only this game's players or a moderator can end it now. "
        "Anyone can after 10 minutes without a guess."
    )
    sentences: ClassVar = {
        AlreadyVoted: N_("Your vote is counted. More than half the players must ask.")
    }

    def draw(self, board: Board, shown: Rows, earlier: str | None) -> Screen:
        rules, rows = board.rules, lines(earlier, *self.rows(board, shown))
        wording = LOOKS[rules.space.kind].wording(rules.space)
        if board.ending:
            text, accent = paragraphs(ending(board), rows), phrases.ending_accent(board)
            return Screen(
                wording.title, text, accent, [controls.ended_buttons(board)], wording.legend
            )
        left = phrases.tries_left(rules.tries - len(board.rows))
        if rules.minutes:
            left += " · " + phrases.ends(board.deadline)
        rows = rows or _("Crack the secret code! Anyone can press **Guess** or use /guess.")
        text = paragraphs(wording.description, rows, left)
        return Screen(
            wording.title, text, Accent.LIVE, [controls.playing_buttons(board)], wording.legend
        )

    def rows(self, board: Board, shown: Rows) -> list[str]:
        """With who guessed each."""
        rows, by = super().rows(board, shown), [move.player for _number, move in shown]
        names = {player.id: phrases.name(player, 16) for player in board.players}
        if not LOOKS[board.rules.space.kind].emoji:
            return [f"{row} {names[player]}" for row, player in zip(rows, by, strict=True)]
        # A row of balls fills a phone's width, so a name stands above each player's run of rows.
        return [
            row if n and by[n] == by[n - 1] else f"**{names[by[n]]}**\n{row}"
            for n, row in enumerate(rows)
        ]

    def reply(self, view: View, action: str) -> Screen:
        board = view.board
        if action != "give_up" or board.ending:
            return self.screen(board)
        votes = [player.voted for player in board.players if player.taking_part]
        note = _(
            "🏳️ **{name}** votes to give up: {votes} of the {needed} needed. Vote with /giveup."
        )
        name = phrases.name(board.player(view.person))
        return self.screen(
            board, note.format(name=name, votes=sum(votes), needed=len(votes) // 2 + 1)
        )


def ending(board: Board) -> str:
    if board.ending is Ending.CRACKED:
        n = len(board.rows)
        how = ngettext(
            "🎉 **{name}** cracked it in {n} guess!", "🎉 **{name}** cracked it in {n} guesses!", n
        ).format(name=phrases.name(board.winners[0]), n=n)
    elif board.ending is Ending.OUT_OF_TRIES:
        how = _("Out of tries.")
    else:
        how = _("Time is up.") if board.ending is Ending.TIME_UP else _("The game was given up.")
    return lines(how, LOOKS[board.rules.space.kind].secret_was(board.secrets[0]))


EMBEDS = OpenEmbeds()
