"""An open game: the one board that the channel shares."""

from typing import ClassVar, TypeVar

from bot.core.game import Ending, Player
from bot.core.modes import open as open_game
from bot.core.modes.open import OpenBoard
from bot.core.refusal import Refusal
from bot.core.setter import KnowsTheCode, SettersToEnd

from ..boards import controls, feats, rows, setter
from ..codes import LOOKS, Rows
from ..kit import phrases
from ..kit.language import N_, _, ngettext
from ..kit.screen import Accent, Screen, lines, paragraphs
from .base import Embeds

SharedBoard = TypeVar("SharedBoard", bound=OpenBoard)

_VOTERS_NAMED = 3
_IDLE_MINUTES = open_game.ANYONE_MAY_END_AFTER // 60


class OpenEmbeds(Embeds[SharedBoard]):
    choice: ClassVar[str | None] = N_("open: one shared board, anyone may guess")
    button = "🐂", N_("Together")
    this_game = N_("The open game")
    onlooker = N_("Only those who have guessed, or a moderator, can end it before its time is up.")
    sentences: ClassVar = {
        open_game.AlreadyVoted: N_(
            "Your vote is counted. More than half the players must ask. Guess again to withdraw it."
        ),
        open_game.HintIsForPlayers: N_(
            "Hints are for this game's players, because everyone sees them. Make a guess to join."
        ),
    }
    invitation = N_("Crack the secret code! Anyone can press **Guess** or use /guess.")

    def title(self, board: SharedBoard) -> str:
        return LOOKS[board.rules.space.kind].wording(board.rules.space).title

    def draw(self, board: SharedBoard, shown: Rows, earlier: str | None) -> Screen:
        table = lines(earlier, rows.table(board, shown), rows.ruled_out(board, board.rows))
        codes, legend = rows.codes_and_legend(board)
        if board.ending:
            secret = LOOKS[board.rules.space.kind].secret_was(board.secrets[0])
            accent, buttons = phrases.ending_accent(board), controls.ended_buttons(board)
            feat = feats.line(board, board.winners[0]) if board.winners else None
            cracked_after = board.rows[-1].seconds if board.winners else None
            stood = setter.stood(board, len(board.rows), cracked_after)
            headline = lines(_ending(board), secret, feat, stood)
            return Screen(
                headline, table or codes, accent, [buttons], setter.off_the_records(board)
            )
        timed = bool(board.rules.minutes or board.awaited or board.closes_at)
        limits = rows.limits(board, len(board.rows), timed)
        whose = board.setter and setter.whose(board.setter)
        text = paragraphs(table or _(self.invitation), lines(whose, codes, limits, _votes(board)))
        return Screen("", text, Accent.LIVE, [controls.playing_buttons(board)], legend)

    def how_to_end(self, board: SharedBoard) -> str:
        if board.setter:
            idle = _("Anyone can after {minutes} minutes without a guess.")
            idle = "" if board.rules.minutes else idle.format(minutes=_IDLE_MINUTES)
            return lines(setter.who_may_end(), idle)
        if board.rules.minutes:
            return _("/giveup ends it if most of its players ask, or if a moderator asks.")
        return _(
            "/giveup ends it if most of its players ask, if a moderator asks, "
            "or after {minutes} minutes without a guess."
        ).format(minutes=_IDLE_MINUTES)

    def reply(self, board: SharedBoard, person: int, action: str) -> Screen:
        if action != "give_up" or board.ending:
            return self.screen(board)
        text = _(
            "🏳️ **{name}** votes to give up: {votes} of the {needed} needed. Vote with /giveup."
        )
        name, votes, needed = phrases.name(board.player(person), 16), *_count(board)
        return self.screen(board, text.format(name=name, votes=votes, needed=needed))

    def refusal(self, refusal: Refusal, board: SharedBoard) -> Screen | None:
        if isinstance(refusal, KnowsTheCode):
            return setter.cannot_play(board)
        if isinstance(refusal, SettersToEnd):
            return Screen(self.how_to_end(board))
        if not isinstance(refusal, open_game.NoSayInEnding):
            return None
        untimed = _(
            "Only those who have guessed, or a moderator, can end it now. "
            "Anyone can after {minutes} minutes without a guess."
        ).format(minutes=_IDLE_MINUTES)
        return Screen(_(self.onlooker) if refusal.timed else untimed)


def _deciders(board: OpenBoard) -> list[Player]:
    return open_game.deciders(board.players, board.rows)


def _count(board: OpenBoard) -> tuple[int, int]:
    """The votes to give up, and how many that takes."""
    deciders = _deciders(board)
    return len(open_game.voters(deciders)), open_game.votes_needed(deciders)


def _voters(board: OpenBoard) -> str:
    voters = open_game.voters(_deciders(board))
    names = ", ".join(phrases.name(player, 12) for player in voters[:_VOTERS_NAMED])
    return f"{names} +{more}" if (more := len(voters) - _VOTERS_NAMED) > 0 else names


def _votes(board: OpenBoard) -> str | None:
    if not any(player.voted for player in board.players):
        return None
    votes, needed = _count(board)
    text = _("🏳️ Votes to give up ({votes} of {needed}): {names}")
    return text.format(votes=votes, needed=needed, names=_voters(board)) if votes else None


def _ending(board: OpenBoard) -> str:
    match board.ending:
        case Ending.CRACKED:
            n, name = len(board.rows), phrases.name(board.winners[0])
            text = ngettext(
                "🎉 **{name}** cracked it in {n} guess!",
                "🎉 **{name}** cracked it in {n} guesses!",
                n,
            )
            return lines(text.format(name=name, n=n), phrases.with_hint(board.hinted))
        case Ending.OUT_OF_TRIES:
            return _("Out of tries.")
        case Ending.TIME_UP if board.shared and not (board.rules.minutes or board.closes_at):
            days = open_game.IDLE_LIFE // 86400
            return _("Time is up: nobody guessed for {days} days.").format(days=days)
        case Ending.TIME_UP:
            return _("Time is up.")
        case Ending.STOPPED:
            return phrases.stopped(board)
    return setter.ended_it(board) or _given_up(board)


def _given_up(board: OpenBoard) -> str:
    if (by := board.ended_by) is None:
        return _("The game was given up.")
    votes, needed = _count(board)
    if votes >= needed:
        text = _("🏳️ The game was given up by **{name}**.")
        return text.format(name=_voters(board) if votes > 1 else phrases.name(by))
    if by.moderator:
        text = _("🏳️ The game was given up by **{name}**, a moderator.")
    else:
        text = _("🏳️ The game was given up by **{name}**, after {minutes} minutes without a guess.")
    return text.format(name=phrases.name(by), minutes=_IDLE_MINUTES)


EMBEDS = OpenEmbeds[OpenBoard]()
