"""Every refusal in words: the cause, and what to do instead."""

from bot.core import duel, game, open_game, play, race, rules
from bot.core.codes import space as codes
from bot.core.refusal import Refusal
from bot.core.rules import Mode
from bot.service import changes, coach, daily, moves, preferences, records, starting, stored, zones
from bot.service.base import Damaged, Unavailable
from bot.solver.worker import Busy

from ..admission import TooFast
from ..language import N_, _
from . import boards, controls, words
from .codes import LOOKS
from .screen import Screen, lines


class UnknownControl(Refusal):
    """A command or button that this version does not have."""


_SENTENCES: dict[type[Exception], str] = {
    changes.NoGame: N_(
        "No game is running here. /newgame starts one, and /board shows the last. "
        "For the daily code, use /daily."
    ),
    stored.NothingPlayed: N_(
        "No game has been played here yet. Start one with /newgame, or try /daily."
    ),
    game.GameOver: N_("That game has ended. /board shows the latest one, and /newgame starts one."),
    stored.DailyOver: N_("That daily board is finished. /daily shows today's."),
    stored.RoundOver: N_("That round is over. /board shows the match as it stands."),
    open_game.AlreadyVoted: N_("Your vote is counted. More than half the players must ask."),
    race.AlreadyDone: N_("You are done here. The result comes when the others are too."),
    race.RoundUnderWay: N_("The round has already started."),
    race.LeftMatch: N_(
        "You have left this match. /board shows how it stands, and lets you rejoin."
    ),
    race.NotTheStarter: N_("Only whoever started the race, or a moderator, can do that."),
    race.LastCallIsOn: N_("The last call is already on. The results come in a moment."),
    rules.OneOpponentNeeded: N_(
        "A duel has one opponent: pick a member as `opponent` or the computer as `rival`, not both."
    ),
    duel.NobodyToChallenge: N_("Nobody else can play here. To duel the computer, use `rival`."),
    duel.OwnChallenge: N_("This is your own challenge. It is waiting for someone else to accept."),
    duel.OpenChallenge: N_(
        "This challenge is waiting for someone to accept it. Only the challenger can withdraw it."
    ),
    duel.BadOpponent: N_("Challenge another person. To duel the computer, use `rival`."),
    starting.OpponentGone: N_("Your opponent has left. Challenge someone else with /newgame."),
    duel.NotChallenged: N_("Only the person you challenged can accept."),
    duel.AlreadyAccepted: N_("This challenge was already accepted. /board shows the duel."),
    duel.SecretAlreadySet: N_("Your secret is already set."),
    duel.NotBegun: N_("The duel has not begun: it must be accepted, and both secrets set."),
    duel.NotYourTurn: N_("It is not your turn. Wait for your opponent's guess."),
    play.NoHintsHere: N_("There are no hints in duels or for the daily code."),
    coach.StillLive: N_("A game can be reviewed only once it has ended."),
    coach.NothingToReview: N_("There are no guesses to review on that board."),
    daily.DailyDone: N_("You have had today's attempt. /daily shows your result."),
    records.NeedsCompany: N_("That leaderboard needs a server. Here, try /stats."),
    preferences.NotAManager: N_("You need the Manage Server permission to use /settings."),
    preferences.NoSettingsHere: N_("A group has no settings. Set your own in a DM with me."),
    Busy: N_("The computer is busy. Try again in a few seconds."),
    Unavailable: N_("I cannot reach my records just now. Please try again in a moment."),
    Damaged: N_("Sorry, that game's record is damaged, so it is over. Start one with /newgame."),
    UnknownControl: N_("I no longer know that command or button. Try /help."),
}
_ONLOOKER = {
    Mode.OPEN: N_(
        "Only this game's players or a moderator can end it now. "
        "Anyone can after 10 minutes without a guess."
    ),
    Mode.RACE: N_("You are not in this race. Join with **Guess** or /guess while a round is on."),
    Mode.DUEL: N_("Only the two duellists can do that. You can follow along with /board."),
}


def refusal_screen(refusal: Refusal | Unavailable) -> Screen:
    match refusal:
        case moves.CodeRefused(view, game.Repeated(number)):
            return boards.repeat_screen(view.board, number)
        case moves.CodeRefused(_view, bad_code):
            return refusal_screen(bad_code)
        case starting.ChannelTaken(board):
            return boards.taken_screen(board)
        case duel.SecretFirst(game_id, deadline):
            ask = _("Set your secret code.") + " " + words.time_runs_out(deadline)
            text = lines(_sentence(duel.NotBegun()), ask)
            return Screen(None, text, buttons=[[controls.set_secret_button(game_id)]])
        case codes.BadCode(space):
            look = LOOKS[space.kind]
            advice = _("That cost nothing. A valid code: {example}")
            text = lines(
                look.cause(refusal, words.plain),
                look.wording(space).description,
                advice.format(example=look.code(space.example)),
            )
            return Screen(None, text)
    return Screen(None, _sentence(refusal))


def apology() -> Screen:
    return Screen(None, _("Sorry, something went wrong on my side. /board shows where things are."))


def _sentence(refusal: Refusal | Unavailable) -> str:
    match refusal:
        case game.NotPlaying(mode):
            return _(_ONLOOKER[mode])
        case race.BetweenRounds(until):
            text = _("This round is over. The next one starts {when}, and anyone can join it.")
            return text.format(when=words.when(until))
        case race.OthersStillRacing(deadline):
            text = _("Somebody is still racing, so the results must wait. At the latest: {when}.")
            return text.format(when=words.when(deadline))
        case codes.OutOfRange(option, allowed):
            text = _("For this game, `{option}` must be from {low} to {high}.")
            return text.format(option=option, low=allowed[0], high=allowed[-1])
        case codes.TooFewSymbols(length, symbols):
            text = _(
                "Without repeats, a code of length {length} needs at least as many symbols, and "
                "this has {symbols}. Raise `symbols`, lower `length`, or allow `repeats`."
            )
            return text.format(length=length, symbols=symbols)
        case rules.WrongMode(option, modes):
            text = _("`{option}` works only with {modes}.")
            return text.format(option=option, modes=", ".join(f"`mode:{m}`" for m in modes))
        case zones.UnknownZone(typed):
            text = _("“{text}” is not a time zone. Pick one from the list, such as `Asia/Tokyo`.")
            return text.format(text=words.plain(typed))
        case TooFast(limit):
            text = _("Slow down, please: the limit is {limit} commands a minute.")
            return text.format(limit=limit)
    return _(_SENTENCES[type(refusal)])
