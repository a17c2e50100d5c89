"""Send a guess to the right game: /guess does not say whether it is for the daily code.

A guess must never cost a try in the wrong game, so in doubt the player is asked. Their answer is
kept on their daily board, and holds for as long as the channel's game.
"""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import partial

from sqlalchemy import Connection

from bot.core.codes import CodeSpace
from bot.core.codes.space import LENGTHS, BadCode
from bot.core.game import Game, GameOver
from bot.core.modes import MODES, Act
from bot.core.refusal import Refusal
from bot.store import games
from bot.store.games import Key, Stored

from ..base import Request, Service
from . import play
from .changes import Change, NoGame, commit
from .play import JUST_ENDED, STILL_PLAYING, DailyUnderWay, Order, Target
from .views import View

_ANSWERS_KEPT = 20


class Meant(StrEnum):
    CHANNEL = "channel"
    DAILY = "daily"
    DAILY_NOW = "over"  # they know that the channel's game has ended


class WhichGame(Refusal):
    """Their daily board, or the channel's game?"""

    code: str
    daily: int
    here: Target
    mode: str
    here_ended: bool
    daily_ended: bool


async def submit(service: Service, request: Request, order: Order) -> View:
    try:
        return await play.act(service, request, order)
    except (NoGame, GameOver, DailyUnderWay) as refusal:
        if order.target:
            raise
        game = await service.read(partial(_meant, service, request, order.text), request.expires)
        if game is None:
            raise NoGame if isinstance(refusal, DailyUnderWay) else refusal from None
    return await play.act(service, request, order._replace(target=Target(game.id, 0)))


async def codes(service: Service, request: Request, typed: str) -> CodeSpace:
    """The codes of the game that /guess would give `typed` to."""
    with suppress(NoGame, GameOver, DailyUnderWay):
        return await play.live_codes(service, request)
    meant = partial(_meant, service, request, typed, ask=False)
    if game := await service.read(meant, request.expires):
        return game.rules.space
    raise NoGame


async def remember(service: Service, request: Request, daily: int, here: int, meant: Meant) -> None:
    def edit(_db: Connection, stored: Stored, _now: float) -> tuple[Stored, None]:
        game = stored.game
        if game.owner != request.person.id:
            raise GameOver
        answers = [*game.extra.get("meant", {}).items(), (str(here), meant)][-_ANSWERS_KEPT:]
        extra = {**game.extra, "meant": dict(answers)}
        return stored._replace(game=replace(game, extra=extra)), None

    await commit(Change(service, Key(daily), edit, request))


def _meant(
    service: Service, request: Request, typed: str, db: Connection, now: float, ask: bool = True
) -> Game | None:
    """The live game that a guess is for. In doubt it asks, or else picks one that can read it."""
    me, channel = request.person.id, request.place.channel

    def settled(key: Key) -> Game | None:
        stored = games.load(db, key, me)
        return service.settled(stored.game, now) if stored else None

    here = settled(Key(channel=channel))
    live = here if here and not here.ending and here.id <= request.event else None
    daily_id = games.daily_in_play(db, request.daily_scope, me, now - JUST_ENDED)
    if (daily := settled(Key(daily_id)) if daily_id else None) is None:
        return live
    here = here or settled(Key(games.last_ended(db, channel)))
    if here is None or (here.ended_at is not None and now - here.ended_at >= JUST_ENDED):
        return None if daily.ending else daily

    played = MODES[here.rules.mode].has_played(here, me, min(now - STILL_PLAYING, daily.started_at))
    answer = daily.extra.get("meant", {}).get(str(here.id))
    chose_daily = answer == Meant.DAILY_NOW or (answer == Meant.DAILY and not played)
    if daily.ending:
        # One guess too many for the daily must not land in the channel.
        if not (live and chose_daily):
            return live
    elif chose_daily:
        return daily
    if live and (played or (answer == Meant.CHANNEL and _may_guess(live, request, now))):
        return live
    if not (code := _symbols(daily.rules.space, typed)):
        return live if live or _symbols(here.rules.space, typed) else daily
    word = _symbols(live.rules.space, typed) if live else None
    if live and word and len(word) == live.rules.space.length and len(code) == 1:
        return live  # ORANGE is a whole word, and only one peg
    if not ask:
        return live if live and _symbols(live.rules.space, typed) else daily
    target, ended = Target(here.id, here.round), (bool(here.ending), bool(daily.ending))
    raise WhichGame(code, daily.id, target, here.rules.mode, *ended)


def _may_guess(game: Game, request: Request, now: float) -> bool:
    """If not, an answer that chose this game would leave them no way back to the daily."""
    with suppress(Refusal):
        MODES[game.rules.mode].actions["enter"].rule(game, Act(request.person, now))
        return True
    return False


def _symbols(space: CodeSpace, typed: str) -> str | None:
    """What was typed, if it could be an attempt at such a code, even one with a slip in it."""
    with suppress(BadCode):
        if len(symbols := space.read_symbols(typed)) <= LENGTHS[-1]:
            return symbols
    return None
