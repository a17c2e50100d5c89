"""Choose the game that a review is of."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from bot.core.game import Game, GameOver, Phase
from bot.core.modes import MODES
from bot.core.modes.daily import DailyGame
from bot.core.modes.puzzle import PuzzleGame
from bot.core.refusal import Refusal
from bot.store import games, scopes
from bot.store.games import Key, Stored

from ..base import Request, Service
from ..games import finding
from ..games.finding import NothingPlayed
from ..games.orders import Target


class StillLive(Refusal): ...


class DailyIsPrivate(Refusal): ...


class PastDaily(NamedTuple):
    """A member's daily board that the caller may review, as a moderator."""

    game: int
    day: int
    date: date | None


class Chosen(NamedTuple):
    game: Game
    outdated: bool = False  # a newer game is live in the channel
    past_daily: PastDaily | None = None  # of the player named: the latest that is before `game`


def choose(
    db: Connection,
    service: Service,
    request: Request,
    player_id: int | None,
    target: Target | None,
    now: float,
) -> Chosen:
    """The game of `target`, or else the latest that the caller or the player named has played."""
    me = request.person.id
    if target:
        game = service.settled(_named(db, request, target.game, player_id, now), now)
        return Chosen(game, past_daily=_past_daily(db, request, player_id, game.day, now))
    channel = request.place.channel
    live = finding.load(db, service, request, Key(channel=channel), now)
    here: Stored | None
    if live and _is_over_for(live.game, me, player_id):
        here, live = live, None
    else:
        here = finding.load(db, service, request, Key(games.last_ended(db, channel)), now)
    past = _past_daily(db, request, player_id, None, now)
    if past and not (here and _has_board_of(here.game, player_id)):
        return choose(db, service, request, player_id, Target(past.game, 0), now)
    own = Key(games.last_daily(db, *request.daily_player) if player_id in (None, me) else None)
    daily = finding.load(db, service, request, own, now)
    reviewable = daily if daily and daily.game.ending and daily.game.moves else None
    # A live game can only be refused, so it comes before a daily only for its own players.
    playing = live if live and live.game.player(me) else None
    chosen = finding.shown_of(here or playing, reviewable, request, now) or live or daily
    if chosen is None:
        raise NothingPlayed if player_id in (None, me) else DailyIsPrivate
    if chosen is live:
        raise StillLive
    return Chosen(chosen.game, chosen is here and live is not None, past)


def _is_over_for(game: Game, me: int, player_id: int | None) -> bool:
    """Whether a game's current round is over: for all, or for a finisher's own board."""
    has_finished = player_id in (None, me) and game.rounds_over_for(me) == game.round
    return has_finished or game.phase in (Phase.BREAK, Phase.OVER)


def _has_board_of(game: Game, player_id: int | None) -> bool:
    """Whether a review of this game would be of the player's guesses, which a puzzle's is not."""
    return not isinstance(game, PuzzleGame) and player_id in MODES[game.rules.mode].guessers(game)


def _named(
    db: Connection, request: Request, game_id: int, player_id: int | None, now: float
) -> Game:
    """The game that a button names, if it is the channel's, the caller's own or a past daily."""
    stored = games.load(db, Key(game_id), request.person.id)
    if stored is None or stored.game.owner in (None, request.person.id):
        return finding.if_theirs(stored, request).game
    game = stored.game
    past = _past_daily(db, request, player_id, (game.day or 0) + 1, now)
    if past is None or past.game != game.id:
        raise GameOver
    return game


def _past_daily(
    db: Connection, request: Request, member: int | None, before: int | None, now: float
) -> PastDaily | None:
    """For a moderator, the member's last daily board here whose code nobody can still play."""
    scope = request.place.guild
    if not (scope and request.person.moderator and member and member != request.person.id):
        return None
    if (latest := scopes.latest_day(db, scope)) is None:
        return None
    first_open = latest.number + (now >= latest.ends_at)
    before = min(first_open, before or first_open)
    for game_id, day in games.played_dailies(db, scope, member, before):
        # A board may stay open for a while after midnight, and then the day before is taken.
        if not games.live_dailies(db, scope, day):
            stored = games.load(db, Key(game_id))
            if stored and isinstance(stored.game, DailyGame):
                return PastDaily(game_id, day, stored.game.date)
    return None
