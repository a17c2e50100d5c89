"""Every refusal in words: the cause, and what to do instead. A mode words its own."""

from bot.core import game, modes
from bot.core.codes import space as codes
from bot.core.modes.base import BadOpponent
from bot.core.refusal import Refusal
from bot.service import (
    base,
    changes,
    daily,
    guessing,
    leaderboards,
    play,
    preferences,
    review,
    starting,
    zones,
)
from bot.solver.shares import Busy, OverShare

from . import guesses, phrases
from .language import N_, _
from .modes import EMBEDS
from .screen import Screen, heading, lines


class UnknownControl(Refusal):
    """A command or button that this version does not have."""


class TooFast(Refusal):
    limit: int


_SENTENCES: dict[type[Exception], str] = {
    changes.NoGame: N_(
        "No game is running here. /newgame starts one, and /board shows the last. "
        "For the daily code, use /daily."
    ),
    play.NothingPlayed: N_(
        "No game has been played here yet. Start one with /newgame, or try /daily."
    ),
    game.GameOver: N_("That game has ended. /board shows the latest one, and /newgame starts one."),
    play.DailyOver: N_("That daily board is finished. /daily shows today's."),
    play.RoundOver: N_("That round is over. /board shows the match as it stands."),
    BadOpponent: N_("Challenge another person. To duel the computer, use `rival`."),
    review.StillLive: N_("A game can be reviewed only once it has ended."),
    review.NothingToReview: N_("There are no guesses to review on that board."),
    review.DidNotGuess: N_("That player made no guesses in that game. Try /review on its own."),
    review.DailyIsPrivate: N_(
        "No game has been played here yet, and other people's daily boards are private."
    ),
    daily.DailyDone: N_("You have had today's attempt. /daily shows your result."),
    leaderboards.NeedsCompany: N_("That leaderboard needs a server. Here, try /stats."),
    preferences.NotAManager: N_("You need the Manage Server permission to use /settings."),
    preferences.NoSettingsHere: N_("A group has no settings. Set your own in a DM with me."),
    Busy: N_("The computer is busy. Try again in a few seconds."),
    OverShare: N_(
        "The computer is still working on what you asked before. Try again once it has answered."
    ),
    base.StillLooking: N_("I am still looking up what you asked before. Try again in a moment."),
    base.Unavailable: N_("I cannot reach my records just now. Please try again in a moment."),
    base.Damaged: N_(
        "Sorry, that game's record is damaged, so it is over. Start one with /newgame."
    ),
    UnknownControl: N_("I no longer know that command or button. Try /help."),
}


def refusal_screen(refusal: Refusal | base.Unavailable) -> Screen:
    match refusal:
        case play.CodeRefused():
            return guesses.code_refused_screen(refusal)
        case guessing.WhichGame():
            return guesses.which_game_screen(refusal)
        case starting.ChannelTaken(board):
            embeds, taken = EMBEDS[board.rules.mode], heading(_("A game is already running here"))
            return embeds.screen(board, lines(taken, embeds.how_to_end(board)), most=4)
        case Refusal():
            for embeds in EMBEDS.values():
                if sentence := embeds.sentences.get(type(refusal)):
                    return Screen(_(sentence))
                if own := embeds.refusal(refusal):
                    return own
    return Screen(_sentence(refusal))


def apology() -> Screen:
    return Screen(_("Sorry, something went wrong on my side. /board shows where things are."))


def _sentence(refusal: Refusal | base.Unavailable) -> str:
    match refusal:
        case game.NotPlaying(mode):
            return _(EMBEDS[mode].onlooker)
        case play.NoSuchAction("hint"):
            return _("There are no hints in duels or for the daily code.")
        case play.NoSuchAction():
            return _(_SENTENCES[UnknownControl])
        case codes.OutOfRange(option, allowed):
            text = _("For this game, `{option}` must be from {low} to {high}.")
            return text.format(option=option, low=allowed[0], high=allowed[-1])
        case codes.TooFewSymbols(length, symbols):
            text = _(
                "Without repeats, a code of length {length} needs at least as many symbols, and "
                "this has {symbols}. Raise `symbols`, lower `length`, or allow `repeats`."
            )
            return text.format(length=length, symbols=symbols)
        case modes.WrongMode(option, names):
            text = _("`{option}` works only with {modes}.")
            return text.format(option=option, modes=", ".join(f"`mode:{m}`" for m in names))
        case zones.UnknownZone(typed):
            text = _("“{text}” is not a time zone. Pick one from the list, such as `Asia/Tokyo`.")
            return text.format(text=phrases.plain(typed))
        case TooFast(limit):
            text = _("Slow down, please: the limit is {limit} commands a minute.")
            return text.format(limit=limit)
    return _(_SENTENCES[type(refusal)])
