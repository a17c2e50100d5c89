"""Which game a command is for: the channel's, or the caller's daily board.

It goes to the board that they used last. If that is in doubt and a mistake would be public or cost
something, they are asked. These functions are pure: `finding.py` loads the two games.
"""

from contextlib import suppress

from bot.core.codes import CodeSpace
from bot.core.codes.space import LENGTHS, BadCode
from bot.core.game import Act, Ending, Game, Person
from bot.core.modes import AGREED, MODES
from bot.core.modes.daily import Answer, DailyGame
from bot.core.refusal import Refusal

from .changes import JUST_ENDED
from .orders import Order, Target

IN_MIND = 3600
"""Seconds for which somebody is taken to remember a game that they used or were asked about."""


class WhichGame(Refusal):
    """The caller is asked whether an order is for their daily board or for the channel's game."""

    action: str
    text: str  # a guess's symbols
    daily: int
    here: Target
    mode: str
    here_ended: bool
    daily_ended: bool
    codes: CodeSpace  # of the game that the question offers first


def to_act_on(here: Game, daily: DailyGame, order: Order, who: Person, now: float) -> Game:
    """The game that an order goes to, or WhichGame. Either game may have ended."""
    daily_at, answer = _daily_used_at(daily), _answer_about(here, daily)
    if here.ended_at and (daily.ending or here.ended_at <= max(daily_at, now - JUST_ENDED)):
        return daily  # they know by now that the game here is over
    chose_daily = answer and not answer.for_channel
    is_its_code = _symbols(daily, order.text) == daily.secrets[0]
    if daily.ending is Ending.CRACKED and not (chose_daily or is_its_code):
        return here  # this is neither one guess too many for the daily, nor its code

    if answer and answer.for_channel and not (here.ending or _allows(here, "enter", who, now)):
        answer = None  # or it would keep an onlooker's guesses from their daily board
    here_at = _used_at(here, who, answer)
    if here_at > daily_at:
        last, is_clear = here, bool(answer) or not _may_have_slipped(here, daily, order, who, now)
    else:
        is_back = _may_be_back(here, daily, who, max(here_at, answer.at if answer else 0), now)
        last, is_clear = daily, _could_be_for(daily, order) and not is_back
    if is_clear and not last.ending:
        return last
    return _in_doubt(here, daily, order, last, who, now)


def to_look_at(here: Game, daily: DailyGame, who: Person, now: float) -> Game:
    """The game that /board or /review shows.

    A mistake costs nothing, so in doubt it is the channel's game, and nobody is asked.
    """
    daily_at = _daily_used_at(daily)
    if _used_at(here, who, _answer_about(here, daily)) > daily_at:
        return here
    if here.ended_at:
        return here if here.ended_at > daily_at else daily
    return here if _may_be_back(here, daily, who, daily_at, now) else daily


def _in_doubt(
    here: Game, daily: DailyGame, order: Order, last: Game, who: Person, now: float
) -> Game:
    """The only game that could take an order, or else WhichGame."""
    if order.action == "guess":
        for fits in _is_code_of, _could_be_for:
            if len(takers := [game for game in (here, daily) if fits(game, order)]) == 1:
                return takers[0]
        text, fits_here = _symbols(daily, order.text), _could_be_for(here, order)
    else:
        text, fits_here = order.text, not here.ending and _allows(here, order.action, who, now)
    if not fits_here:
        return here if daily.ending else last  # either game refuses it, which costs nothing
    target, ended = Target(here.id, here.round), (bool(here.ending), bool(daily.ending))
    codes = (here if daily.ending else daily).rules.space
    raise WhichGame(order.action, text, daily.id, target, here.rules.mode, *ended, codes)


def _may_be_back(here: Game, daily: DailyGame, who: Person, since: float, now: float) -> bool:
    """Whether somebody who used their daily board last may have turned to the channel's game.

    They may if they used it in another channel, or if `since` then a long time has passed, the
    game or a round has begun, or their turn has come.
    """
    has_called = MODES[here.rules.mode].has_called(here, who.id, since)
    return has_called or since < now - IN_MIND or daily.place.channel != here.place.channel


def _may_have_slipped(here: Game, daily: DailyGame, order: Order, who: Person, now: float) -> bool:
    """Whether a guess may be the correction of a slip that was meant for the daily.

    The slip is the guesser's only guess here, which came here because the daily could not take it.
    """
    codes = [move.code for move in here.moves if move.player == who.id]
    if order.action != "guess" or len(codes) != 1 or _daily_used_at(daily) < now - IN_MIND:
        return False
    first = Order("guess", codes[0])
    return _could_be_for(daily, first) and not _is_code_of(daily, first)


def _daily_used_at(daily: DailyGame) -> float:
    """When its player last used a daily board, or chose it when asked."""
    chosen = (answer.at for answer in daily.answers if not answer.for_channel)
    return max([daily.players[0].used_at, *chosen])


def _used_at(here: Game, who: Person, answer: Answer | None) -> float:
    """When a person last used the channel's game, or chose it when asked. 0 if they never did."""
    player = here.player(who.id)
    return max(player.used_at if player else 0, answer.at if answer and answer.for_channel else 0)


def _answer_about(here: Game, daily: DailyGame) -> Answer | None:
    return next((answer for answer in daily.answers if answer.game == here.id), None)


def _allows(game: Game, action: str, who: Person, now: float) -> bool:
    """Whether a live game would let this person take an action just now, if they confirmed it."""
    with suppress(Refusal):
        if found := MODES[game.rules.mode].actions.get(action):
            found.rule(game, Act(who, now, AGREED))
            return True
    return False


def _is_code_of(game: Game, order: Order) -> bool:
    """Whether the order's text is a valid code in this game."""
    with suppress(BadCode):
        game.rules.space.read(order.text)
        return True
    return False


def _could_be_for(game: Game, order: Order) -> bool:
    """Whether the game has this action and, for a guess, can read its symbols despite any slip."""
    if order.action == "guess":
        return bool(_symbols(game, order.text))
    return order.action in MODES[game.rules.mode].actions


def _symbols(game: Game, typed: str) -> str:
    """The symbols that were typed, or "" if they are no attempt at a code of this game."""
    with suppress(BadCode):
        if len(symbols := game.rules.space.read_symbols(typed)) <= LENGTHS[-1]:
            return symbols
    return ""
