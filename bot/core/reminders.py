"""Mentions for players who keep others waiting: who is due one, and what follows from it."""

from collections.abc import Collection

from . import duel, waiting
from .game import Game, Phase, Presence, with_players
from .rules import Mode


def schedule(game: Game) -> dict[int, float]:
    """When each player is to be mentioned, unless they act first."""
    if game.rules.mode is Mode.RACE and game.phase is Phase.PLAYING:
        return waiting.reminders(game)
    if game.rules.mode is Mode.DUEL and game.phase in (Phase.SETTING, Phase.PLAYING):
        return duel.reminders(game)
    return {}


def next_at(game: Game) -> float | None:
    return min(schedule(game).values(), default=None)


def attempted(game: Game, players: Collection[int], now: float) -> Game:
    """Stored before the mention is sent, so that it is never sent twice."""
    return with_players(game, players, presence=Presence.MENTION_TRIED, since=now)


def delivered(game: Game, players: Collection[int], attempted_at: float, at: float) -> Game:
    """Stored once Discord has taken it. Only now does a silent racer's last minute begin."""
    silent = [
        player.id
        for player in game.players
        if player.id in players
        and (player.presence, player.since) == (Presence.MENTION_TRIED, attempted_at)
    ]
    return with_players(game, silent, presence=Presence.WARNED, since=at)
