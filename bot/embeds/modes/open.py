"""An open game: the one board that the channel shares."""

from typing import ClassVar

from bot.core.board import Board
from bot.core.game import Ending
from bot.core.modes.open import AlreadyVoted
from bot.service import View

from .. import controls, phrases
from ..codes import LOOKS, Rows
from ..language import N_, _, ngettext
from ..screen import Accent, Screen, lines, paragraphs
from .base import Embeds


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
    invitation = N_("Crack the secret code! Anyone can press **Guess** or use /guess.")

    def draw(self, board: Board, shown: Rows, earlier: str | None) -> Screen:
        rules, look = board.rules, LOOKS[board.rules.space.kind]
        names = {p.id: phrases.name(p, 16) for p in board.players} if board.shared else None
        wording, rows = look.wording(rules.space), look.rows(rules.space, shown, names)
        rows = f"{earlier}\n{rows}" if earlier else rows
        if board.ending:
            text = paragraphs(lines(_ending(board), look.secret_was(board.secrets[0])), rows)
            accent, buttons = phrases.ending_accent(board), controls.ended_buttons(board)
        else:
            left = phrases.tries_left(rules.tries - len(board.rows))
            if rules.minutes or board.awaited:
                left += " · " + phrases.ends(board.deadline)
            text = paragraphs(wording.description, rows or _(self.invitation), left)
            accent, buttons = Accent.LIVE, controls.playing_buttons(board)
        return Screen(wording.title, text, accent, [buttons], wording.legend)

    def reply(self, view: View, action: str) -> Screen:
        board = view.board
        if action != "give_up" or board.ending:
            return self.screen(board)
        votes = [player.voted for player in board.players if player.taking_part]
        text = _(
            "🏳️ **{name}** votes to give up: {votes} of the {needed} needed. Vote with /giveup."
        )
        name, needed = phrases.name(board.player(view.person)), len(votes) // 2 + 1
        return self.screen(board, text.format(name=name, votes=sum(votes), needed=needed))


def _ending(board: Board) -> str:
    if board.ending is Ending.CRACKED:
        n = len(board.rows)
        return ngettext(
            "🎉 **{name}** cracked it in {n} guess!", "🎉 **{name}** cracked it in {n} guesses!", n
        ).format(name=phrases.name(board.winners[0]), n=n)
    if board.ending is Ending.OUT_OF_TRIES:
        return _("Out of tries.")
    return _("Time is up.") if board.ending is Ending.TIME_UP else _("The game was given up.")


EMBEDS = OpenEmbeds()
